/* Answers a goal on a structural reduction of its network. */
#pragma once

#include "search/method.h"
#include "search/reduce/reduction.h"

/* NULL if the search may not reduce, if the method names parts of the network, or if there is
 * nothing to gain. */
Reduction *structural_reduction(const Search *search, const Method *method, Keeps keeps);

/* The same search on the reduction. The caller closes it. */
Search structural_open(const Search *search, const Reduction *reduction);

/* Takes what was found on the reduction, and adds it to `solution` in terms of the original. False
 * if the caller should search the original after all: fused transitions can pile up too many
 * tokens, or stand for too long a run, where other runs do not. */
bool structural_absorb(const Reduction *reduction, Solution found, Budget *budget,
                       Solution *solution);
