#include "abstraction/composition.h"
#include "abstraction/distance.h"
#include "abstraction/product.h"
#include "abstraction/quotient.h"
#include "abstraction/shrink.h"
#include "tests/support/sample.h"

#include <criterion/criterion.h>

static Forest *leaves_of(const Sample *sample, AbstractionOptions options, Budget *budget)
{
    g_autoptr(Translation) translation =
        translation_new(sample->network, sample->query.goal, NULL, DEFAULT_BOUND, budget);
    return forest_new(translation, &options, budget);
}

Test(shrink, every_factor_stays_within_the_bound)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t shrunk = 0;
    for (uint32_t seed = 1; seed <= sample_count(300); seed++) {
        g_autoptr(Sample) sample = sample_new(seed, FEATURES_ALL);
        AbstractionOptions options = {1 + seed % 9, seed % 2,     seed / 2 % 4, NULL,
                                      seed,         1 + seed % 2, NULL,         false};
        g_autoptr(Forest) forest = leaves_of(sample, options, budget);
        cr_assert(forest_compose(forest));
        for (uint32_t t = 0; t < forest->trees->len; t++) {
            cr_assert_leq(forest_tree(forest, t)->state_count, options.bound, "seed %u", seed);
            shrunk += forest_tree(forest, t)->product_count > options.bound;
        }
    }
    cr_expect_gt(shrunk, 300);
}

/* The product of all leaves, exact but for the last step, which is not shrunk. */
static Factor *last_product(Forest *forest)
{
    uint32_t count = forest->trees->len;
    uint32_t grown = 0;
    for (uint32_t leaf = 1; leaf + 1 < count; leaf++) {
        cr_assert(forest_merge(forest, grown, leaf));
        grown = forest->trees->len - 1;
    }
    const Factor *left = forest_tree(forest, grown)->factor;
    const Factor *right = forest_tree(forest, count - 1)->factor;
    factor_withdraw(left, forest->labels);
    factor_withdraw(right, forest->labels);
    g_auto(Reduction) reduction = reduce_labels(left, right, forest->labels);
    g_autofree int32_t *table = g_new(int32_t, left->state_count * right->state_count + 1);
    Factor *product = factor_product(left, right, &reduction, table, UINT64_MAX, &forest->meter);
    factor_update_distances(product, &forest->meter);
    return product;
}

static uint32_t distance_count(const Factor *factor)
{
    uint32_t count = 0;
    for (uint32_t s = 0; s < factor->state_count; s++)
        if (factor->distances[s] != UNREACHABLE)
            count = MAX(count, factor->distances[s] + 1);
    return count;
}

static void expect_distances(const Factor *product, uint32_t bound, Refinement refinement,
                             Forest *forest, uint32_t seed)
{
    g_autofree int32_t *classes = g_new(int32_t, product->state_count);
    uint32_t count = shrink_to_bound(product, (Shrinking){bound, refinement, NULL, seed % 2},
                                     classes, &forest->meter);
    cr_assert_leq(count, bound);
    g_autoptr(Factor) shrunk =
        factor_quotient(product, classes, count, forest->labels, &forest->meter);
    bool is_room = bound >= distance_count(product);
    /* A goal label that comes to loop everywhere is dropped, and then no distance is left to see.
     */
    for (uint32_t s = 0; s < product->state_count && shrunk->sees_whole_goal; s++) {
        uint32_t distance = classes[s] == NO_STATE ? UNREACHABLE : shrunk->distances[classes[s]];
        if (is_room ? distance != product->distances[s] : distance > product->distances[s])
            cr_assert_fail("seed %u, bound %u: %u became %u", seed, bound, product->distances[s],
                           distance);
    }
}

Test(shrink, distances_are_kept_when_the_bound_allows_and_never_grow)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t deep = 0;
    for (uint32_t seed = 1; seed <= sample_count(300); seed++) {
        g_autoptr(Sample) sample = sample_new(seed, FEATURES_ALL);
        g_autoptr(Forest) forest =
            leaves_of(sample, (AbstractionOptions){.bound = MAX_BOUND}, budget);
        if (forest->trees->len < 2)
            continue;
        g_autoptr(Factor) product = last_product(forest);
        uint32_t count = distance_count(product);
        for (uint32_t bound = 1; bound <= count + 4; bound++)
            expect_distances(product, bound, bound % 2, forest, seed);
        deep += count >= 4 && product->state_count > count + 4;
    }
    cr_expect_gt(deep, 30);
}
