/* Builds the heuristic that a method names, and searches with it. */
#pragma once

#include "search/best_first.h"
#include "search/solve.h"

/* Sets the solution's finding, method and initial estimate. `state_limit` is as in Guidance. */
void search_guided(const Search *search, Order order, const Method *method, uint64_t state_limit,
                   Solution *solution);
