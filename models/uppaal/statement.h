/* Lowers the statements of the function in `lowering->frame`. */
#pragma once

#include "models/uppaal/lowering.h"

/* The whole body, with its parameters already bound. Its `expr` runs it and gives the result. */
Value lower_function_body(Lowering *lowering);

/* `is_last` says that the function ends after it, so that a `return` need not jump. */
const Expr *lower_statement(Lowering *lowering, const Node *node, bool is_last);

/* The condition of an `if` or a loop: a list whose last value counts. None is true. */
const Expr *lower_test(Lowering *lowering, const Node *list);
