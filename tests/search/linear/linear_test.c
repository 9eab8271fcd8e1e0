#include "search/linear/linear.h"

#include "bench/generate.h"
#include "tests/models/ask.h"
#include "tests/support/sample_net.h"
#include "tests/tester/judge.h"

enum {
    EFFORT = 2000000,
};

static Finding solve_sample(const Sample *sample)
{
    g_autoptr(Budget) whole = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(whole, EFFORT, 0);
    Search search = {sample->network, .goal = sample->query.goal, .budget = budget};
    Finding finding = search_state_equation(&search);
    search.budget = whole;
    if (finding.path)
        search_state_equation_improve(&search, &finding, EFFORT);
    return finding;
}

Test(linear, nets_agree_with_the_oracle)
{
    uint32_t count = sample_count(200), found = 0, excluded = 0, shortest = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        g_autoptr(Sample) sample =
            sample_net_new(seed, seed % 16 ? NET_TRAITS_BOUNDED : NET_TRAITS_ALL);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        Judge judge = judge_new(sample, oracle);
        Finding finding = solve_sample(sample);
        g_autoptr(Path) path = finding.path;
        g_autofree char *objection = judge_stopped_finding(&judge, &finding);
        if (objection)
            cr_assert_fail("%s\n%s", objection, sample_describe(sample));
        found += path != NULL;
        excluded += finding.is_complete;
        shortest += path && finding.lower_bound == path_length(path);
    }
    cr_expect_gt(found + excluded, count * 9 / 10);
    cr_expect_gt(excluded, count / 10);
    cr_expect_gt(shortest, found * 8 / 10);
}

Test(linear, networks_agree_with_the_oracle)
{
    uint32_t count = sample_count(250), excluded = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        Features rare = seed % 7 ? 0 : seed % 5 ? FEATURE_RACES : FEATURE_WIDE_STATES;
        g_autoptr(Sample) sample =
            sample_new(seed, rare | (seed % 4 ? FEATURES_UNTIMED : FEATURES_ALL));
        Finding finding = solve_sample(sample);
        cr_assert_null(finding.path);
        if (!finding.is_complete)
            continue;
        g_autoptr(Oracle) oracle = oracle_new(sample);
        Judge judge = judge_new(sample, oracle);
        g_autofree char *objection = judge_finding(&judge, &finding, false);
        if (objection)
            cr_assert_fail("%s\n%s", objection, sample_describe(sample));
        excluded++;
    }
    cr_expect_gt(excluded, count / 15, "%u of %u", excluded, count);
}

static bool excludes(const char *text, const char *formula)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    Search search = {model->network, .goal = ask_query(model, formula)->goal, .budget = budget};
    return search_state_equation(&search).is_complete;
}

Test(linear, forks_keep_any_number_of_neighbours_apart)
{
    g_autofree char *text = generate_model("philosophers", 200, 1, NULL);
    cr_expect(excludes(text, "E<> Philosopher(7).Eating && Philosopher(8).Eating"));
    cr_expect_not(excludes(text, "E<> Philosopher(7).Eating && Philosopher(9).Eating"));
}

Test(linear, a_counter_limits_those_who_enter)
{
    const char *text = "int[0,50] free = 3;"
                       "process P(const int[0,39] i) { state out, in; init out; trans"
                       "  out -> in { guard free > 0; assign free = free - 1; },"
                       "  in -> out { guard free < 50; assign free = free + 1; }; }"
                       "system P;";
    cr_expect(excludes(text, "E<> P(0).in && P(1).in && P(2).in && P(3).in"));
    cr_expect_not(excludes(text, "E<> P(0).in && P(1).in && P(2).in"));
}

Test(linear, traps_see_through_a_handshake)
{
    cr_expect(excludes("chan idle[2];"
                       "process P(const int[0,1] i) { state out, in; init out; trans"
                       "  out -> out { sync idle[i]!; }, out -> in { sync idle[1 - i]?; },"
                       "  in -> out {}; }"
                       "system P;",
                       "E<> P(0).in && P(1).in"));
}

Test(linear, nothing_is_excluded_where_a_step_may_fault)
{
    cr_expect_not(excludes("int[0,3] x; process P() { state a, b; init a; trans"
                           "  a -> a { assign x++; }; } system P;",
                           "E<> P.b"));
}

/* Each goal is reachable only by the order of moves within a step, or by a wrap. */
Test(linear, the_skeleton_follows_a_step_move_by_move)
{
    const char *broadcast = "broadcast chan go; int[0,3] x, seen;"
                            "process S() { state a, b; init a; trans"
                            "  a -> b { sync go!; assign x = 1; }; }"
                            "process R(const int[0,1] i) { state a, b; init a; trans"
                            "  a -> b { guard x == 0; sync go?; assign seen = x, x = 2; }; }"
                            "system S, R;";
    cr_expect_not(excludes(broadcast, "E<> R(0).b && R(1).b && seen == 2"));
    cr_expect(excludes(broadcast, "E<> R(0).b && S.a"));

    const char *rendezvous = "channel c; byte x, seen;"
                             "process S { state a, b; init a; trans"
                             "  a -> b { guard x == 0 && R.a; sync c!1; effect seen = x + R.b; }; }"
                             "process R { state a, b; init a; trans a -> b { sync c?x; }; }"
                             "system async;";
    cr_expect_not(excludes(rendezvous, "E<> S.b && seen == 2"));

    cr_expect_not(excludes("int[0,9] x; process P() { state a; init a; trans"
                           "  a -> a { guard x < 9; assign x = x + 1; }; } system P;",
                           "E<> x + 2147483640 < 0"));
}
