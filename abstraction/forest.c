#include "abstraction/forest.h"

#include "abstraction/distance.h"
#include "abstraction/leaf.h"
#include "abstraction/product.h"
#include "abstraction/quotient.h"
#include "abstraction/shrink.h"

enum {
    MAX_PRODUCT_STATES = 1 << 24,
    MAX_PRODUCT_ARCS = 1 << 27,
    BYTES_AN_ARC =
        4 * sizeof(Arc), /* the product, its reverse and its quotient, with room to grow */
    LARGE_PRODUCT_ARCS = 1 << 18,
};

static uint64_t arcs_in_product(const Factor *left, const Factor *right)
{
    return (uint64_t)factor_arc_count(left) * right->state_count +
           (uint64_t)factor_arc_count(right) * left->state_count;
}

bool forest_can_merge(const Forest *forest, uint32_t left, uint32_t right)
{
    const Factor *a = forest_tree(forest, left)->factor;
    const Factor *b = forest_tree(forest, right)->factor;
    return (uint64_t)a->state_count * b->state_count <= MAX_PRODUCT_STATES &&
           arcs_in_product(a, b) <= MAX_PRODUCT_ARCS;
}

/* Makes the tree's factor the shrunk product of two enrolled factors. Returns its state, or the
 * pruned one, for each `left_state * right->state_count + right_state`. */
static int32_t *combine(Forest *forest, const Factor *left, const Factor *right, Tree *tree)
{
    uint64_t arcs = arcs_in_product(left, right);
    if (arcs > LARGE_PRODUCT_ARCS && !budget_allows(forest->budget, arcs * BYTES_AN_ARC))
        return NULL;
    factor_withdraw(left, forest->labels);
    factor_withdraw(right, forest->labels);
    size_t pair_count = (size_t)left->state_count * right->state_count;
    g_autofree int32_t *states = g_new(int32_t, pair_count + 1);
    g_autoptr(Factor) product = factor_product(left, right, forest->labels, states, forest->budget);
    if (!product)
        return NULL;
    factor_update_distances(product);
    g_autofree int32_t *classes = g_new(int32_t, product->state_count);
    uint32_t count =
        shrink_to_bound(product, forest->options.bound, forest->options.refinement, classes);
    tree->factor = factor_quotient(product, classes, count, forest->labels);
    factor_enrol(tree->factor, forest->labels);

    tree->state_count = count;
    tree->product_count = MAX(tree->product_count, product->state_count);
    tree->initial_distance = factor_initial_distance(tree->factor, tree->factor->distances);
    tree->distances = g_renew(uint32_t, tree->distances, count + 1);
    for (uint32_t s = 0; s <= count; s++)
        tree->distances[s] = s < count ? tree->factor->distances[s] : 0;
    for (size_t pair = 0; pair < pair_count; pair++) {
        int32_t class = states[pair] == NO_STATE ? NO_STATE : classes[states[pair]];
        states[pair] = class == NO_STATE ? (int32_t)count : class;
    }
    return g_steal_pointer(&states);
}

bool forest_settle(Forest *forest, uint32_t root)
{
    Tree *tree = forest_tree(forest, root);
    g_autoptr(Factor) old = g_steal_pointer(&tree->factor);
    g_autoptr(Factor) unit = unit_new();
    g_autofree int32_t *states = combine(forest, old, unit, tree);
    for (size_t i = 0; states && i < tree->table_size; i++)
        tree->table[i] = tree->table[i] < old->state_count ? (uint32_t)states[tree->table[i]]
                                                           : tree->state_count;
    return states != NULL;
}

bool forest_merge(Forest *forest, uint32_t left, uint32_t right)
{
    /* The product indexes the arcs of its right part, which had better be the smaller. */
    if (forest_tree(forest, left)->state_count < forest_tree(forest, right)->state_count)
        return forest_merge(forest, right, left);
    g_autoptr(Factor) a = g_steal_pointer(&forest_tree(forest, left)->factor);
    g_autoptr(Factor) b = g_steal_pointer(&forest_tree(forest, right)->factor);
    Tree tree = {.parent = NO_TREE,
                 .left = (int32_t)left,
                 .right = (int32_t)right,
                 .width = b->state_count + 1};
    g_autofree int32_t *states = combine(forest, a, b, &tree);
    if (!states)
        return false;
    tree.table_size = (size_t)(a->state_count + 1) * tree.width;
    uint32_t *entry = tree.table = g_new(uint32_t, tree.table_size);
    for (size_t l = 0; l <= a->state_count; l++)
        for (size_t r = 0; r <= b->state_count; r++)
            *entry++ = l < a->state_count && r < b->state_count
                           ? (uint32_t)states[l * b->state_count + r]
                           : tree.state_count;
    forest_tree(forest, left)->parent = forest_tree(forest, right)->parent =
        (int32_t)forest->trees->len;
    g_array_append_val(forest->trees, tree);
    return true;
}

static void add_leaf(Forest *forest, Factor *leaf, uint32_t cell)
{
    Tree tree = {leaf,
                 NO_TREE,
                 NO_TREE,
                 NO_TREE,
                 cell,
                 g_new(uint32_t, leaf->state_count),
                 .table_size = leaf->state_count};
    for (uint32_t value = 0; value < leaf->state_count; value++)
        tree.table[value] = value;
    factor_enrol(leaf, forest->labels);
    g_array_append_val(forest->trees, tree);
}

/* A blocker that no cell limits always holds, so there is no deadlock. */
static void apply_constant_blockers(Labels *labels)
{
    bool is_blocked = false;
    for (uint32_t l = 0; l < labels->all->len; l++) {
        const Label *label = labels_at(labels, l);
        is_blocked |= label->kind == LABEL_BLOCKER && !label->is_retired && label->signature == 0;
    }
    for (uint32_t i = 0; is_blocked && i < labels->goals->len; i++)
        labels_retire(labels, g_array_index(labels->goals, uint32_t, i));
}

static void tree_clear(void *data)
{
    Tree *tree = data;
    g_clear_pointer(&tree->factor, factor_free);
    g_free(tree->table);
    g_free(tree->distances);
}

Forest *forest_new(const Network *network, const Expr *goal, const AbstractionOptions *options,
                   Budget *budget)
{
    g_autoptr(Translation) translation = translation_new(network, goal, options->pattern, budget);
    if (!translation)
        return NULL;
    g_autoptr(Forest) forest = g_new(Forest, 1);
    *forest = (Forest){network, *options, budget, translation->labels,
                       g_array_new(FALSE, FALSE, sizeof(Tree))};
    g_array_set_clear_func(forest->trees, tree_clear);
    if (options->bound == 0)
        forest->options.bound = DEFAULT_BOUND;
    for (uint32_t cell = 0; cell < network->cell_count; cell++)
        if (translation->touches[cell])
            add_leaf(forest, leaf_new(network, translation, cell), cell);
    translation->labels = NULL;
    apply_constant_blockers(forest->labels);
    for (uint32_t leaf = 0; leaf < forest->trees->len; leaf++)
        if (!forest_settle(forest, leaf))
            return NULL;
    return g_steal_pointer(&forest);
}

void forest_free(Forest *forest)
{
    g_array_unref(forest->trees);
    labels_free(forest->labels);
    g_free(forest);
}
