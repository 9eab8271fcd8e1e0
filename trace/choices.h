/* The search for one alternative of each disjunction such that all of them fit on a timeline. */
#pragma once

#include "trace/condition.h"
#include "trace/timeline.h"

typedef struct {
    const Condition *condition; /* a CONDITION_ANY */
    uint32_t position;          /* how many of the plain bounds come before it */
} Disjunction;

/* Adds `bounds` to an empty timeline, and more that imply all of `disjunctions`. Both lists are in
 * order of time. False if that is impossible, or takes more than `backtracks`. */
bool choices_settle(Timeline *timeline, const GArray *bounds, const GArray *disjunctions,
                    uint32_t backtracks);
