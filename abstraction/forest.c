#include "abstraction/forest.h"

#include "abstraction/branching.h"
#include "abstraction/draft.h"
#include "abstraction/leaf.h"
#include "abstraction/quotient.h"

enum {
    SUMMARY_GROWTH = 2,   /* a summary has at most so many times the states of both parts */
    ARCS_A_STATE = 25000, /* of the bound: the most in one product */
    LEAST_MAX_ARCS = 1 << 20,
    LEAF_WORK = 500,
    TOUCH_WORK = 60,
};

static void note_best_trial(Tree *tree, const GArray *trials)
{
    tree->partner = trials->len ? (int32_t)g_array_index(trials, Trial, 0).partner : NO_TREE;
    tree->gain = trials->len ? g_array_index(trials, Trial, 0).gain : 0;
}

void forest_scout(Forest *forest, uint32_t root)
{
    Tree *tree = forest_tree(forest, root);
    factor_withdraw(tree->factor, forest->labels);
    g_autoptr(GArray) trials = scout_try(&forest->scout, tree->factor);
    factor_enrol(tree->factor, forest->labels);
    note_best_trial(tree, trials);
}

static void shrink(Forest *forest, Draft *draft, Tree *tree)
{
    Shrinking shrinking = {forest->options.bound, forest->options.refinement, NULL, false};
    draft_shrink(draft, shrinking);
    if (draft->class_count < shrinking.bound || draft->product->state_count <= shrinking.bound)
        return;
    tree->is_exact = false;
    forest->is_cramped = true;
    g_autoptr(GArray) trials = scout_try(&forest->scout, draft->product);
    note_best_trial(tree, trials);
    shrinking.trials = trials;
    shrinking.favours_short_runs = forest->focus == NO_FOCUS;
    if (trials->len > 0)
        draft_shrink(draft, shrinking);
}

static void note_distances(Tree *tree)
{
    tree->initial_distance = factor_initial_distance(tree->factor, tree->factor->distances);
    tree->distances = g_renew(uint32_t, tree->distances, tree->state_count + 1);
    for (uint32_t s = 0; s <= tree->state_count; s++)
        tree->distances[s] = s < tree->state_count ? tree->factor->distances[s] : 0;
}

static void finish_factor(Forest *forest, const Draft *draft, Tree *tree)
{
    for (uint32_t s = 0; s < draft->product->state_count; s++)
        tree->prunes |= draft->classes[s] == NO_STATE;
    tree->factor = factor_quotient(draft->product, draft->classes, draft->class_count,
                                   forest->labels, &forest->meter);
    factor_enrol(tree->factor, forest->labels);
    tree->state_count = draft->class_count;
    tree->product_count = MAX(tree->product_count, draft->product->state_count);
    note_distances(tree);
}

bool forest_settle(Forest *forest, uint32_t root)
{
    Tree *tree = forest_tree(forest, root);
    g_autoptr(Factor) old = g_steal_pointer(&tree->factor);
    g_autoptr(Factor) unit = unit_new();
    neighbours_leave(forest->scout.neighbours, root);
    g_auto(Draft) draft = draft_begin(old, unit, forest->labels, UINT64_MAX, &forest->meter);
    if (!draft.product) {
        budget_stop(forest->meter.budget, STOP_MEMORY); /* unless it has stopped already */
        return false;
    }
    draft_commit(&draft);
    shrink(forest, &draft, tree);
    finish_factor(forest, &draft, tree);
    for (size_t i = 0; i < tree->table_size; i++)
        tree->table[i] = draft_state(&draft, tree->table[i], 0);
    return true;
}

static Draft draft_roots(Forest *forest, uint32_t left, uint32_t right)
{
    uint64_t max_arcs = MAX((uint64_t)ARCS_A_STATE * forest->options.bound, LEAST_MAX_ARCS);
    return draft_begin(forest_tree(forest, left)->factor, forest_tree(forest, right)->factor,
                       forest->labels, max_arcs, &forest->meter);
}

/* For a draft without a product. False if the budget has run out. */
static bool decline(Forest *forest, const Draft *draft)
{
    draft_abandon(draft);
    forest->is_cramped = true;
    return !budget_spent(forest->meter.budget);
}

