/* The variants of an edge: cases that together cover all that it can do to the tracked cells.
 * Within a variant, what happens to one cell does not depend on another. */
#pragma once

#include "search/linear/skeleton/tokens.h"

/* What a variant knows of a cell when the edge makes its move, which may follow others in a step.
 */
typedef struct {
    uint32_t cell;
    Interval before, after;
    bool is_written;
} CellFact;

typedef struct {
    Tokens *tokens;

    /* By cell: which process may change it in a move that another move of the step follows. */
    int32_t *early_writers;

    const Edge *edge;
    GArray *facts; /* of CellFact: of all its variants */
    GArray *ends;  /* of uint32_t: where each variant ends in `facts` */

    GPtrArray *conditions; /* the conjuncts of its guard that still hold when it moves */
    uint32_t *fact_of;     /* by cell: its last fact, which may be stale */
    bool is_contested;
} Variants;

void variants_init(Variants *variants, Tokens *tokens);
void variants_clear(Variants *variants);

/* Replaces the variants by those of this edge. They are not whole if the budget is spent. */
void variants_find(Variants *variants, const Edge *edge);
