#include "heuristics/heuristic.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

static uint32_t fresh_estimate(const Heuristic *heuristic, const Word *state)
{
    g_autoptr(Estimator) estimator = heuristic->start(heuristic);
    return estimator->estimate(estimator, state).distance;
}

Test(token_gap, it_is_zero_just_at_the_goal_whatever_was_asked_before)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t wide_gaps = 0;
    for (uint32_t seed = 1; seed <= sample_count(100); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        g_autoptr(Layout) layout = layout_new(sample->network);
        const Expr *goal = sample->query.goal;
        g_autoptr(Heuristic) gap =
            token_gap_heuristic_new(&(HeuristicRequest){sample->network, layout, goal, budget});
        g_autoptr(Estimator) estimator = gap->start(gap);
        g_autofree Word *state = g_new(Word, layout->word_count);
        bool sees_all = !(goal->flags & EXPR_TESTS_DEADLOCK) ||
                        (goal->kind == EXPR_DEADLOCK && goal->op == OP_EQUAL);
        for (uint32_t i = 0; oracle && i < oracle->state_count; i++) {
            layout_pack(layout, oracle->states[i].state->cells, state);
            uint32_t distance = estimator->estimate(estimator, state).distance;
            bool is_goal = oracle->states[i].goal_distance == 0;
            if (distance != fresh_estimate(gap, state) ||
                (distance == 0 ? sees_all && !is_goal : is_goal))
                cr_assert_fail("gap %u\n%s", distance, sample_describe(sample));
            wide_gaps += distance > 1;
        }
    }
    cr_expect_gt(wide_gaps, 100);
}
