#include "abstraction/lookup.h"

#include <string.h>

/* A tree, with what a look-up needs close together. */
typedef struct {
    const uint32_t *table, *distances;
    uint32_t state, pruned_state;
    int32_t parent;
    int32_t left, right;
    uint32_t width;
    uint32_t first_summand, end_summand;
    Field field;
} Cursor;

struct Lookup {
    const Database *database;
    Costs costs;
    uint32_t cap;
    Cursor *cursors;
    const Layout *layout;
    Word *last;      /* the state that the cursors are at */
    int32_t *leaves; /* by cell, or NO_TREE */
    uint64_t *dirty; /* a bit for each cursor whose input has changed */
    uint32_t dirty_count;
    uint64_t *sums; /* by disjunct */
    uint64_t detail;
    uint64_t pruned_count; /* of cursors at their pruned state */
};

static void mark_dirty(Lookup *lookup, uint32_t index)
{
    lookup->dirty[index / BITS_IN_WORD] |= UINT64_C(1) << index % BITS_IN_WORD;
}

/* Adds `sign` times the cursor's share to the totals. */
static inline void tally(Lookup *lookup, const Cursor *cursor, uint64_t sign)
{
    lookup->pruned_count += sign * (cursor->state == cursor->pruned_state);
    lookup->detail += sign * cursor->distances[cursor->state];
    for (uint32_t i = cursor->first_summand; i < cursor->end_summand; i++) {
        const Summand *summand = &g_array_index(lookup->database->summands, Summand, i);
        uint32_t distance = summand->distances[lookup->costs][cursor->state];
        lookup->sums[summand->disjunct] +=
            sign * (distance == UNREACHABLE ? distance : MIN(distance, lookup->cap));
    }
}

Lookup *lookup_new(const Database *database, const Layout *layout, Costs costs, uint32_t cap)
{
    uint32_t count = database->forest->trees->len;
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){database,
                       costs,
                       cap,
                       g_new(Cursor, count),
                       layout,
                       g_new0(Word, layout->word_count),
                       g_new(int32_t, layout->cell_count),
                       g_new0(uint64_t, count / BITS_IN_WORD + 1),
                       count / BITS_IN_WORD + 1,
                       g_new0(uint64_t, database->disjunct_count),
                       0,
                       0};
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        lookup->leaves[cell] = NO_TREE;
    const GArray *summands = database->summands;
    for (uint32_t t = 0, next = 0; t < count; t++) {
        const Tree *tree = forest_tree(database->forest, t);
        Cursor *cursor = &lookup->cursors[t];
        *cursor = (Cursor){tree->table,       tree->distances, tree->state_count,
                           tree->state_count, tree->parent,    tree->left,
                           tree->right,       tree->width,     .first_summand = next};
        while (next < summands->len && g_array_index(summands, Summand, next).root == t)
            next++;
        cursor->end_summand = next;
        if (tree->left == NO_TREE) {
            cursor->field = layout->fields[tree->cell];
            lookup->leaves[tree->cell] = (int32_t)t;
        }
        tally(lookup, cursor, 1);
        mark_dirty(lookup, t);
    }
    return lookup;
}

void lookup_free(Lookup *lookup)
{
    g_free(lookup->cursors);
    g_free(lookup->last);
    g_free(lookup->leaves);
    g_free(lookup->dirty);
    g_free(lookup->sums);
    g_free(lookup);
}

static void mark_changed_leaves(Lookup *lookup, const Word *state)
{
    Differences differences = layout_differences(lookup->layout, lookup->last, state);
    for (uint32_t cell = 0; differences_next(&differences, &cell);)
        if (lookup->leaves[cell] != NO_TREE)
            mark_dirty(lookup, (uint32_t)lookup->leaves[cell]);
    memcpy(lookup->last, state, lookup->layout->word_count * sizeof(Word));
}

static inline void advance(Lookup *lookup, Cursor *cursor, const Word *state)
{
    const Cursor *cursors = lookup->cursors;
    size_t input = cursor->left == NO_TREE ? field_bits(cursor->field, state)
                                           : (size_t)cursors[cursor->left].state * cursor->width +
                                                 cursors[cursor->right].state;
    if (cursor->table[input] == cursor->state)
        return;
    tally(lookup, cursor, UINT64_MAX);
    cursor->state = cursor->table[input];
    tally(lookup, cursor, 1);
    if (cursor->parent != NO_TREE)
        mark_dirty(lookup, (uint32_t)cursor->parent);
}

Estimate lookup_estimate(Lookup *lookup, const Word *state)
{
    mark_changed_leaves(lookup, state);
    /* A parent comes after its parts, so one pass settles each cursor once. */
    for (uint32_t w = 0; w < lookup->dirty_count; w++) {
        while (lookup->dirty[w]) {
            uint32_t index = w * BITS_IN_WORD + (uint32_t)__builtin_ctzll(lookup->dirty[w]);
            lookup->dirty[w] &= lookup->dirty[w] - 1;
            advance(lookup, &lookup->cursors[index], state);
        }
    }
    uint64_t least = UNREACHABLE;
    for (uint32_t d = 0; d < lookup->database->disjunct_count && lookup->pruned_count == 0; d++)
        least = MIN(least, lookup->sums[d]);
    return (Estimate){(uint32_t)least, (uint32_t)MIN(lookup->detail, UINT32_MAX)};
}
