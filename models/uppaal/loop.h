/* Lowers the loops of functions. One that counts through a few constants is unrolled, which gives
 * exact addresses and shows that it ends. */
#pragma once

#include "models/uppaal/lowering.h"

/* NODE_FOR, NODE_DO or NODE_ITERATE. */
const Expr *lower_loop(Lowering *lowering, const Node *node);
