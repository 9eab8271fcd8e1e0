/* Blind search over any space, with the stubborn sets of `search->reductions` if it has them. Depth
 * first, it can keep to a depth limit and use several threads. On a net the caller sees to
 * widening. */
#pragma once

#include "search/search.h"
#include "search/stubborn/dependence.h"

typedef enum {
    TRAVERSE_DEPTH_FIRST,
    TRAVERSE_RANDOMLY,      /* depth first with shuffled steps, on one thread */
    TRAVERSE_BREADTH_FIRST, /* on one thread; its path is a shortest one */
} TraversalOrder;

Finding traverse(const Search *search, TraversalOrder order);

/* The same in more detail. All zero is depth first from the initial states, with no reduction. */
typedef struct {
    TraversalOrder order;
    const Dependence *dependence; /* for the search's goal, or NULL */
    const Word *origin;           /* the only initial state, or NULL; it runs on one thread */
    bool ignores_faults;          /* it is right only if there are none, but reports one it meets */
    bool needs_reduction;         /* it ends undecided once the sets turn out to prune too little */
} Itinerary;

Finding traverse_by(const Search *search, Itinerary itinerary);

/* Counts what the stubborn sets for `deadlock` leave of a state space without clocks. It widens for
 * itself. */
Census traverse_census(const Search *search);
