/* The extreme of a sum of tokens, found by asking the default search for ever greater values. The
 * state equation says where to stop, so most nets need not be swept. */
#pragma once

#include "models/reader.h"
#include "search/method.h"

/* Whether the network is a net, each term is a sum of its places, and the goal cannot fault. */
bool climb_applies(const Search *search, const Term *terms, uint32_t count);

/* As `search_extremes`, for the solution's finding, extremes and method. It gives up, with
 * `has_overflowed`, where a question would not fit in 32 bits. */
void search_climb(const Search *search, const Method *method, bool is_supremum, const Term *terms,
                  uint32_t count, Solution *solution);
