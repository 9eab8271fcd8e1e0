/* Arithmetic wraps at 32 bits, but a sum of tokens must not. This says where it would. */
#pragma once

#include "models/expr.h"

/* Whether the exact sum, difference or product leaves 32 bits. */
bool operator_wraps(Operator op, int64_t a, int64_t b);

/* Whether a sum, difference or product in `expr` may leave 32 bits, while each cell is somewhere
 * from its value in `least` to that in `most`. Operands that would be
 * skipped count too. */
bool expr_may_wrap(const Expr *expr, const int32_t *least, const int32_t *most);
