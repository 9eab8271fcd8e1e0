#include "abstraction/lookup.h"

#include "models/steps/words.h"

enum {
    CLEAN = INT32_MAX,
};

/* A tree, with what a look-up needs close together. */
typedef struct {
    const uint32_t *table, *distances;
    uint32_t tree;
    uint32_t left, right, width; /* of a product */
} Cursor;

typedef struct {
    Cursor cursor;
    Field field;
    uint32_t root;   /* its index in `roots` */
    uint32_t parent; /* its index in `products`; for a root, where that root's products end */
} Leaf;

/* A root's products are neighbours, with parts before their parent. All of them from the lowest
 * that has changed are computed again: that is more look-ups than asking each, but no branch to
 * mispredict. */
typedef struct {
    uint32_t tree;
    uint32_t state, pruned_state; /* `state` is the one that the sums hold */
    uint32_t first_dirty, end;    /* in `products`; the first is CLEAN at rest */
    uint32_t first_addend, end_addend;
} Root;

struct Lookup {
    const Database *database;
    const Layout *layout;
    Costs costs;
    uint32_t cap;
    Arena *arena;

    Leaf **leaves; /* by cell, or NULL */
    Cursor *products;
    Root *roots;
    uint32_t *dirty_roots;
    uint32_t dirty_count;

    Word *last;       /* the state that the rest describes */
    uint32_t *states; /* by tree */
    uint64_t *sums;   /* by disjunct */
    uint64_t detail;
    uint64_t pruned_count; /* of roots */
};

/* Adds `sign` times the root's share to the totals. */
static inline void tally(Lookup *lookup, const Root *root, uint64_t sign)
{
    lookup->pruned_count += sign * (root->state == root->pruned_state);
    for (uint32_t i = root->first_addend; i < root->end_addend; i++) {
        const Addend *addend = &g_array_index(lookup->database->addends, Addend, i);
        uint32_t distance = addend->distances[lookup->costs][root->state];
        lookup->sums[addend->disjunct] +=
            sign * (distance == UNREACHABLE ? distance : MIN(distance, lookup->cap));
    }
}

/* Returns the change in the detail. */
static inline uint64_t advance(const Cursor *cursor, size_t input, uint32_t *states)
{
    uint32_t before = states[cursor->tree];
    uint32_t after = states[cursor->tree] = cursor->table[input];
    return (uint64_t)cursor->distances[after] - cursor->distances[before];
}

static inline void read_leaf(Lookup *lookup, const Leaf *leaf, const Word *state)
{
    lookup->detail += advance(&leaf->cursor, field_bits(leaf->field, state), lookup->states);
    Root *root = &lookup->roots[leaf->root];
    lookup->dirty_roots[lookup->dirty_count] = leaf->root;
    lookup->dirty_count += root->first_dirty == CLEAN;
    root->first_dirty = MIN(root->first_dirty, leaf->parent);
}

static inline void settle_root(Lookup *lookup, Root *root)
{
    uint32_t *states = lookup->states;
    uint64_t change = 0;
    const Cursor *end = lookup->products + root->end;
    for (const Cursor *cursor = lookup->products + root->first_dirty; cursor < end; cursor++)
        change += advance(
            cursor, (size_t)states[cursor->left] * cursor->width + states[cursor->right], states);
    lookup->detail += change;
    root->first_dirty = CLEAN;
    tally(lookup, root, UINT64_MAX);
    root->state = states[root->tree];
    tally(lookup, root, 1);
}

