/* Complete blind searches under the stubborn sets of `search->reductions`. */
#pragma once

#include "search/blind/traversal.h"

/* For running beside a search without them. It gives up, with a finding that is not decisive, where
 * no sets apply, and as soon as they turn out to prune too little. On a net the caller sees to
 * widening. */
Finding search_reduced(const Search *search);

/* The same, but it never gives up. */
Finding search_reduced_in_order(const Search *search, TraversalOrder order);

/* Counts what the sets for `deadlock` leave of a state space without clocks. It widens for itself,
 * and ends at a pump as `search_census` does. */
Census census_reduced(const Search *search);
