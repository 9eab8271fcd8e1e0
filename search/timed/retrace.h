/* Follows the steps of one path under other rules than those that found it. */
#pragma once

#include "base/budget.h"
#include "models/path.h"
#include "models/zones/timed_rules.h"

/* True only if some run along the path ends where the goal of the rules holds. It may miss such a
 * run if the path passes through one discrete state twice. */
bool retrace_meets_goal(const TimedRules *rules, const Path *path, Budget *budget);
