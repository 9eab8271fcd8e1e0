/* Arithmetic wraps at 32 bits, but a sum of tokens must not. This says where it would. */
#pragma once

#include "models/expr.h"

/* Whether the exact sum, difference or product leaves 32 bits. */
bool operator_wraps(Operator op, int64_t a, int64_t b);

/* Whether a sum, difference or product in `expr` may leave 32 bits, while each cell is somewhere
 * from its value in `least` to that in `most`. Operands that would be
 * skipped count too. */
bool expr_may_wrap(const Expr *expr, const int32_t *least, const int32_t *most);

/* The range of an expression on a net assumes that nothing wraps and that no place passes
 * MAX_TOKENS. These are the ends of it that a run may pass all the same. */
typedef struct {
    bool below, above;
} OpenEnds;

OpenEnds expr_open_ends(const Expr *expr);

/* Whether an open end is all that makes `comparison`, of these two operands, a constant. */
bool comparison_is_misfolded(const Expr *comparison, const Expr *left, const Expr *right);
