/* Functions. Each call is inlined, so a function is checked once where it is declared. */
#pragma once

#include "models/uppaal/lowering.h"

void declare_function(Lowering *lowering, const Node *node);

Value lower_call(Lowering *lowering, const Node *node);

/* Fails unless the call has an argument for each parameter of the function or template. */
bool call_has_all_arguments(Lowering *lowering, const Node *call, const Node *callee);

/* Whether `argument` is passed to `parameter` as a place; fails if it should be but cannot. The
 * place keeps its own ranges, so that writes through the parameter are checked against them. */
bool passes_by_reference(Lowering *lowering, const Node *parameter, const Type *type,
                         const Node *node, Value *argument);
