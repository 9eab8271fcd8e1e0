/* The state equation as a method of search. */
#pragma once

#include "search/search.h"

/* Proves that the goal is unreachable, or on a net finds a path to it, which may not fit the
 * search's layout. It may give up before the budget is spent, and does so at once if a fault is
 * possible. */
Finding search_state_equation(const Search *search);

/* On a net, raises the finding's lower bound, and may shorten its path, within `effort`. The path
 * leads to the goal. */
void search_state_equation_improve(const Search *search, Finding *finding, uint64_t effort);
