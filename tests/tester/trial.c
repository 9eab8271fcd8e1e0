#include "tests/tester/trial.h"

#include "models/steps/rules.h"
#include "search/blind/blind.h"
#include "search/solve.h"
#include "tests/support/soundness_judge.h"

enum {
    LONG_PATH = 4,
    MOST_THREADS = 4,
    MOST_BOUND_ON_NETS = 100, /* counters fill any bound, so a greater one can take minutes */
    WORK_FOR_A_LARGE_SAMPLE = 40000000, /* to count its states, or else it is skipped */
    SECONDS_FOR_A_SAMPLE = 30,          /* only to end a search that hangs */
};

#define PLENTY_OF_MEMORY (UINT64_C(4) << 30)

typedef enum {
    CIRCUMSTANCE_PLAIN,
    CIRCUMSTANCE_CUT_SHORT, /* by a limit on its work; what it claims must still be true */
    CIRCUMSTANCE_REDUCED,   /* by a drawn combination of reductions */
    CIRCUMSTANCE_LAST,      /* after other queries, whose searches may settle it */
} Circumstance;

/* Plain breadth-first search is first, and on one thread, for it stands in for the oracle on large
 * samples. */
static const struct {
    const char *name;
    Method method;
    Circumstance circumstance;
} methods[] = {
    {"plain bfs", .method = {.search = SEARCH_BFS}},
    {"bfs", .method = {.search = SEARCH_BFS}},
    {"dfs", .method = {.search = SEARCH_DFS}},
    {"rdfs", .method = {.search = SEARCH_RDFS}},
    {"the default", .method = {.search = SEARCH_AUTO}},
    {"the default", .method = {.search = SEARCH_AUTO}, CIRCUMSTANCE_REDUCED},
    {"bfs", .method = {.search = SEARCH_BFS}, CIRCUMSTANCE_REDUCED},
    {"dfs", .method = {.search = SEARCH_DFS}, CIRCUMSTANCE_REDUCED},
    {"greedy", .method = {.search = SEARCH_GREEDY}, CIRCUMSTANCE_REDUCED},
    {"astar", .method = {.search = SEARCH_ASTAR}, CIRCUMSTANCE_REDUCED},
    {"astar, none", .method = {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_NONE},
     CIRCUMSTANCE_REDUCED},
    {"--shortest", .method = {.search = SEARCH_AUTO, .wants_shortest = true}},
    {"greedy, abstraction",
     .method = {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_ABSTRACTION}},
    {"greedy, fsm", .method = {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_FSM}},
    {"greedy, hamming", .method = {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_HAMMING}},
    {"greedy, none", .method = {.search = SEARCH_GREEDY, .heuristic = HEURISTIC_NONE}},
    {"astar, abstraction", .method = {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_ABSTRACTION}},
    {"astar, fsm", .method = {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_FSM}},
    {"astar, hamming", .method = {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_HAMMING}},
    {"astar, none", .method = {.search = SEARCH_ASTAR, .heuristic = HEURISTIC_NONE}},
    {"dfs --depth 3", .method = {.search = SEARCH_DFS, .depth_limit = 3}},
    {"the default, after other queries", .method = {.search = SEARCH_AUTO}, CIRCUMSTANCE_LAST},
    {"the default, cut short", .method = {.search = SEARCH_AUTO}, CIRCUMSTANCE_CUT_SHORT},
    {"--shortest, cut short", .method = {.wants_shortest = true}, CIRCUMSTANCE_CUT_SHORT},
    {"walk", .method = {.search = SEARCH_WALK}, CIRCUMSTANCE_CUT_SHORT},
    {"walk, abstraction", .method = {.search = SEARCH_WALK, .heuristic = HEURISTIC_ABSTRACTION},
     CIRCUMSTANCE_CUT_SHORT},
    {"bfs, cut short", .method = {.search = SEARCH_BFS}, CIRCUMSTANCE_CUT_SHORT},
    {"astar, cut short", .method = {.search = SEARCH_ASTAR}, CIRCUMSTANCE_CUT_SHORT},
};

typedef struct {
    Trial *trial;
    const Sample *sample;
    Judge judge;
    Budget *budget;
    bool may_not_end; /* with stopwatches or endless tokens, so every search is cut short */
} Sitting;

