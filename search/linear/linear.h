/* The state equation as a method of search. */
#pragma once

#include "search/search.h"

/* Proves that the goal is unreachable, or finds a path to it, with a lower bound if that is cheap.
 * It may give up before the budget is spent. */
Finding search_state_equation(const Search *search);

/* Raises the finding's lower bound, and may shorten its path, within `effort`. The path leads to
 * the goal. */
void search_state_equation_improve(const Search *search, Finding *finding, uint64_t effort);
