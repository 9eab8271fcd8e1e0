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

/* Depth first on one thread, as if `state` were the only initial one. `dependence` may be NULL. */
Finding traverse_from(const Search *search, const Dependence *dependence, const Word *state);

/* Counts what the stubborn sets for `deadlock` leave of a state space without clocks. */
Census traverse_census(const Search *search);

/* A complete search under stubborn sets, for running beside one without them. It gives up, with a
 * finding that is not decisive, as soon as they turn out to prune too little. */
Finding search_reduced(const Search *search);
