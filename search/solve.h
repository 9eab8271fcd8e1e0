/* Answers a query by the method that the user chose: builds the heuristic and runs the search. */
#pragma once

#include "abstraction/options.h"
#include "models/query.h"
#include "search/search.h"

typedef enum {
    SEARCH_AUTO,
    SEARCH_GREEDY,
    SEARCH_ASTAR,
    SEARCH_BFS,
    SEARCH_DFS,
    SEARCH_RDFS,
} SearchKind;

typedef enum {
    HEURISTIC_AUTO,
    HEURISTIC_ABSTRACTION,
    HEURISTIC_FSM,
    HEURISTIC_HAMMING,
    HEURISTIC_NONE,
    HEURISTIC_HINT,
} HeuristicKind;

/* All zero is the default method. */
typedef struct {
    SearchKind search;
    HeuristicKind heuristic;
    AbstractionOptions abstraction;
    const Expr *hint; /* for HEURISTIC_HINT */
    bool wants_shortest;
    uint32_t depth_limit;
    uint32_t threads; /* 0 is the method's default */
    uint32_t seed;
} Method;

enum {
    NO_ESTIMATE = -1,
};

typedef struct {
    Finding finding;
    const char *refusal; /* names what is unsupported; then nothing ran */
    char *method;        /* such as "greedy, abstraction N=100" */
    int64_t initial_estimate;
    Extreme *extremes; /* by term, for `sup` and `inf` */
} Solution;

Solution *solve(const Network *network, const Query *query, const Method *method, Budget *budget);
void solution_free(Solution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solution, solution_free)

/* Counts the state space. Sets `*refusal` instead if the network is unsupported. */
Census solve_census(const Network *network, const Method *method, Budget *budget,
                    const char **refusal);
