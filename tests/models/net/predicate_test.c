#include "models/net/predicate.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

static void expect_same_goal_after_rewriting(Sample *sample)
{
    g_autoptr(Oracle) before = oracle_new(sample);
    if (!before)
        return;
    ExprPool *pool = sample->network->pool;
    const Predicate *predicate = predicate_read(pool->arena, sample->network, sample->query.goal);
    cr_assert(!sample->network->net || predicate->kind != PREDICATE_OTHER);
    sample->query.goal = predicate_write(pool, sample->network, predicate);
    g_autoptr(Oracle) after = oracle_new(sample);
    for (uint32_t s = 0; s < before->state_count; s++)
        cr_assert_eq(before->states[s].goal_distance, after->states[s].goal_distance, "%s",
                     sample_describe(sample));
}

Test(predicate, means_what_its_formula_does)
{
    for (uint32_t seed = 0; seed < sample_count(40); seed++) {
        g_autoptr(Sample) net = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Sample) network = sample_new(seed, FEATURE_VARIABLES | FEATURE_ARRAYS);
        expect_same_goal_after_rewriting(net);
        expect_same_goal_after_rewriting(network);
    }
}
