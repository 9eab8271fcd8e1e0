#include "models/model.h"
#include "models/net/lowering.h"
#include "search/reduce/reduction.h"
#include "search/reduce/rules.h"
#include "search/solve.h"
#include "tests/search/reduce/markings.h"
#include "tests/support/sample_reducible.h"
#include "tests/tester/judge.h"

#include <criterion/criterion.h>

/* Searches the reduction breadth first, and puts what that says of the original to the judge. */
static void check_reduction(const Sample *sample, const Oracle *oracle, const Reduction *reduction,
                            Budget *budget)
{
    Query query = {QUERY_POSSIBLY, .goal = reduction->goal};
    Method method = {.search = SEARCH_BFS, .threads = 1};
    g_autoptr(Solution) solution = solve(reduction->network, &query, &method, budget);
    Finding finding = solution->finding;
    g_autoptr(Path) lifted = finding.path ? reduction_lift(reduction, finding.path, budget) : NULL;
    finding.path = lifted;
    Judge judge = judge_new(sample, oracle);
    g_autofree char *objection = judge_finding(&judge, &finding, reduction->keeps_lengths);
    if (objection)
        cr_assert_fail("%s\n%s", objection, sample_describe(sample));
}

/* NULL unless the net is small, for many are unbounded and would keep the oracle busy. */
static Oracle *consult(const Sample *sample)
{
    g_auto(Markings) markings = markings_explore(sample->network->net);
    return markings.is_complete ? oracle_new(sample) : NULL;
}

static void check_nets(Sample *draw(uint32_t, NetTraits), uint32_t count, uint32_t *counts)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = draw(seed, NET_TRAITS_ALL);
        Keeps keeps = seed % 7 == 0 ? KEEPS_LENGTHS : 0;
        g_autoptr(Reduction) reduction =
            reduction_new(sample->network, sample->query.goal, keeps, budget);
        g_autoptr(Oracle) oracle = reduction ? consult(sample) : NULL;
        if (!oracle)
            continue;
        cr_assert(reduction->keeps_lengths || !keeps);
        check_reduction(sample, oracle, reduction, budget);
        for (uint32_t r = 0; r < net_rule_count; r++)
            counts[r] += reduction->net->counts[r] > 0;
    }
}

Test(reduction, keeps_the_answers_of_nets)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, net_rule_count);
    check_nets(sample_net_new, sample_count(200), counts);
    check_nets(sample_reducible_new, sample_count(600), counts);
    for (uint32_t r = 0; r < net_rule_count; r++) {
        bool is_for_liveness = net_rules[r].at_transition == remove_twin_transition ||
                               net_rules[r].at_transition == remove_covered_loop;
        cr_log_info("%s: %u samples", net_rules[r].name, counts[r]);
        cr_expect(counts[r] > 0 || is_for_liveness, "%s never applies", net_rules[r].name);
    }
}

Test(reduction, is_right_wherever_the_budget_stops_it)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    budget_stop(budget, STOP_WORK);
    g_autoptr(Budget) fresh = budget_new(0, 0);
    for (uint32_t seed = 1; seed <= 50; seed++) {
        g_autoptr(Sample) sample = sample_reducible_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Reduction) reduction =
            reduction_new(sample->network, sample->query.goal, 0, budget);
        g_autoptr(Oracle) oracle = reduction ? consult(sample) : NULL;
        if (oracle)
            check_reduction(sample, oracle, reduction, fresh);
    }
}

static void check_cones(Features features)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t cut_count = 0;
    for (uint32_t seed = 1; seed <= sample_count(300); seed++) {
        g_autoptr(Sample) sample = sample_new(seed, features);
        g_autoptr(Reduction) reduction =
            reduction_new(sample->network, sample->query.goal, 0, budget);
        g_autoptr(Oracle) oracle = reduction ? oracle_new(sample) : NULL;
        if (oracle) {
            check_reduction(sample, oracle, reduction, budget);
            cut_count++;
        }
    }
    cr_log_info("%u cones", cut_count);
    cr_assert(cut_count > 0);
}

Test(reduction, keeps_the_answers_of_untimed_networks)
{
    check_cones(FEATURES_UNTIMED);
}

Test(reduction, keeps_the_answers_of_timed_networks)
{
    check_cones(FEATURES_ALL);
}
