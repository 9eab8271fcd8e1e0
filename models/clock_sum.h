/* What readers make of `+` and `-` on clocks and integers, until a comparison or an assignment
 * turns it into an expression. */
#pragma once

#include "models/expr.h"

/* The value `plus - minus + number`, where either clock may be NULL. */
typedef struct {
    const Expr *plus, *minus;
    const Expr *number;
} ClockSum;

static inline bool clock_sum_has_clocks(ClockSum sum)
{
    return sum.plus || sum.minus;
}

/* Adds two clocks, which may be NULL. Fails if `sum` already has one of the same sign. */
void clock_sum_include(ClockSum *sum, const Expr *plus, const Expr *minus, Position position,
                       GError **error);

/* `op` is OP_ADD or OP_SUBTRACT. */
ClockSum clock_sum_combine(ExprPool *pool, Operator op, ClockSum left, ClockSum right,
                           Position position, GError **error);

/* One side at least has a clock. Fails if the bound is always past MAX_CLOCK_CONSTANT. */
const Expr *clock_sum_compare(ExprPool *pool, Operator op, ClockSum left, ClockSum right,
                              Position position, GError **error);

/* Sets `clock` to `value`. Fails if that subtracts a clock. */
const Expr *clock_sum_assign(ExprPool *pool, const Expr *clock, ClockSum value, Position position,
                             GError **error);
