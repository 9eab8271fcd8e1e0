/* Turns the text of types into types. After an error, each gives a plain integer. */
#pragma once

#include "models/uppaal/lowering.h"

const Type *lower_type(Lowering *lowering, const Node *node);

/* The type of a variable, field, parameter or typedef, with its dimensions. */
const Type *lower_declared_type(Lowering *lowering, const Node *declaration);

/* The values of the name in a `select`, a quantifier or a `for`. */
Interval lower_binder_range(Lowering *lowering, const Node *binder);

/* Declares `int8_t`, `INT16_MAX` and their kin in the current scope. */
void declare_built_ins(Lowering *lowering);
