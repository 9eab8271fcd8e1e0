/* Indices of a network, which spare the check of one step a look at every process and edge. */
#pragma once

#include "models/network.h"

/* Every list holds uint32_t in ascending order. */
typedef struct {
    GArray *constrained;     /* processes with an invariant somewhere */
    GArray *hurried;         /* processes with an urgent or committed location */
    GArray *urgent_senders;  /* edges that may send on an urgent channel */
    GArray *roaming;         /* receiving edges whose channel is not a constant */
    GHashTable *listeners;   /* from a channel to the other receiving edges */
    GHashTable *memberships; /* from a process to its vectors */
    GArray *nothing;
} Catalog;

Catalog *catalog_new(const Network *network);
void catalog_free(Catalog *catalog);

const GArray *catalog_listeners(const Catalog *catalog, uint32_t channel);
const GArray *catalog_vectors(const Catalog *catalog, uint32_t process);

static inline bool guard_constrains(const Guard *invariant)
{
    return !expr_is_constant(invariant->data) || invariant->data->range.min == 0 ||
           invariant->bound_count > 0 || invariant->rate_count > 0;
}
