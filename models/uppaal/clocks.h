/* Expressions on clocks: sums and differences, comparisons, assignments and rates. */
#pragma once

#include "models/uppaal/lowering.h"

/* The NODE_BINARY `node`, of whose operands one at least is a clock. */
Value lower_clock_operation(Lowering *lowering, const Node *node, Value left, Value right);

const Expr *lower_clock_assignment(Lowering *lowering, const Node *node, Value clock, Value source);

/* `x' == e`, either way round. */
bool is_rate_equation(const Node *node);
const Expr *lower_rate_equation(Lowering *lowering, const Node *node);
