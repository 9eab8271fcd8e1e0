/* The skeleton of a network is a net that can imitate every run, and more. Each move of a step is a
 * transition of its own, and moves meet through places of their channel, so no product is formed.
 * Clocks, priorities, invariants and the contents of messages are left out. */
#pragma once

#include "base/budget.h"
#include "models/net/net.h"
#include "models/net/predicate.h"

typedef struct {
    Net *net;              /* with invariants; NULL if the budget was spent. The caller frees it. */
    const Predicate *goal; /* reachable if the network's is; it lives in the net's arena */
} Skeleton;

/* Neither the network nor the goal may fault. */
Skeleton skeleton_make(const Network *network, const Expr *goal, Budget *budget);
