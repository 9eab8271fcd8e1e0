/* The exhaustive searches of a network without clocks, on any number of threads. They keep a key
 * and about one more byte for each state. */
#pragma once

#include "models/reader.h"
#include "search/search.h"

/* These go layer by layer, so a path is a shortest one. A census ignores the goal. */
Finding sweep_breadth_first(const Search *search);
Census sweep_census(const Search *search);

/* As `search_extremes`. If it is stopped, `extremes` has the best values so far. */
Finding sweep_extremes(const Search *search, bool is_supremum, const Term *terms, uint32_t count,
                       Extreme *extremes);

/* Each thread goes depth first. It knows no depth limit. */
Finding sweep_depth_first(const Search *search);
