/* Adds declared parts to a network, within its limits. Each function fails at `position`. */
#pragma once

#include "models/syntax/elaborate.h"

/* Adds the cells or clocks of a copy of `binding`, which has all but `first`. Cells start at 0. */
Binding *parts_add_binding(Elaborator *elaborator, Binding binding, int32_t owner,
                           Position position);

bool parts_add_process(Elaborator *elaborator, const Phrase *name, uint32_t location_count);
bool parts_add_channel(Elaborator *elaborator, const Phrase *name);

/* Adds `edge` with this condition as its guard. `ordinals` is a table from `names_new` that only
 * this function fills. */
bool parts_add_edge(Elaborator *elaborator, GHashTable *ordinals, Edge edge, const Expr *condition,
                    Position condition_position);
