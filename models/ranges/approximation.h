/* Runs expressions on a box of states at once. Whatever a concrete run from a state in the box does
 * without a fault, the result covers. Clock bounds and `deadlock` may be true or false. */
#pragma once

#include "models/expr.h"
#include "models/ranges/box.h"

enum {
    NO_DOUBT = -1,
};

/* A cell that kept a result from being exact. It was compared with `pivot`, if there is one. */
typedef struct {
    int32_t cell;
    bool
        is_element; /* it was read by a variable index; a doubt about any other cell displaces it */
    bool has_pivot;
    int32_t pivot;
} Doubt;

typedef struct {
    const ExprPool *pool;
    Box *box; /* the cells, then the temps */
    uint32_t cell_count;
    const bool *watched; /* by cell, or NULL: those that can be the doubt */
    Interval *stored;    /* by cell, or NULL: grows to hold whatever is stored there */

    Doubt doubt; /* the first since it was last cleared */
    bool may_fault;
    int64_t effort; /* counts down; below 0, runs are coarser and take linear time */
} Approximation;

Approximation *approximation_new(const ExprPool *pool, uint32_t cell_count, uint32_t temp_count);
void approximation_free(Approximation *approximation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Approximation, approximation_free)

/* The values of `expr`, whose effects reach the box. Empty, as the box is, if it always faults. */
Interval approximate(Approximation *approximation, const Expr *expr);

/* Runs `condition`, and narrows the box towards the states in which it is `truth`. */
void approximation_assume(Approximation *approximation, const Expr *condition, bool truth);
