/* Adds declared parts to a network, within its limits. Each function fails at `position`. */
#pragma once

#include "models/syntax/lower.h"

/* Adds the cells or clocks of a copy of `symbol`, which has all but `first`. Cells start at 0. */
Symbol *parts_add_symbol(Lowering *lowering, Symbol symbol, int32_t owner, Position position);

bool parts_add_process(Lowering *lowering, const Node *name, uint32_t location_count);
bool parts_add_channel(Lowering *lowering, const Node *name);

/* Adds `edge` with this condition as its guard. `ordinals` is a table from `names_new` that only
 * this function fills. */
bool parts_add_edge(Lowering *lowering, GHashTable *ordinals, Edge edge, const Expr *condition,
                    Position condition_position);
