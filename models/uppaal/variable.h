/* Gives the variables, constants, clocks and channels of the model or of a process their places in
 * the network, and declares them in the current scope. */
#pragma once

#include "models/uppaal/lowering.h"

void declare_variable(Lowering *lowering, const Node *declaration);

/* A value parameter of a template, which starts as the constant `argument` from the text `node`.
 * It is a constant itself unless it `may_vary`. */
void declare_parameter(Lowering *lowering, const Node *declaration, const Type *type,
                       const Node *node, Value argument, bool may_vary);
