/* With stubborn sets, a search finds what the oracle does, and A* or breadth-first search after
 * as many steps. */
#include "search/best_first.h"
#include "search/stubborn/formula.h"
#include "search/stubborn/reduced.h"
#include "tests/models/ask.h"
#include "tests/tester/judge.h"

#include <criterion/criterion.h>

static Finding run(const Search *search, Order order, bool is_reduced)
{
    g_autoptr(Heuristic) blind = blind_heuristic_new();
    return search_best_first(search, &(Guidance){order, blind, .is_reduced = is_reduced});
}

static void check_reduction(Features features)
{
    uint32_t count = sample_count(40);
    uint32_t reduced = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = sample_new(seed, features);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        g_autoptr(Budget) budget = budget_new(0, 0);
        g_auto(Search) search = search_open(sample->network, sample->query.goal, budget);
        search.reductions = REDUCE_STUBBORN;
        Judge judge = judge_new(sample, oracle);
        Finding findings[] = {run(&search, ORDER_ASTAR, false), run(&search, ORDER_ASTAR, true),
                              search_reduced_in_order(&search, TRAVERSE_BREADTH_FIRST),
                              seed % 2 ? run(&search, ORDER_GREEDY, true)
                                       : search_reduced(&search)};
        for (size_t i = 0; i < G_N_ELEMENTS(findings); i++) {
            char *objection = i < 3 || finding_is_decisive(&findings[i])
                                  ? judge_finding(&judge, &findings[i], i < 3)
                                  : NULL;
            if (objection)
                cr_assert_fail("search %zu: %s\n%s", i, objection, sample_describe(sample));
            g_clear_pointer(&findings[i].path, path_free);
        }
        reduced += findings[1].stored < findings[0].stored;
    }
    cr_assert(reduced > count / 20, "only %u of %u searches were reduced", reduced, count);
}

Test(stubborn, with_committed_locations)
{
    check_reduction(FEATURE_BINARY | FEATURE_VARIABLES | FEATURE_COMMITTED |
                    FEATURE_DEADLOCK_GOALS);
}

Test(stubborn, on_untimed_networks)
{
    check_reduction(FEATURES_UNTIMED & ~FEATURE_PRIORITIES);
}

Test(stubborn, on_timed_networks)
{
    check_reduction(FEATURES_ALL & ~FEATURE_PRIORITIES & ~FEATURE_DEADLOCK_GOALS);
}

/* Gives the number of states that it stores depth first. */
static uint64_t expect_reduced(const char *text, const char *query, Answer expected)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search = search_open(model->network, ask_query(model, query)->goal, budget);
    search.reductions = REDUCE_STUBBORN;
    Finding findings[] = {search_reduced_in_order(&search, TRAVERSE_DEPTH_FIRST),
                          search_reduced_in_order(&search, TRAVERSE_BREADTH_FIRST)};
    for (size_t i = 0; i < G_N_ELEMENTS(findings); i++) {
        g_autoptr(Path) path = findings[i].path;
        cr_expect_eq(!path                       ? ANSWER_UNREACHABLE
                     : path->end == PATH_TO_GOAL ? ANSWER_REACHABLE
                                                 : ANSWER_FAULT,
                     expected, "%s", query);
    }
    return findings[0].stored;
}

Test(stubborn, a_reset_depends_on_the_bounds_of_its_clock)
{
    const char *text = "clock x;"
                       "process P() { state a, b; init a; trans a -> b { assign x = 0; }; }"
                       "process Q() { state a, b; init a; trans a -> b { guard x >= 2; }; }"
                       "system P, Q;";
    expect_reduced(text, "E<> P.b && Q.b && x < 1", ANSWER_REACHABLE);
    expect_reduced(text, "E<> Q.b && P.b && x < 1", ANSWER_REACHABLE);
}

Test(stubborn, a_step_waits_for_those_of_higher_priority)
{
    expect_reduced("process P() { state a, b; init a; trans a -> b {}; }"
                   "process Q() { state a, b; init a; trans a -> b {}, a -> b {}; }"
                   "system P < Q;",
                   "E<> P.b", ANSWER_REACHABLE);
}

/* Only `n` keeps these steps from being independent. */
Test(stubborn, increments_commute_and_leave_a_lower_bound_true)
{
    const char *text = "int[0, 100] n = 1;"
                       "process P(const int[0, 9] i) { state a, b; init a; trans"
                       "    a -> b { guard n > 0; assign n = n + 1; }; }"
                       "system P;";
    cr_expect_eq(expect_reduced(text, "E<> deadlock && n > 50", ANSWER_UNREACHABLE), 11);
}

