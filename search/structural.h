/* Answers a goal on a structural reduction of its network. */
#pragma once

#include "search/method.h"
#include "search/reduce/reduction.h"

typedef void Solving(const Search *search, const Method *method, Solution *solution);

/* NULL if the search may not reduce, if the method names parts of the network, or if there is
 * nothing to gain. */
Reduction *structural_reduction(const Search *search, const Method *method, Keeps keeps);

/* Adds to `solution` what `solve` finds on the reduction, in terms of the original. */
void structural_solve(const Search *search, const Reduction *reduction, Solving *solve,
                      const Method *method, Solution *solution);
