/* The searches that a heuristic guides. A state whose estimate is infinite is dropped, unless a
 * fault may still lie beyond it; then it goes last. */
#pragma once

#include "heuristics/heuristic.h"
#include "search/search.h"

typedef enum {
    ORDER_GREEDY, /* by the estimate alone */
    ORDER_ASTAR,  /* by depth plus estimate; its path is shortest if the heuristic is admissible */
} Order;

/* Also gives the least estimate of an initial state. */
Finding search_best_first(const Search *search, Order order, const Heuristic *heuristic,
                          uint32_t *initial_estimate);
