/* What the heuristics that are tables have in common. */
#pragma once

#include "abstraction/collection.h"
#include "heuristics/heuristic.h"

/* Looks states up in a collection of databases, which it takes; NULL if that is. The admissible
 * form gives their tally, and the other the sum of those that are not shares. No root counts more
 * than `cap`. */
Heuristic *tabled_heuristic_new(const HeuristicRequest *request, GPtrArray *databases,
                                uint32_t cap);
