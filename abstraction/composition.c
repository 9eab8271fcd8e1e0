#include "abstraction/composition.h"

#include "abstraction/product.h"
#include "base/heap.h"

enum {
    /* A factor that has lost information stops growing after this many merges that gain nothing. */
    PATIENCE = 2,
    /* The arcs that all merges may build, for each state of the bound. */
    EFFORT_A_STATE = 50000,
    EFFORT_A_LEAF = 10,
    MAX_DECLINED = 2,            /* products that turn out too large */
    TRIAL_ARCS_A_STATE = 120000, /* the effort of all trials, likewise */
    MAX_TRIAL_ARCS = 1 << 28,
};

#define GAIN_SCALE 1e6
#define LEAST_GAIN 0.01
#define UNTRIED                                                                                    \
    (UINT64_C(1) << 60) /* the rank of a pair without a trial, behind all those with one */

/* Queues a root with the partner that it wants, if any. The item is the pair. */
typedef void Proposer(Forest *forest, Heap *pairs, uint32_t root);

static uint64_t pair_of(uint32_t root, uint32_t partner)
{
    return (uint64_t)root << 32 | partner;
}

static void propose_by_rank(Forest *forest, Heap *pairs, uint32_t root)
{
    const Factor *factor = forest_tree(forest, root)->factor;
    g_autoptr(GArray) neighbours = neighbours_of(forest->scout.neighbours, factor);
    g_auto(Heap) own = {0};
    for (uint32_t i = 0; i < neighbours->len; i++) {
        Neighbour neighbour = g_array_index(neighbours, Neighbour, i);
        if (factor_product_fits(factor, neighbour.factor))
            heap_push(&own, (HeapEntry){UNTRIED + neighbour.rank,
                                        factor_product_size(factor, neighbour.factor),
                                        pair_of(root, neighbour.number)});
    }
    if (own.count > 0)
        heap_push(pairs, heap_pop(&own));
}

static bool gains(const Tree *tree)
{
    return tree->partner != NO_TREE && tree->gain >= LEAST_GAIN;
}

static bool is_spent(const Tree *tree)
{
    return !tree->is_exact && tree->idle_merges >= PATIENCE;
}

static void propose_by_gain(Forest *forest, Heap *pairs, uint32_t root)
{
    Tree *tree = forest_tree(forest, root);
    if (tree->partner == NO_TREE || !forest_tree(forest, (uint32_t)tree->partner)->factor)
        forest_scout(forest, root);
    if (gains(tree))
        tree->idle_merges = 0;
    else if (is_spent(tree))
        return;
    if (tree->partner == NO_TREE)
        propose_by_rank(forest, pairs, root);
    else
        heap_push(pairs, (HeapEntry){(uint64_t)((int64_t)(UNTRIED / 2) -
                                                (int64_t)(tree->gain * GAIN_SCALE)),
                                     root, pair_of(root, (uint32_t)tree->partner)});
}

/* Only factors that bear on the error look for partners; elsewhere every distance is 0. */
static void propose_if_relevant(Forest *forest, Proposer *propose, Heap *pairs, uint32_t root)
{
    const Factor *factor = forest_tree(forest, root)->factor;
    if (factor && (factor_mentions(factor, LABEL_GOAL) || factor_mentions(factor, LABEL_BLOCKER)))
        propose(forest, pairs, root);
}

