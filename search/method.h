/* How the user wants a query answered, and what comes of it. */
#pragma once

#include "abstraction/options.h"
#include "search/search.h"

typedef enum {
    SEARCH_AUTO,
    SEARCH_GREEDY,
    SEARCH_ASTAR,
    SEARCH_BFS,
    SEARCH_DFS,
    SEARCH_RDFS,
    SEARCH_WALK,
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
    bool names_reductions; /* if not, the default search has them all, and a named one none */
    Reductions reductions;
    AbstractionOptions abstraction;
    const Expr *hint; /* for HEURISTIC_HINT */
    bool wants_shortest;
    bool takes_any_path; /* the default search does not improve it */
    uint32_t depth_limit;
    uint32_t length_bound; /* as in Guidance */
    uint32_t threads;      /* 0 is the method's default */
    uint32_t seed;
} Method;

enum {
    NO_ESTIMATE = -1,
};

typedef struct {
    Finding finding;
    const char *refusal; /* names what is unsupported, if that left the query open */
    char *method;        /* such as "greedy, abstraction N=100" */
    int64_t initial_estimate;
    Extreme *extremes; /* by term, for `sup` and `inf` */
} Solution;
