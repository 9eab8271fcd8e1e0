/* The parts of guards and updates that need no bytecode: a test of one word under a mask, and a
 * write of constant bits. */
#pragma once

#include "models/layout.h"

/* Passes if the masked word is one of low .. low + span, counting modulo 2^64. That covers every
 * comparison of a cell with a constant, and equalities for any number of cells in one word. */
typedef struct {
    Word mask, low, span;
    uint32_t word;
} Filter;

typedef struct {
    Word keep, bits;
    uint32_t word;
} Patch;

static inline bool filter_passes(const Filter *filter, const Word *state)
{
    return (state[filter->word] & filter->mask) - filter->low <= filter->span;
}

static inline void patch_apply(const Patch *patch, Word *state)
{
    state[patch->word] = (state[patch->word] & patch->keep) | patch->bits;
}

Filter filter_of_comparison(Field field, Operator op, int32_t constant);

/* Appends a filter, or merges it with one of those from `first` on. */
void filters_add(GArray *filters, uint32_t first, Filter filter);

/* Appends filters, and gives what remains to be evaluated once they have passed; NULL if nothing.
 * New nodes come from `pool`. */
const Expr *filters_extract(const Layout *layout, ExprPool *pool, const Expr *guard,
                            GArray *filters);

/* Appends at least one patch, to enter the edge's target and start its update. Gives the rest of
 * the update, or NULL. */
const Expr *patches_extract(const Network *network, const Layout *layout, ExprPool *pool,
                            const Edge *edge, GArray *patches);
