/* Decides whether a clock has no supremum over the goal states, which no finite ceiling can show.
 *
 * A spare clock ticks whenever it likes, at least a period apart. In the graph of all keys, without
 * covering, a value flows from clock to clock along the steps, and grows at each tick and positive
 * offset. The graph is finite and each of its paths is feasible, so the value that reaches the goal
 * is unbounded exactly if it can flow round a cycle on which it grows. */
#pragma once

#include "search/search.h"

/* Whether the first `node_limit` nodes of the graph prove that the clock with the number `clock` is
 * unbounded. Some limit does if it is. Adds the nodes that it expands to `*explored`. */
bool growth_is_unbounded(const Search *search, const Expr *clock, int64_t period,
                         uint64_t node_limit, uint64_t *explored);