/* P reaches `c` only after Q has moved. */
static void expect_to_wait(const char *locations, const char *edges)
{
    g_autofree char *text = g_strdup_printf(
        "int[0, 2] n = 1;"
        "process P() { state a, b, c; %s init a; trans %s; }"
        "process Q() { state a, b; init a; trans a -> b { guard n > 0; assign n--; }; }"
        "process R() { state a, b; init a; trans a -> b {}; }"
        "system P, Q, R;",
        locations, edges);
    expect_reduced(text, "E<> P.c", ANSWER_REACHABLE);
}

Test(stubborn, an_edge_waits_for_whatever_may_enable_it)
{
    expect_to_wait("", "a -> c { guard n != 1; }");
    expect_to_wait("", "a -> c { select i : int[0, 9999]; guard n + i == 0; }");
    expect_to_wait("commit b;", "a -> b {}, b -> c { guard n < 1; }");
}

Test(stubborn, a_sum_ignores_the_steps_that_keep_it)
{
    const char *text = "PLACE a, b, c, d; MARKING a: 5, c: 5;"
                       "TRANSITION ab CONSUME a; PRODUCE b;"
                       "TRANSITION ba CONSUME b; PRODUCE a;"
                       "TRANSITION cd CONSUME c; PRODUCE d;";
    cr_expect_eq(expect_reduced(text, "E<> a + b > 6", ANSWER_UNREACHABLE), 1);
}

Test(stubborn, a_sum_sees_the_steps_that_change_it_either_way)
{
    g_autoptr(Model) model = ask_model("PLACE a, b, c; MARKING a: 5;"
                                       "TRANSITION ab CONSUME a; PRODUCE b;"
                                       "TRANSITION bc CONSUME b; PRODUCE c;"
                                       "TRANSITION ca CONSUME c; PRODUCE a;");
    const Expr *sum = ask_query(model, "E<> a + b < 3")->goal;
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Dependence) dependence = dependence_new(model->network, sum, budget);
    g_autoptr(Arena) arena = arena_new();
    cr_expect_arr_eq(formula_visible_edges(dependence, sum, false, arena),
                     ((bool[]){false, true, true}), 3);
    cr_expect_arr_eq(formula_visible_edges(dependence, sum, true, arena),
                     ((bool[]){false, false, true}), 3);
}

Test(stubborn, a_fault_that_the_goal_does_not_need_is_found)
{
    expect_reduced("int[0, 3] n;"
                   "process Spinner() { state a, b, c; init a; trans a -> b {}, b -> a {}; }"
                   "process Counter() { state a; init a; trans a -> a { assign n++; }; }"
                   "system Spinner, Counter;",
                   "E<> Spinner.c", ANSWER_FAULT);
}

Test(stubborn, the_reduced_search_gives_up_where_nothing_commutes)
{
    g_autoptr(Model) model = ask_model("int[0, 30000] n;"
                                       "process P(const int[1, 2] i) { state a; init a; trans"
                                       "    a -> a { assign n = (n + i) % 30000; }; }"
                                       "system P;");
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search =
        search_open(model->network, ask_query(model, "E<> deadlock")->goal, budget);
    search.reductions = REDUCE_STUBBORN;
    Finding finding = search_reduced(&search);
    cr_expect(!finding_is_decisive(&finding));
    cr_expect(finding.explored > 0 && finding.explored < 10000);
}

/* No run calls `settle` while `busy` holds, but the choice of a scapegoat may. */
Test(stubborn, gives_up_on_a_guard_that_would_never_end)
{
    g_autoptr(Model) model = ask_model(
        "bool busy = true, done; int[0, 200] n;"
        "bool settle() { int i = 0; while (busy) i = 1 - i; return true; }"
        "process Worker(const int[0, 19] i) { state a, b, c, d; init a; trans"
        "    a -> b { guard !busy; }, a -> d { guard !busy; },"
        "    b -> c { guard settle(); assign done = true; }; }"
        "process Counter() { state a, b; init a; trans a -> a { guard n < 200; assign n++; },"
        "    a -> b { guard n == 200; assign busy = false; }; }"
        "process Noise(const int[0, 2] i) { state a, b; init a; trans a -> b {}, b -> a {}; }"
        "system Worker, Counter, Noise;");
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Budget) little = budget_fork(budget, 1000000000, 0);
    g_auto(Search) search = search_open(model->network, ask_query(model, "E<> done")->goal, little);
    g_autoptr(Path) path = run(&search, ORDER_ASTAR, true).path;
    cr_assert_not_null(path);
    cr_assert_eq(path_length(path), 203);
}
