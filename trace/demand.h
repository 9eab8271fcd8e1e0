/* What a candidate asks of the clocks, all in terms of their values before it fires. */
#pragma once

#include "trace/candidates.h"
#include "trace/outlook.h"

/* Groups of bounds. The first must hold as a whole, and each of the others must fail somewhere. */
typedef struct {
    GArray *bounds; /* of Difference */
    GArray *ends;   /* of uint32_t: where each group ends in `bounds` */
} Demand;

Demand *demand_new(void);
void demand_free(Demand *demand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Demand, demand_free)

/* Reads only the guards. */
void demand_read_guards(Demand *demand, const Scene *scene, const Candidate *candidate);

/* Reads the new invariants too. False if the data break them, so that no clocks would do. */
bool demand_read(Demand *demand, const Scene *scene, const Candidate *candidate);

static inline uint32_t demand_end(const Demand *demand, uint32_t group)
{
    return g_array_index(demand->ends, uint32_t, group);
}

/* Whether some delay in the outlook meets the demand. */
bool demand_is_met(const Demand *demand, const Outlook *outlook);
