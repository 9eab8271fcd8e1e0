/* Lowers the operators whose meaning depends on the types of their operands. */
#pragma once

#include "models/uppaal/lowering.h"

Value lower_binary(Lowering *lowering, const Node *node);
const Expr *lower_power(Lowering *lowering, const Node *node);
Value lower_choice(Lowering *lowering, const Node *node);

/* `is_used` says whether anything needs the value that was assigned. */
Value lower_plain_assignment(Lowering *lowering, const Node *node, bool is_used);

/* `left op= right`. Only `++` and `--` may give the old value. */
const Expr *lower_compound_assignment(Lowering *lowering, const Node *node, bool gives_old_value);

/* Like `lower_value`, but an assignment or a prefix `++` gives the place that it has changed. */
Value lower_reference(Lowering *lowering, const Node *node);
