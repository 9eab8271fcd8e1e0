/* The default search. A small model is searched breadth first, at once. Otherwise a guided search
 * looks for the goal and, given threads, races an exhaustive one that proves there is none sooner.
 */
#pragma once

#include "search/solve.h"

void search_portfolio(const Search *search, const Method *method, Solution *solution);
