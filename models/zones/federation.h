/* A union of zones over the same clocks. It keeps its matrices when it shrinks, so that a
 * federation that is used again and again stops allocating. */
#pragma once

#include "models/zones/dbm.h"

/* It starts as `(Federation){0}`, and is emptied by setting `count` to 0. */
typedef struct {
    Dbm *zones;
    uint32_t count, capacity;
} Federation;

void federation_release(Federation *federation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Federation, federation_release)

/* One more zone, with undefined entries. Pointers to the others go stale. */
Dbm *federation_extend(Federation *federation, const Kernels *kernels);

/* The last zone takes the place of the one that goes. */
void federation_remove(Federation *federation, uint32_t index);

void federation_set(Federation *federation, const Dbm *zone);
void federation_copy(Federation *to, const Federation *from);

/* Adds a zone of another federation, unless one zone already includes it. */
void federation_add(Federation *federation, const Dbm *zone);

/* Keeps the part where all the differences hold. */
void federation_constrain(Federation *federation, const Difference *differences, uint32_t count);

/* Keeps the part where one of the differences fails. */
void federation_exclude(Federation *federation, const Difference *differences, uint32_t count);

/* Keeps the part outside another federation. */
void federation_subtract(Federation *federation, const Federation *other);

/* Moves the part of one zone where `difference` fails into a new last zone. Both parts must exist.
 */
void federation_split(Federation *federation, uint32_t index, Difference difference);
