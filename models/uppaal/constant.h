/* Values that are known when the model is read. */
#pragma once

#include "models/uppaal/lowering.h"

/* Runs `expr`, which may use only temps that it has written, and returns the temps up to
 * `next_temp`; the caller frees them. NULL, with an error, if it faults or needs a state. */
int32_t *constant_run(Lowering *lowering, const Node *node, const Expr *expr);

/* The value of such an expression; 0 after an error. */
int32_t constant_value(Lowering *lowering, const Node *node, const Expr *expr);

int32_t lower_fixed_integer(Lowering *lowering, const Node *node);

/* Such an expression as a constant, or unchanged if it faults or needs a state. */
const Expr *constant_fold(Lowering *lowering, const Expr *expr);
