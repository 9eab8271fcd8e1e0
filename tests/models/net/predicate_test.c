#include "models/net/predicate.h"
#include "tests/models/ask.h"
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

static const char fountain[] = "PLACE p, q; MARKING ; TRANSITION t CONSUME ; PRODUCE p;"
                               "TRANSITION u CONSUME ; PRODUCE q;";

static bool can_write_at_least(int32_t factor, int64_t least)
{
    g_autoptr(Model) model = ask_model(fountain);
    ExprPool *pool = model->network->pool;
    LinearSum sum = {&(Summand){0, factor}, .count = 1};
    return predicate_write(pool, model->network, predicate_at_least(pool->arena, sum, least));
}

Test(predicate, is_not_written_where_a_limit_would_decide_it)
{
    cr_expect(can_write_at_least(1, 0));
    cr_expect(can_write_at_least(1, MAX_TOKENS));
    cr_expect_not(can_write_at_least(1, MAX_TOKENS + 1));
    cr_expect_not(can_write_at_least(-1, -MAX_TOKENS));
    cr_expect(can_write_at_least(5, INT32_MAX));
    cr_expect_not(can_write_at_least(5, INT64_C(1) << 31));
    cr_expect_not(can_write_at_least(-5, -INT32_MAX));
}

static bool is_refused(const char *formula)
{
    g_autoptr(Model) model = ask_model(fountain);
    return ask_query(model, formula)->kind == QUERY_UNSUPPORTED;
}

Test(predicate, is_not_read_where_a_limit_would_decide_it)
{
    cr_expect(is_refused("E<> p > 1073741823"));
    cr_expect(is_refused("A[] p - 1000000000 <= 100000000"));
    cr_expect(is_refused("E<> q - p / 2 == -600000000"));
    cr_expect(is_refused("E<> 5 * p > 2147483647"));
    cr_expect_not(is_refused("E<> p >= 1073741823"));
    cr_expect_not(is_refused("A[] 0 <= p + q && -2 * p <= 0 && p % 3 < 3"));
}
