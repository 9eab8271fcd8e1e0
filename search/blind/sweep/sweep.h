/* The exhaustive searches of a network without clocks, on any number of threads. They keep a key
 * and about one more byte for each state. */
#pragma once

#include "search/search.h"

/* These go layer by layer, so a path is a shortest one. A census ignores the goal. */
Finding sweep_breadth_first(const Search *search);
Census sweep_census(const Search *search);

/* Each thread goes depth first. It knows no depth limit. */
Finding sweep_depth_first(const Search *search);
