/* The zones of a discrete state that has had several at once, oldest first. Their signatures lie
 * together, so that a vector scan rules most of them out of a comparison. */
#pragma once

#include "search/timed/pool.h"

typedef struct {
    uint32_t node;
    Handle key;
} Resident;

typedef struct {
    uint32_t count, capacity;
    uint64_t signatures[]; /* and after `capacity` of them, the residents */
} Crowd;

/* Returns the crowd, which may have moved; NULL starts one. Free it with `g_free`. */
Crowd *crowd_add(Crowd *crowd, uint64_t signature, Resident resident);

void crowd_remove(Crowd *crowd, uint32_t index);

static inline Resident *crowd_residents(Crowd *crowd)
{
    return (Resident *)(crowd->signatures + crowd->capacity);
}

/* The resident with this node if there is one, and otherwise some other. */
Resident crowd_find(Crowd *crowd, uint32_t node);
