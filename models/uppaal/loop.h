/* Lowers the loops of functions. One that counts through constants is known to end, and is unrolled
 * if they are few, which gives exact addresses. */
#pragma once

#include "models/uppaal/lowering.h"

/* NODE_FOR, NODE_DO or NODE_ITERATE. */
const Expr *lower_loop(Lowering *lowering, const Node *node);
