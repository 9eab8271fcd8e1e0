/* Searches that know about zones. */
#pragma once

#include "models/reader.h"
#include "search/search.h"

/* Why zones cannot answer for this network and goal, or NULL if they can. */
const char *timed_refusal(const Network *network, const Expr *goal);

/* `search_breadth_first`, `search_exhaustively` and `search_census` for networks with clocks. */
Finding timed_breadth_first(const Search *search);
Finding timed_sweep(const Search *search);

/* `deadlocks` is 0 exactly if there is none, and otherwise counts the zones that may cover one. */
Census timed_census(const Search *search);

/* The extreme of each term over the states where `search->goal` holds, on any network. A path in
 * the finding leads to a fault. */
Finding search_extremes(const Search *search, bool is_supremum, const Term *terms, uint32_t count,
                        Extreme *extremes);
