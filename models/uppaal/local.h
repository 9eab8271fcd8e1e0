/* Initialisers, and the parameters and local variables of the function being inlined. Each returns
 * the code that gives the first value. */
#pragma once

#include "models/uppaal/lowering.h"

const Expr *lower_initialiser(Lowering *lowering, Value target, const Node *initialiser);

/* Declares a name that starts with the value `source`, from the text `node`. */
const Expr *define_local(Lowering *lowering, const Node *declaration, const Type *type,
                         const Node *node, Value source);

const Expr *declare_local(Lowering *lowering, const Node *declaration);

void declare_type(Lowering *lowering, const Node *declaration);
