/* The loop that every sweep spends its time in: decode, expand, encode, insert and log, each for a
 * whole batch so that the cache misses overlap. */
#pragma once

#include "search/blind/sweep/crew.h"

enum {
    MAX_PARENTS = 256,
};

/* A worker is equipped by its own thread, so that its memory lies apart from the others'. */
void worker_equip(Worker *worker);
void worker_clear(Worker *worker);

void worker_add_initial_states(Worker *worker);

/* Expands up to MAX_PARENTS states with consecutive serials. It may attend meetings. */
void worker_expand(Worker *worker, const uint64_t *keys, uint32_t count, uint64_t first_serial);