/* The tree that the draft is to become. There is no way back from here. */
static Tree adopt_parts(Forest *forest, const Draft *draft, uint32_t left, uint32_t right)
{
    Tree *parts[] = {forest_tree(forest, left), forest_tree(forest, right)};
    parts[0]->parent = parts[1]->parent = (int32_t)forest->trees->len;
    neighbours_leave(forest->scout.neighbours, left);
    neighbours_leave(forest->scout.neighbours, right);
    draft_commit(draft);
    bool is_exact = parts[0]->is_exact && parts[1]->is_exact;
    return (Tree){.parent = NO_TREE,
                  .left = (int32_t)left,
                  .right = (int32_t)right,
                  .width = parts[1]->state_count + 1,
                  .prunes = parts[0]->prunes || parts[1]->prunes,
                  .is_exact = is_exact,
                  .partner = NO_TREE,
                  .idle_merges =
                      is_exact ? 0 : MAX(parts[0]->idle_merges, parts[1]->idle_merges) + 1};
}

static void plant(Forest *forest, const Draft *draft, Tree tree)
{
    finish_factor(forest, draft, &tree);
    tree.table_size = (size_t)(draft->left->state_count + 1) * tree.width;
    uint32_t *entry = tree.table = g_new(uint32_t, tree.table_size);
    for (size_t l = 0; l <= draft->left->state_count; l++)
        for (size_t r = 0; r < tree.width; r++)
            *entry++ = draft_state(draft, l, r);
    g_clear_pointer(&forest_tree(forest, (uint32_t)tree.left)->factor, factor_free);
    g_clear_pointer(&forest_tree(forest, (uint32_t)tree.right)->factor, factor_free);
    neighbours_enter(forest->scout.neighbours, forest->trees->len, tree.factor);
    g_array_append_val(forest->trees, tree);
}

bool forest_merge(Forest *forest, uint32_t left, uint32_t right)
{
    /* The product indexes the arcs of its right part, which had better be the smaller. */
    if (forest_tree(forest, left)->state_count < forest_tree(forest, right)->state_count)
        return forest_merge(forest, right, left);
    g_auto(Draft) draft = draft_roots(forest, left, right);
    if (!draft.product)
        return decline(forest, &draft);
    Tree tree = adopt_parts(forest, &draft, left, right);
    shrink(forest, &draft, &tree);
    plant(forest, &draft, tree);
    return true;
}

bool forest_summarise(Forest *forest, uint32_t stem, uint32_t twig, bool hides)
{
    g_auto(Draft) draft = draft_roots(forest, stem, twig);
    if (!draft.product)
        return decline(forest, &draft);
    uint32_t limit = MIN(SUMMARY_GROWTH * (draft.left->state_count + draft.right->state_count),
                         forest->options.bound);
    if (hides)
        draft.class_count = branching_classes(draft.product, draft.reduction.private_step, limit,
                                              draft.classes, &forest->meter);
    else
        draft_shrink(&draft, (Shrinking){.bound = limit + 1});
    forest->is_cramped |= hides;
    if (draft.class_count <= limit)
        plant(forest, &draft, adopt_parts(forest, &draft, stem, twig));
    else
        draft_abandon(&draft);
    return true;
}

static void tree_clear(void *data)
{
    Tree *tree = data;
    g_clear_pointer(&tree->factor, factor_free);
    g_clear_pointer(&tree->table, g_free);
    g_clear_pointer(&tree->distances, g_free);
}

void forest_trim(Forest *forest)
{
    uint32_t count = forest->trees->len;
    for (uint32_t t = count; t-- > 0;) {
        Tree *tree = forest_tree(forest, t);
        if (tree->factor ? !tree->prunes && !factor_mentions(tree->factor, LABEL_GOAL)
                         : !forest_tree(forest, (uint32_t)tree->parent)->table)
            tree_clear(tree);
    }
    g_autofree int32_t *numbers = g_new(int32_t, count);
    g_autoptr(GArray) old = forest->trees;
    forest->trees = g_array_new(FALSE, FALSE, sizeof(Tree));
    g_array_set_clear_func(forest->trees, tree_clear);
    g_array_set_clear_func(old, NULL);
    for (uint32_t t = 0; t < count; t++) {
        Tree tree = g_array_index(old, Tree, t);
        if (!tree.table)
            continue;
        numbers[t] = (int32_t)forest->trees->len;
        if (tree.left != NO_TREE) {
            tree.left = numbers[tree.left];
            tree.right = numbers[tree.right];
            forest_tree(forest, (uint32_t)tree.left)->parent = numbers[t];
            forest_tree(forest, (uint32_t)tree.right)->parent = numbers[t];
        }
        g_array_append_val(forest->trees, tree);
    }
}

