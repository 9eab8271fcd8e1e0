/* The cone of influence of a goal: the processes and statements that can affect whether it, or a
 * fault, is reached. Cutting off the rest keeps both, and the lengths of the shortest paths. */
#pragma once

#include "base/budget.h"
#include "models/relaxation.h"

/* The network without what lies outside the cone, as a relaxation that allows nothing new. Cells
 * keep their numbers, but those outside never change. NULL if states would be no smaller. */
Relaxation *cone_cut(const Network *network, const Expr *goal, Budget *budget);

/* The same path, with its delays, in the original. */
Path *cone_lift(const Relaxation *cone, const Path *path);