/* False once there is an objection, so that the first one stands. */
static bool announce(const Sitting *sitting, const char *method, uint32_t threads)
{
    Trial *trial = sitting->trial;
    if (*trial->objection)
        return false;
    g_snprintf(trial->method, TRIAL_TEXT, "%s, %u thread%s", method, threads,
               threads == 1 ? "" : "s");
    trial->runs++;
    return true;
}

static void record(const Sitting *sitting, const Finding *finding, char *objection)
{
    sitting->trial->traces += finding->path != NULL;
    if (objection)
        g_strlcpy(sitting->trial->objection, objection, TRIAL_TEXT);
    g_free(objection);
}

static uint32_t draw_threads(GRand *random)
{
    return g_rand_boolean(random) ? 1 : (uint32_t)g_rand_int_range(random, 2, MOST_THREADS + 1);
}

static Method vary(Method method, Circumstance circumstance, GRand *random)
{
    static const uint32_t bounds[] = {0, 1, 2, 5, 20, 100, 2000};
    method.seed = g_rand_int(random);
    method.threads = draw_threads(random);
    method.names_reductions = circumstance == CIRCUMSTANCE_REDUCED;
    method.reductions = method.names_reductions ? g_rand_int(random) & REDUCE_ALL : 0;
    if (method.heuristic == HEURISTIC_ABSTRACTION) {
        method.abstraction.bound = bounds[g_rand_int(random) % G_N_ELEMENTS(bounds)];
        method.abstraction.refinement = g_rand_int(random) % 3 ? REFINE_LOW : REFINE_HIGH;
        method.abstraction.composition = g_rand_int(random) % (COMPOSE_RANDOM + 1);
        method.abstraction.seed = method.seed;
    }
    return method;
}

/* The first of the other queries makes the search see every state. */
static Solution *solve_last(const Sample *sample, const Method *method, Budget *budget)
{
    const Network *network = sample->network;
    Query others[] = {sample->query, sample->query};
    others[0].goal = expr_constant(network->pool, 0);
    others[1].goal = network->net ? expr_truth(network->pool, network_read_cell(network, 1))
                                  : network_at_location(network, 0, 1);
    const Query *queries[] = {&others[0], &others[1], &sample->query};
    g_autoptr(Solver) solver = solver_new(network, method, queries, G_N_ELEMENTS(queries));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        solution_free(solver_next(solver, budget));
    return solver_next(solver, budget);
}

static void try_method(Sitting *sitting, const Method *method, Circumstance circumstance,
                       GRand *random)
{
    const Sample *sample = sitting->sample;
    bool may_give_up = sitting->may_not_end;
    uint64_t work = circumstance == CIRCUMSTANCE_CUT_SHORT || may_give_up
                        ? UINT64_C(1) << g_rand_int_range(random, 10, 23)
                        : UNLIMITED_WORK;
    g_autoptr(Budget) budget = budget_fork(sitting->budget, work, 0);
    g_autoptr(Solution) solution = circumstance == CIRCUMSTANCE_LAST
                                       ? solve_last(sample, method, budget)
                                       : solve(sample->network, &sample->query, method, budget);
    const Finding *finding = &solution->finding;
    bool claims_shortest =
        method->search == SEARCH_BFS || method->search == SEARCH_ASTAR || method->wants_shortest;
    if (solution->refusal && !may_give_up)
        record(sitting, finding, g_strconcat("it refuses: ", solution->refusal, NULL));
    else if (budget->stop == STOP_WORK || finding->is_cut_off || may_give_up)
        record(sitting, finding, judge_stopped_finding(&sitting->judge, finding));
    else
        record(sitting, finding, judge_finding(&sitting->judge, finding, claims_shortest));
}

static void hear_finding(Sitting *sitting, Finding finding, bool claims_shortest)
{
    record(sitting, &finding, judge_finding(&sitting->judge, &finding, claims_shortest));
    g_clear_pointer(&finding.path, path_free);
}

static void hear_census(Sitting *sitting, Census census)
{
    record(sitting, &census.finding, judge_census(&sitting->judge, &census));
    g_clear_pointer(&census.finding.path, path_free);
}

static Census take_census(const Sample *sample, uint32_t threads, Budget *budget)
{
    const char *refusal = NULL;
    return solve_census(sample->network, &(Method){.threads = threads}, budget, &refusal);
}

