/* A strand is a part of an action that shares no cell or temp with the rest, so that it can be
 * split on its own: `x++, y++` then costs the sum of the two ranges, not their product. */
#pragma once

#include "abstraction/action.h"

typedef struct Strander Strander;

/* Reading a cell that is not in `kept` ties nothing together, unless the action writes it too. */
Strander *strander_new(const Network *network, const bool *kept);
void strander_free(Strander *strander);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strander, strander_free)

/* An array of Action, with no choices of their own. It lasts until the next call. */
const GArray *strander_divide(Strander *strander, const Action *action);
