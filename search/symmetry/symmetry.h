/* The symmetries of a network that respect a goal. A search that is given them in `Search.symmetry`
 * stores a representative in place of each state, and gives its path in the original names.
 * Equivalent states are equally far from the goal, so shortest paths, lower bounds and estimates
 * all stand. */
#pragma once

#include "search/search.h"

/* NULL if it finds none, or the budget is spent. It counts its work. */
Symmetry *symmetry_find(const Search *search);
void symmetry_free(Symmetry *symmetry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symmetry, symmetry_free)

/* Raises the number of each cell to the greatest among the cells that are equivalent to it. It
 * does nothing if the symmetry is of another network. */
void symmetry_spread_maxima(const Symmetry *symmetry, const Network *network, int32_t *numbers);

/* At most so many states share a representative. It may be infinite. */
double symmetry_order(const Symmetry *symmetry);
