/* Depth-first search on one thread, over any space. It can shuffle, and keep to a depth limit. */
#pragma once

#include "search/search.h"

Finding traverse_depth_first(const Search *search, bool is_random);
