/* Which names a piece of text may change. A name that it cannot change needs no variable: it is
 * bound to its value, which lets constants fold. The answer goes by spelling, so it errs towards
 * "may". */
#pragma once

#include "models/uppaal/lowering.h"

/* Whether `node` or anything below it assigns to `name`, or passes it by reference. */
bool may_change(Lowering *lowering, const Node *node, const char *name);
