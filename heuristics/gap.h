/* No factor holds a wide variable, so the databases know nothing of a goal on one. Its gap, which
 * is how far its value is from one that the goal allows, still tells a greedy search the way. */
#pragma once

#include "heuristics/heuristic.h"

/* Takes a heuristic, which may be NULL, and adds the gaps of the goal's wide conjuncts to its
 * estimates, or for a net the token gap. Its admissible form stays as it is. */
Heuristic *heuristic_with_gaps(Heuristic *heuristic, const HeuristicRequest *request);
