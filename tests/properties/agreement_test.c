/* Every method agrees with the oracle and with every other, on random networks. */
#include "search/solve.h"
#include "tests/properties/judge.h"

#include <criterion/criterion.h>

enum {
    USUAL_SAMPLES = 200,
    LONG_PATH = 4,
    SECONDS_FOR_A_SAMPLE = 60, /* only to end a search that hangs */
};

static const Method methods[] = {
    {.search = SEARCH_BFS},
    {.search = SEARCH_DFS},
    {.search = SEARCH_RDFS},
    {.search = SEARCH_AUTO},
    {.search = SEARCH_AUTO, .wants_shortest = true},
    {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_ABSTRACTION},
    {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_FSM},
    {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_HAMMING},
    {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_NONE},
    {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_ABSTRACTION},
    {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_FSM},
    {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_HAMMING},
    {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_NONE},
};

/* How many samples were of each kind. */
typedef struct {
    uint32_t reachable, unreachable, distant, faulty;
} Tally;

static void tally_add(Tally *tally, const Judge *judge)
{
    tally->reachable += judge->at_most != ORACLE_NEVER;
    tally->distant += judge->at_most != ORACLE_NEVER && judge->at_least >= LONG_PATH;
    tally->unreachable += judge->has_excluded_faults && judge->at_least == ORACLE_NEVER;
    tally->faulty += judge->has_seen_fault;
}

static Method vary(Method method, uint32_t seed, uint32_t threads)
{
    static const uint32_t bounds[] = {0, 1, 2, 5, 20, 100, 2000};
    method.seed = seed;
    method.threads = threads;
    if (method.heuristic == HEURISTIC_ABSTRACTION)
        method.abstraction = (AbstractionOptions){
            .bound = bounds[seed % G_N_ELEMENTS(bounds)],
            .refinement = seed % 3 ? REFINE_LOW : REFINE_HIGH,
            .composition = seed % (COMPOSE_RANDOM + 1),
            .seed = seed,
        };
    return method;
}

/* Takes the objection, and ends the test if there is one. */
static void sustain(char *objection, const Sample *sample, const char *method, uint32_t threads)
{
    if (objection)
        cr_assert_fail("%s, %u threads: %s\n%s", method, threads, objection,
                       sample_describe(sample));
}

static void try_methods(Judge *judge, uint32_t threads, Budget *budget)
{
    const Sample *sample = judge->sample;
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        Method method = vary(methods[i], sample->seed, threads);
        bool claims_shortest =
            method.search == SEARCH_BFS || method.search == SEARCH_ASTAR || method.wants_shortest;
        g_autoptr(Solution) solution = solve(sample->network, &sample->query, &method, budget);
        sustain(g_strdup(solution->refusal), sample, "a refusal", threads);
        sustain(judge_finding(judge, &solution->finding, claims_shortest), sample, solution->method,
                threads);
    }
}

static void try_census(const Judge *judge, uint32_t threads, Budget *budget)
{
    const char *refusal = NULL;
    Census census =
        solve_census(judge->sample->network, &(Method){.threads = threads}, budget, &refusal);
    sustain(refusal ? g_strdup(refusal) : judge_census(judge, &census), judge->sample, "explore",
            threads);
    g_clear_pointer(&census.finding.path, path_free);
}

static void check_agreement(Features features)
{
    uint32_t count = sample_count(USUAL_SAMPLES);
    Tally tally = {0};
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = sample_new(seed, features);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        g_autoptr(Budget) budget = budget_new(SECONDS_FOR_A_SAMPLE, 0);
        Judge judge = judge_new(sample, oracle);
        for (uint32_t threads = 1; threads <= 2; threads++) {
            try_methods(&judge, threads, budget);
            try_census(&judge, threads, budget);
        }
        tally_add(&tally, &judge);
    }
    cr_assert(tally.reachable > count / 4 && tally.unreachable > count / 20 &&
                  tally.distant > count / 16 &&
                  (features & FEATURE_FAULTS ? tally.faulty > count / 50 : tally.faulty == 0),
              "of %u samples, %u are reachable, %u unreachable, %u distant and %u faulty", count,
              tally.reachable, tally.unreachable, tally.distant, tally.faulty);
}

Test(agreement, on_plain_automata)
{
    check_agreement(FEATURES_AUTOMATA);
}

Test(agreement, on_untimed_networks)
{
    check_agreement(FEATURES_UNTIMED);
}

Test(agreement, on_closed_timed_automata)
{
    check_agreement(FEATURES_AUTOMATA | FEATURE_CLOCKS | FEATURE_CLOCK_VALUES);
}

Test(agreement, on_closed_timed_networks)
{
    check_agreement(FEATURES_CLOSED);
}

Test(agreement, on_all_timed_networks)
{
    check_agreement(FEATURES_ALL);
}
