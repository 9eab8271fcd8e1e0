/* Which statements commute. Two do if neither writes a cell, temp or clock that the other uses. A
 * step then faults in one order exactly if it faults in the other. */
#pragma once

#include "base/budget.h"
#include "models/network.h"

typedef struct Scheduler Scheduler;

Scheduler *scheduler_new(const Network *network, Meter *meter);
void scheduler_free(Scheduler *scheduler);

/* Gives each statement the earliest round, from 0, that comes after every earlier statement that
 * it does not commute with. Any order that keeps to the rounds has the same effect. */
void scheduler_find_rounds(Scheduler *scheduler, const Expr *const *statements, uint32_t count,
                           int32_t *rounds);

/* The receivers of a broadcast move in the order of their processes. This says, by process, whether
 * its place in that order may matter. The caller frees the array. */
bool *order_sensitive_receivers(const Network *network, Meter *meter);
