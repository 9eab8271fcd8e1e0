/* The extreme of a sum of tokens, found by asking the default search for ever greater values. The
 * state equation says where to stop, so most nets need not be swept. */
#pragma once

#include "models/reader.h"
#include "search/method.h"

/* Whether the network is a net, and each term is a sum of its places. */
bool climb_applies(const Network *network, const Term *terms, uint32_t count);

/* As `search_extremes`, for the solution's finding, extremes and method. */
void search_climb(const Search *search, const Method *method, bool is_supremum, const Term *terms,
                  uint32_t count, Solution *solution);
