/* The search for one alternative of each disjunction such that all of them fit on a timeline. */
#pragma once

#include "trace/condition.h"
#include "trace/timeline.h"

/* Adds bounds to `timeline` that imply every condition in `choices`, each of which is a
 * CONDITION_ANY. The bounds that it already holds have the label 0. False if there are no such
 * bounds, or if finding them takes more than `backtracks`. */
bool choices_settle(const GPtrArray *choices, Timeline *timeline, uint32_t backtracks);
