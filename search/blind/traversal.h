/* Blind search over any space, with or without stubborn sets. Depth first, it can keep to a depth
 * limit and use several threads. On a net the caller sees to widening. */
#pragma once

#include "search/blind/lookout.h"
#include "search/stubborn/dependence.h"

typedef enum {
    TRAVERSE_DEPTH_FIRST,
    TRAVERSE_RANDOMLY,      /* depth first with shuffled steps, on one thread */
    TRAVERSE_BREADTH_FIRST, /* on one thread; its path is a shortest one */
} TraversalOrder;

/* All zero is depth first from the initial states, with no reduction. */
typedef struct {
    TraversalOrder order;
    const Word *origin;           /* the only initial state, or NULL; it runs on one thread */
    const Dependence *dependence; /* or NULL; the sets are up-sets of its goal */
    bool ignores_faults;          /* the sets may hide faults */
    bool needs_reduction;         /* it ends undecided once they turn out to prune too little */
    Lookout *lookout;             /* or NULL; only breadth first, and it ends undecided at a pump */
} Itinerary;

/* The counts besides the finding hold only breadth first, without clocks. */
Census traverse(const Search *search, Itinerary itinerary);
