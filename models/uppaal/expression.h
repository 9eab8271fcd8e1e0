/* Lowers expressions, in the current scope. */
#pragma once

#include "models/uppaal/lowering.h"

Value lower_value(Lowering *lowering, const Node *node);

/* Fails unless it is a number or a condition. */
const Expr *lower_integer(Lowering *lowering, const Node *node);

/* An expression whose value is not used. */
const Expr *lower_effect(Lowering *lowering, const Node *node);

/* A list of those, in order. */
const Expr *lower_effects(Lowering *lowering, const Node *list);
