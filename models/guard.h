/* A guard or invariant in the convex form that zones need: a condition on the data, and bounds on
 * clocks, each of which may depend on the data. The data part is evaluated first. */
#pragma once

#include "models/expr.h"

typedef struct {
    const Expr *when; /* on the data; the atom is evaluated, and counts, only if this holds */
    const Expr *atom;
} Constraint;

typedef struct {
    const Expr *data;
    const Constraint *bounds; /* atoms of kind EXPR_CLOCK_BOUND */
    const Constraint *rates;  /* atoms of kind EXPR_CLOCK_RATE */
    uint32_t bound_count, rate_count;
} Guard;

Guard guard_true(ExprPool *pool);

/* Splits `condition`. Fails, by name, if it is not convex, has effects, or is past the limits. */
bool guard_split(ExprPool *pool, const Expr *condition, Position position, Guard *guard,
                 GError **error);
