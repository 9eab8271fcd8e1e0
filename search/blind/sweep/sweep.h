/* The exhaustive searches of a network without clocks, on any number of threads. They keep a key
 * and about one more byte for each state. */
#pragma once

#include "search/search.h"

/* Goes layer by layer, so its path is a shortest one. A NULL goal never holds. */
Census sweep_breadth_first(const Search *search);

/* Each thread goes depth first. It knows no depth limit. */
Finding sweep_depth_first(const Search *search);