static void add_leaf(Forest *forest, Factor *leaf, uint32_t cell)
{
    Tree tree = {leaf,
                 NO_TREE,
                 NO_TREE,
                 NO_TREE,
                 cell,
                 g_new(uint32_t, leaf->state_count),
                 .table_size = leaf->state_count,
                 .is_exact = true,
                 .partner = NO_TREE};
    for (uint32_t value = 0; value < leaf->state_count; value++)
        tree.table[value] = value;
    tree.prunes = forest->options.frozen && forest->options.frozen[cell];
    if (tree.prunes)
        leaf_freeze(leaf);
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

static Forest *forest_begin(const Network *network, Decomposition *decomposition,
                            const Labels *known, const AbstractionOptions *options, Budget *budget)
{
    Labels *labels = labels_copy(known);
    Forest *forest = g_new(Forest, 1);
    *forest = (Forest){network,
                       decomposition ? decomposition_share(decomposition) : NULL,
                       *options,
                       {.budget = budget},
                       labels,
                       g_array_new(FALSE, FALSE, sizeof(Tree)),
                       {neighbours_new(labels, 2 * network->cell_count), labels, &forest->meter, 0},
                       .focus = NO_FOCUS};
    g_array_set_clear_func(forest->trees, tree_clear);
    forest->options.bound = options_bound(options);
    return forest;
}

Forest *forest_new(const Translation *translation, const AbstractionOptions *options,
                   Budget *budget)
{
    const Network *network = translation->network;
    g_autoptr(Forest) forest =
        forest_begin(network, translation->decomposition, translation->labels, options, budget);
    forest->is_cramped = translation->is_strained;
    for (uint32_t cell = 0; cell < network->cell_count; cell++)
        if (translation->touches[cell] &&
            meter_count(&forest->meter,
                        LEAF_WORK + (uint64_t)TOUCH_WORK * translation->touches[cell]->len, 0))
            add_leaf(forest, leaf_new(network, cell, translation->touches[cell], forest->labels),
                     cell);
    apply_constant_blockers(forest->labels);
    for (uint32_t leaf = 0; leaf < forest->trees->len; leaf++) {
        if (!forest_settle(forest, leaf))
            return NULL;
        neighbours_enter(forest->scout.neighbours, leaf, forest_tree(forest, leaf)->factor);
    }
    return g_steal_pointer(&forest);
}

static void forget_goal(Forest *forest, Tree *tree)
{
    g_autoptr(Factor) old = tree->factor;
    factor_withdraw(old, forest->labels);
    tree->factor = factor_without_goal(old, &forest->meter);
    factor_enrol(tree->factor, forest->labels);
    note_distances(tree);
}

Forest *forest_copy(const Forest *leaves, int32_t focus)
{
    Forest *forest = forest_begin(leaves->network, leaves->decomposition, leaves->labels,
                                  &leaves->options, leaves->meter.budget);
    forest->focus = focus;
    forest->is_cramped = leaves->is_cramped;
    for (uint32_t t = 0; t < leaves->trees->len; t++) {
        Tree tree = *forest_tree(leaves, t);
        tree.factor = tree.factor ? factor_share(tree.factor) : NULL;
        tree.table = g_memdup2(tree.table, tree.table_size * sizeof *tree.table);
        tree.distances = g_memdup2(tree.distances, (tree.state_count + 1) * sizeof *tree.distances);
        /* What a leaf prunes by itself, the forest without a focus knows already. */
        tree.prunes &= focus == NO_FOCUS;
        if (focus != NO_FOCUS && (int32_t)tree.cell != focus && tree.factor &&
            factor_mentions(tree.factor, LABEL_GOAL))
            forget_goal(forest, &tree);
        if (tree.factor)
            neighbours_enter(forest->scout.neighbours, t, tree.factor);
        g_array_append_val(forest->trees, tree);
        meter_count(&forest->meter, LEAF_WORK, 0);
    }
    return forest;
}

void forest_free(Forest *forest)
{
    g_array_unref(forest->trees);
    neighbours_free(forest->scout.neighbours);
    labels_free(forest->labels);
    g_clear_pointer(&forest->decomposition, decomposition_free);
    g_free(forest);
}
