/* What stubborn sets know of a network before the search. Two steps commute if their footprints say
 * so, unless both are entangled. An edge is entangled if it bears on, or depends on, something that
 * no footprint names: the passing of time, the invariants, or who stays out of a broadcast or
 * vector. It is immutable, so threads share it. */
#pragma once

#include "search/search.h"
#include "search/stubborn/footprints.h"
#include "search/stubborn/wiring.h"

typedef struct {
    Trend departure; /* of its process from a location */
    int32_t source;
    bool is_solitary; /* it has no partners */
    bool is_entangled;
    bool is_visible; /* it may change the truth of the goal, deadlocks aside */
    bool may_fault;
} EdgeFacts;

typedef struct {
    const Network *network;
    const Expr *goal;
    Wiring *wiring; /* its arena owns the rest */
    Footprints footprints;
    const EdgeFacts *edges;
    List entangled, visible, faulting; /* edges */
    List trapping;                     /* edges into committed locations that may have no way out */
    List committing;                   /* the processes that have committed locations */
    const bool *is_goal_cell;
    const bool *is_watched; /* by cell: changing it may entangle an edge */
    bool may_block;         /* the data part of an invariant may rule out a step */
} Dependence;

/* NULL under priorities, for deadlocks with clocks, and where `wiring_new` is. */
Dependence *dependence_new(const Network *network, const Expr *goal, Budget *budget);

/* The same, and NULL unless the search has stubborn sets among its reductions. */
Dependence *dependence_for(const Search *search, const Expr *goal);

void dependence_free(Dependence *dependence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dependence, dependence_free)

/* False with clocks or committed locations, where a step can hold up all others. */
static inline bool dependence_allows_keys(const Dependence *dependence)
{
    return !network_is_timed(dependence->network) && dependence->committing.count == 0;
}
