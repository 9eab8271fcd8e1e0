/* The searches that a heuristic guides. A state whose estimate is infinite is dropped, unless a
 * fault may still lie beyond it; then it goes last. */
#pragma once

#include "heuristics/heuristic.h"
#include "search/frontier.h"
#include "search/search.h"

typedef struct {
    Order order; /* the path of A* is shortest if the heuristic is admissible */
    const Heuristic *heuristic;

    /* Only paths to the goal that are shorter than this are wanted; 0 is no bound. If the bound
     * hides a state and no path is left, the finding has it as its lower bound and is not complete.
     * Only an admissible heuristic helps to prune. */
    uint32_t length_bound;

    bool is_reduced; /* by stubborn sets, where they are sound */

    /* If there is one, a search on one thread calls this every few states. It gives NULL, or a
     * heuristic that replaces the present one, which is in use until the next call. */
    const Heuristic *(*review)(void *data);
    void *review_data;
} Guidance;

/* Even if it is stopped, the finding has the lower bound that the search has proved. */
Finding search_best_first(const Search *search, const Guidance *guidance);
