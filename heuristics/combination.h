/* Two heuristics as one. Greedy search adds their estimates, and A* takes the greater of those that
 * are admissible. */
#pragma once

#include "heuristics/heuristic.h"

/* Takes both. The first has an admissible form. */
Heuristic *combination_new(Heuristic *first, Heuristic *second);
