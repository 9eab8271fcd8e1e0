/* Random walks over concrete states. They store no states and no zones, so they serve any network,
 * stopwatches included, but they never prove that there is no path. */
#pragma once

#include "heuristics/heuristic.h"
#include "search/search.h"

/* Walks until it has a path to the goal or a fault, or the budget is spent. `guide` may be NULL.
 * The path is no longer than the depth limit if there is one, and with clocks it has its delays. */
Finding search_walks(const Search *search, const Heuristic *guide);
