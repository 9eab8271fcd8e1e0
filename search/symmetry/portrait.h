/* A portrait is a picture whose automorphisms are symmetries of a network: they map initial states
 * to initial states and steps to steps, and keep the goal and the faults. */
#pragma once

#include "models/network.h"
#include "search/symmetry/picture.h"

typedef struct {
    Picture *picture;
    Vertex *edges; /* by edge; those that do the same share one */
} Portrait;

/* NULL if the budget is spent, or the graph would be too large. */
Portrait *portrait_new(const Network *network, const Expr *goal, Meter *meter);
void portrait_free(Portrait *portrait);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Portrait, portrait_free)
