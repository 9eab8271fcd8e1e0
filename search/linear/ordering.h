/* Seeks an order in which the transitions of a net can each fire a given number of times. It fires
 * greedily, and when it is stuck, starts again with those postponed that took the missing tokens.
 */
#pragma once

#include "models/net/net.h"
#include "search/linear/quota.h"

typedef struct {
    GArray *run;        /* of uint32_t: the transitions, in the order of firing */
    int32_t *marking;   /* after it */
    int64_t *remaining; /* by transition: the firings that it lacks, of which none is possible */
} Order;

void order_clear(Order *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)

/* FEASIBLE if the run is whole, and INFEASIBLE, which proves nothing, if it has given up at the
 * longest that it found. UNDECIDED if the run would not fit in memory or on the places, or the
 * quota ran out. */
Feasibility order_firings(const Net *net, const int64_t *counts, uint32_t attempts, uint64_t seed,
                          Quota *quota, Order *order);
