/* Blind searches on one thread, over any space. */
#pragma once

#include "search/search.h"

Finding traverse_breadth_first(const Search *search);
Finding traverse_depth_first(const Search *search, bool is_random);