/* Makes the roots, and returns the one that each tree is under. */
static uint32_t *find_roots(Lookup *lookup)
{
    const Forest *forest = lookup->database->forest;
    const GArray *addends = lookup->database->addends;
    uint32_t *roots = g_new(uint32_t, forest->trees->len);
    uint32_t count = 0;
    for (uint32_t t = forest->trees->len, addend = addends->len; t-- > 0;) {
        const Tree *tree = forest_tree(forest, t);
        roots[t] = tree->parent == NO_TREE ? count++ : roots[tree->parent];
        Root *root = &lookup->roots[roots[t]];
        if (tree->parent == NO_TREE) {
            *root = (Root){t, tree->state_count, tree->state_count, CLEAN, .end_addend = addend};
            while (addend > 0 && g_array_index(addends, Addend, addend - 1).root == t)
                addend--;
            root->first_addend = addend;
            tally(lookup, root, 1);
        }
        root->end += tree->left != NO_TREE;
    }
    for (uint32_t r = 1; r < count; r++)
        lookup->roots[r].end += lookup->roots[r - 1].end;
    return roots;
}

/* Every tree starts at its pruned state, and every leaf is then read from the state of all zeros.
 */
static void place_trees(Lookup *lookup)
{
    const Forest *forest = lookup->database->forest;
    g_autofree uint32_t *roots = find_roots(lookup);
    g_autofree uint32_t *places = g_new(uint32_t, forest->trees->len);
    g_autofree uint32_t *placed = g_new0(uint32_t, forest->trees->len); /* by root */
    for (uint32_t t = forest->trees->len; t-- > 0;) {
        const Tree *tree = forest_tree(forest, t);
        uint32_t end = lookup->roots[roots[t]].end;
        Cursor cursor = {tree->table,          tree->distances,       t,
                         (uint32_t)tree->left, (uint32_t)tree->right, tree->width};
        lookup->states[t] = tree->state_count;
        if (tree->left != NO_TREE) {
            places[t] = end - ++placed[roots[t]];
            lookup->products[places[t]] = cursor;
            continue;
        }
        Leaf *leaf = lookup->leaves[tree->cell] = ARENA_NEW(lookup->arena, Leaf, 1);
        *leaf = (Leaf){cursor, lookup->layout->fields[tree->cell], roots[t],
                       tree->parent == NO_TREE ? end : places[tree->parent]};
        read_leaf(lookup, leaf, lookup->last);
    }
}

Lookup *lookup_new(const Database *database, const Layout *layout, Costs costs, uint32_t cap)
{
    uint32_t count = database->forest->trees->len;
    Arena *arena = arena_new();
    Lookup *lookup = ARENA_NEW(arena, Lookup, 1);
    *lookup = (Lookup){database,
                       layout,
                       costs,
                       cap,
                       arena,
                       .leaves = ARENA_NEW(arena, Leaf *, layout->cell_count),
                       .products = ARENA_NEW(arena, Cursor, count),
                       .roots = ARENA_NEW(arena, Root, count),
                       .dirty_roots = ARENA_NEW(arena, uint32_t, count + 1),
                       .last = ARENA_NEW(arena, Word, layout->word_count),
                       .states = ARENA_NEW(arena, uint32_t, count),
                       .sums = ARENA_NEW(arena, uint64_t, database->disjunct_count)};
    place_trees(lookup);
    return lookup;
}

void lookup_free(Lookup *lookup)
{
    arena_free(lookup->arena);
}

Estimate lookup_estimate(Lookup *lookup, const Word *state)
{
    Differences differences = layout_differences(lookup->layout, lookup->last, state);
    for (uint32_t cell = 0; differences_next(&differences, &cell);)
        if (lookup->leaves[cell])
            read_leaf(lookup, lookup->leaves[cell], state);
    state_copy(lookup->last, state, lookup->layout->word_count);
    while (lookup->dirty_count > 0)
        settle_root(lookup, &lookup->roots[lookup->dirty_roots[--lookup->dirty_count]]);
    uint64_t least = UNREACHABLE;
    for (uint32_t d = 0; d < lookup->database->disjunct_count && lookup->pruned_count == 0; d++)
        least = MIN(least, lookup->sums[d]);
    return (Estimate){(uint32_t)least, (uint32_t)MIN(lookup->detail, UINT32_MAX)};
}