static bool compose_best_first(Forest *forest, Proposer *propose)
{
    /* A hub with a label for each process would make the merges quadratic, so they have a limit. */
    int64_t effort = (int64_t)forest->options.bound *
                     (EFFORT_A_STATE + (int64_t)EFFORT_A_LEAF * forest->trees->len);
    g_auto(Heap) pairs = {0};
    for (uint32_t leaf = 0; leaf < forest->trees->len; leaf++)
        propose_if_relevant(forest, propose, &pairs, leaf);
    while (pairs.count > 0 && effort > 0 && forest->labels->goal_count > 0) {
        uint64_t pair = heap_pop(&pairs).item;
        uint32_t root = (uint32_t)(pair >> 32);
        uint32_t partner = (uint32_t)pair;
        if (!forest_tree(forest, root)->factor)
            continue;
        if (forest_tree(forest, partner)->factor) {
            if (propose == propose_by_gain && !gains(forest_tree(forest, root)) &&
                is_spent(forest_tree(forest, partner)))
                continue;
            effort -= (int64_t)factor_product_cost(forest_tree(forest, root)->factor,
                                                   forest_tree(forest, partner)->factor);
            if (!forest_merge(forest, root, partner))
                return false;
            if (forest_tree(forest, root)->factor) {
                effort -= (int64_t)forest->options.bound * EFFORT_A_STATE / MAX_DECLINED;
                continue;
            }
            root = forest->trees->len - 1;
        }
        propose_if_relevant(forest, propose, &pairs, root);
    }
    forest->is_cramped |= effort <= 0;
    return true;
}

static bool can_merge(const Forest *forest, uint32_t left, uint32_t right)
{
    return factor_product_fits(forest_tree(forest, left)->factor,
                               forest_tree(forest, right)->factor);
}

/* One factor takes in the leaves: those of the goal first, and otherwise as declared. */
static bool compose_linearly(Forest *forest)
{
    uint32_t count = forest->trees->len;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int of_goal = 1; of_goal >= 0; of_goal--)
        for (uint32_t leaf = 0; leaf < count; leaf++)
            if (factor_mentions(forest_tree(forest, leaf)->factor, LABEL_GOAL) == of_goal)
                g_array_append_val(order, leaf);
    for (uint32_t i = 1, grown = count ? g_array_index(order, uint32_t, 0) : 0; i < count; i++) {
        uint32_t leaf = g_array_index(order, uint32_t, i);
        if (!can_merge(forest, grown, leaf))
            continue;
        if (!forest_merge(forest, grown, leaf))
            return false;
        grown = forest_tree(forest, grown)->factor ? grown : forest->trees->len - 1;
    }
    return true;
}

static uint32_t draw(GArray *roots, GRand *random)
{
    uint32_t index = (uint32_t)g_rand_int_range(random, 0, (int32_t)roots->len);
    uint32_t root = g_array_index(roots, uint32_t, index);
    g_array_remove_index_fast(roots, index);
    return root;
}

static bool compose_randomly(Forest *forest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(forest->options.seed);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t leaf = 0; leaf < forest->trees->len; leaf++)
        g_array_append_val(roots, leaf);
    while (roots->len > 1) {
        uint32_t left = draw(roots, random);
        uint32_t right = draw(roots, random);
        uint32_t merged = forest->trees->len;
        if (!can_merge(forest, left, right))
            continue;
        if (!forest_merge(forest, left, right))
            return false;
        g_array_append_vals(roots, &merged, forest->trees->len > merged);
    }
    return true;
}

static bool compose(Forest *forest)
{
    switch (forest->options.composition) {
    case COMPOSE_RANK:
        return compose_best_first(forest, propose_by_rank);
    case COMPOSE_LINEAR:
        return compose_linearly(forest);
    case COMPOSE_RANDOM:
        return compose_randomly(forest);
    default:
        forest->scout.effort =
            MIN((uint64_t)TRIAL_ARCS_A_STATE * forest->options.bound, MAX_TRIAL_ARCS);
        return compose_best_first(forest, propose_by_gain);
    }
}

bool forest_compose(Forest *forest)
{
    if (!compose(forest))
        return false;
    for (uint32_t t = 0; t < forest->trees->len; t++) {
        const Factor *factor = forest_tree(forest, t)->factor;
        if (factor && factor_mentions(factor, LABEL_BLOCKER) && !forest_settle(forest, t))
            return false;
    }
    return true;
}
