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

/* False if `symmetry` is NULL, or was found for another network or goal; searches then ignore it.
 * Every symmetry respects a goal that is NULL, constant or just `deadlock`. */
bool symmetry_applies(const Symmetry *symmetry, const Network *network, const Expr *goal);

/* Raises the number of each cell to the greatest among the cells that are equivalent to it. */
void symmetry_spread_maxima(const Symmetry *symmetry, int32_t *numbers);

/* At most so many states share a representative. It may be infinite. */
double symmetry_order(const Symmetry *symmetry);
