/* Looks states up in a pattern database. A lookup remembers its last state, and follows only the
 * cells that differ from it up the trees. Each thread has its own. */
#pragma once

#include "abstraction/database.h"
#include "models/layout.h"

typedef struct {
    uint32_t distance; /* UNREACHABLE if no path leads to the goal */

    /* The sum of the distances in every factor that was ever built. A small factor remembers what a
     * shrunk product has forgotten, so this often falls where `distance` stays level. */
    uint32_t detail;

} Estimate;

typedef struct Lookup Lookup;

/* No root adds more than `cap` to a finite sum. */
Lookup *lookup_new(const Database *database, const Layout *layout, Costs costs, uint32_t cap);
void lookup_free(Lookup *lookup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookup, lookup_free)

Estimate lookup_estimate(Lookup *lookup, const Word *state);