static void try_methods(Sitting *sitting, GRand *random)
{
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        Method method = vary(methods[i].method, methods[i].circumstance, random);
        method.threads = i == 0 ? 1 : method.threads;
        if (sitting->sample->network->net)
            method.abstraction.bound = MIN(method.abstraction.bound, MOST_BOUND_ON_NETS);
        g_autofree char *name =
            method.names_reductions
                ? g_strdup_printf("%s, reductions %#x", methods[i].name, method.reductions)
                : g_strdup(methods[i].name);
        if (announce(sitting, name, method.threads))
            try_method(sitting, &method, methods[i].circumstance, random);
    }
    uint32_t threads = draw_threads(random);
    if (!sitting->may_not_end && announce(sitting, "explore", threads))
        hear_census(sitting, take_census(sitting->sample, threads, sitting->budget));
}

static void try_soundness(Sitting *sitting, GRand *random)
{
    const Net *net = sitting->sample->network->net;
    for (Notion notion = NOTION_CLASSICAL; notion <= NOTION_RELAXED; notion++) {
        Method method = vary((Method){0}, CIRCUMSTANCE_PLAIN, random);
        if (announce(sitting, notion == NOTION_RELAXED ? "relaxed soundness" : "soundness",
                     method.threads))
            record(sitting, &(Finding){0}, judge_soundness(net, notion, &method, NULL));
    }
}

/* `solve` would compile only in a long run, so this calls the engines itself. */
static void try_native_code(Sitting *sitting)
{
    const Sample *sample = sitting->sample;
    g_auto(Search) search = search_open(sample->network, sample->query.goal, sitting->budget);
    if (!announce(sitting, "compiling", 1) || !native_compile(search.rules->native))
        return;
    sitting->trial->has_compiled = true;
    for (search.threads = 1; search.threads <= 2; search.threads++) {
        if (announce(sitting, "bfs on native code", search.threads))
            hear_finding(sitting, search_breadth_first(&search), true);
        if (announce(sitting, "dfs on native code", search.threads))
            hear_finding(sitting, search_depth_first(&search, false), false);
        if (announce(sitting, "rdfs on native code", search.threads))
            hear_finding(sitting, search_depth_first(&search, true), false);
        Search counting = search;
        counting.goal = expr_constant(sample->network->pool, 0);
        if (announce(sitting, "explore on native code", search.threads))
            hear_census(sitting, search_census(&counting));
    }
}

/* A census that meets a fault has not seen how much lies beyond it, but then no search needs to. */
static bool is_small_enough(Sitting *sitting)
{
    g_autoptr(Budget) budget = budget_fork(sitting->budget, WORK_FOR_A_LARGE_SAMPLE, 0);
    announce(sitting, "explore", 1);
    Census census = take_census(sitting->sample, 1, budget);
    if (budget->stop != STOP_WORK)
        hear_census(sitting, census);
    else
        g_clear_pointer(&census.finding.path, path_free);
    return budget->stop != STOP_WORK;
}

void trial_run(Trial *trial, const Sample *sample, bool compiles)
{
    *trial = (Trial){.method = "the oracle"};
    g_autoptr(Oracle) oracle = sample->features & FEATURE_LARGE ? NULL : oracle_new(sample);
    g_autoptr(Budget) budget = budget_new(SECONDS_FOR_A_SAMPLE, PLENTY_OF_MEMORY);
    Sitting sitting = {trial, sample, judge_new(sample, oracle), budget,
                       .may_not_end =
                           sample->network->has_stopwatches || (sample->network->net && !oracle)};
    trial->is_skipped = !oracle && !sitting.may_not_end && !is_small_enough(&sitting);
    if (trial->is_skipped)
        return;
    g_autoptr(GRand) random = g_rand_new_with_seed(~sample->seed);
    if (oracle && announce(&sitting, "range analysis", 1))
        record(&sitting, &(Finding){0}, judge_ranges(sample->network, oracle));
    try_methods(&sitting, random);
    if (sample->network->net)
        try_soundness(&sitting, random);
    if (compiles && !sitting.may_not_end)
        try_native_code(&sitting);

    const Judge *judge = &sitting.judge;
    trial->is_reachable = judge->at_most != ORACLE_NEVER;
    trial->is_distant = trial->is_reachable && judge->at_least >= LONG_PATH;
    trial->is_unreachable = judge->has_excluded_faults && judge->at_least == ORACLE_NEVER;
    trial->is_faulty = judge->has_seen_fault;
    trial->states = judge->census.states;
}
