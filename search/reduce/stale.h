/* A variable that only one process uses is stale in a location if every way on from there writes it
 * before reading it. States that differ only in stale values have the same future, so an edge may
 * put such a variable back to its initial value. */
#pragma once

#include "base/budget.h"
#include "base/lists.h"
#include "models/network.h"

/* By edge, the cells to put back after its update. NULL if there is little to gain, or if the
 * budget runs out. `users` gives by cell the only process that reads or writes it, and always by a
 * fixed address; or else NO_PROCESS. */
const List *stale_cells(const Network *network, const int32_t *users, Arena *arena, Meter *meter);
