/* The searches that a heuristic guides. A state whose estimate is infinite is dropped, unless a
 * fault may still lie beyond it; then it goes last. */
#pragma once

#include "heuristics/heuristic.h"
#include "search/frontier.h"
#include "search/search.h"

typedef struct {
    Order order; /* the path of A* is shortest if the heuristic is admissible */
    const Heuristic *heuristic;
    uint64_t state_limit; /* the search gives up once it has stored so many; 0 is no limit */
} Guidance;

Finding search_best_first(const Search *search, const Guidance *guidance);
