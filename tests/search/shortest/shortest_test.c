#include "search/blind/blind.h"
#include "search/shortest/refinement.h"
#include "search/shortest/shortest.h"
#include "tests/models/ask.h"
#include "tests/tester/judge.h"

#include <criterion/criterion.h>

static void sustain(Judge *judge, Finding *finding, const char *what)
{
    char *objection = NULL;
    if (finding_is_decisive(finding))
        objection = judge_finding(judge, finding, true);
    else if (finding->lower_bound > judge->at_most)
        objection = g_strdup_printf("the bound %u is too high", finding->lower_bound);
    if (objection)
        cr_assert_fail("%s: %s\n%s", what, objection, sample_describe(judge->sample));
    g_clear_pointer(&finding->path, path_free);
}

/* Each search starts once from nothing, and once from a path that is seldom shortest. */
static void check_proofs(Features features)
{
    uint32_t count = sample_count(150);
    uint32_t shortened = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = sample_new(seed, features);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        g_autoptr(Budget) budget = budget_new(0, 0);
        g_auto(Search) search = search_open(sample->network, sample->query.goal, budget);
        search.reductions = REDUCE_STUBBORN;
        Judge judge = judge_new(sample, oracle);
        Finding starts[] = {{0}, {.path = search_depth_first(&search, true).path}};
        for (Finding *finding = starts; finding < starts + G_N_ELEMENTS(starts); finding++) {
            uint32_t length = finding->path ? path_length(finding->path) : 0;
            Finding refined = {0};
            if (!finding->path || (finding->path->end == PATH_TO_GOAL && length > 0))
                refined = search_by_refinement(&search, finding->path);
            Search threaded = search;
            threaded.threads = 1 + seed % 3;
            search_shortest(&threaded, finding);
            cr_assert(finding_is_decisive(finding), "seed %u is not decided", seed);
            if (finding->path && finding->path->end == PATH_TO_GOAL)
                cr_assert_eq(finding->lower_bound, path_length(finding->path), "seed %u", seed);
            shortened += finding->path && path_length(finding->path) < length;
            sustain(&judge, finding, "all means");
            sustain(&judge, &refined, "refinement");
        }
    }
    cr_assert(shortened > count / 10, "only %u paths were shortened", shortened);
}

Test(shortest, on_automata)
{
    check_proofs(FEATURES_AUTOMATA | FEATURE_BROADCAST | FEATURE_WEAK_PARTICIPANTS |
                 FEATURE_COMMITTED);
}

Test(shortest, on_untimed_networks)
{
    check_proofs(FEATURES_UNTIMED);
}

Test(shortest, on_timed_networks)
{
    check_proofs(FEATURES_ALL);
}

static Finding refine(Model *model, const char *formula)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search = search_open(model->network, ask_query(model, formula)->goal, budget);
    search.reductions = REDUCE_STUBBORN;
    return search_by_refinement(&search, NULL);
}

Test(shortest, starts_dropped_processes_where_they_really_start)
{
    g_autoptr(Model) model =
        ask_model("clock x;"
                  "process Brake() { state off, on { x <= 1 }; init on; }"
                  "process P() { state a, b; init a; trans a -> b { guard x > 2; }; }"
                  "system Brake, P;");
    Finding finding = refine(model, "E<> P.b");
    g_autoptr(Path) path = finding.path;
    cr_assert(!path && finding.is_complete);
}

static void expect_one_step(Model *model, const char *formula)
{
    Finding finding = refine(model, formula);
    g_clear_pointer(&finding.path, path_free);
    cr_expect(finding.lower_bound <= 1 && !finding.is_complete, "%s", formula);
}

/* In the next two, ignoring the clock exposes a division by zero that no real run meets. */
#define LATE_DIVISOR                                                                               \
    "clock x; int[0, 1] v;"                                                                        \
    "process Late() { state a, b, c, d, e; init a;"                                                \
    "    trans a -> b {}, b -> c {}, c -> d {}, d -> e { assign v = 1; }; }"

Test(shortest, is_not_misled_by_a_goal_that_faults_only_without_clocks)
{
    g_autoptr(Model) model =
        ask_model(LATE_DIVISOR "process P() { state a { x <= 1 }, b { x <= 1 }; init a;"
                               "    trans a -> b {}; }"
                               "system Late, P;");
    expect_one_step(model, "E<> (x > 5 && 1 / v == 2) || P.b");
    expect_one_step(model, "E<> ((x > 5 && 1 / v == 2) || P.b) && not P.a");
}

Test(shortest, is_not_misled_by_a_receiver_that_faults_only_without_clocks)
{
    g_autoptr(Model) model =
        ask_model(LATE_DIVISOR "broadcast chan go;"
                               "process P() { state a { x <= 1 }, b; init a;"
                               "    trans a -> b { sync go!; }; }"
                               "process R() { state a, b; init a;"
                               "    trans a -> b { guard x > 5 && x < 9 / v; sync go?; }; }"
                               "process S() { state a, b; init a;"
                               "    trans a -> b { guard 1 / v == 1 && x > 5; sync go?; }; }"
                               "system Late, P, R, S;");
    expect_one_step(model, "E<> P.b && R.a && S.a");
}
