/* The searches that use no estimate, on any network. */
#pragma once

#include "search/search.h"

/* Its path is a shortest one. */
Finding search_breadth_first(const Search *search);

/* `is_random` shuffles the steps of each state. */
Finding search_depth_first(const Search *search, bool is_random);

/* Visits every state in whatever order is fastest; its path need not be short. */
Finding search_exhaustively(const Search *search);

/* Counts the state space, and ignores `search->goal`. */
Census search_census(const Search *search);
