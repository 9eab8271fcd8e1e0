/* A reduction is a smaller network and goal that have the same answer as an original: the goal, or
 * a fault, is reachable in the one exactly if it is in the other. The shortest path to the goal is
 * no longer than in the original, so a lower bound carries over. */
#pragma once

#include "base/budget.h"
#include "models/relaxation.h"
#include "search/reduce/net_reduction.h"

typedef struct {
    const Network *original; /* outlives the reduction */
    const Network *network;  /* finished; its pool is its own */
    const Expr *goal;        /* may be a constant */
    bool keeps_lengths;      /* lifting adds no steps, so a shortest path stays one */

    /* One of these two. */
    NetReduction *net;
    Relaxation *cone;
} Reduction;

/* NULL if there is nothing to gain. `keeps` is 0, or KEEPS_LENGTHS to insist on that. Its effort is
 * linear in the network, and a budget that runs out only makes it stop sooner. It writes to nothing
 * that it is given. */
Reduction *reduction_new(const Network *network, const Expr *goal, Keeps keeps, Budget *budget);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)

/* A path of the original that ends as `path` does. On a net it is NULL if either path overflows a
 * place, or if it is long and the budget runs out. */
Path *reduction_lift(const Reduction *reduction, const Path *path, Budget *budget);
