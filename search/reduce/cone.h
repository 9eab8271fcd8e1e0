/* Cuts a network down to the cone of influence of a goal, and clears its stale variables. That
 * keeps the goal, the faults, and the lengths of the shortest paths to them. */
#pragma once

#include "base/budget.h"
#include "models/relaxation.h"

/* The result is a relaxation that allows nothing new. Cells keep their numbers, but those outside
 * the cone never change. NULL if there is nothing to gain. */
Relaxation *cone_cut(const Network *network, const Expr *goal, Budget *budget);

/* The same path, with its delays, in the original. */
Path *cone_lift(const Relaxation *cut, const Path *path);
