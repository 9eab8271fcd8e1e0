/* Finds the transitions that are in no run of some kind, by asking for a run with any of those that
 * are still under suspicion until there is none. */
#pragma once

#include "search/soundness/audit.h"

/* A run of that kind in which one of `suspects` fires or, at its end, is enabled. */
typedef Reply Witness(Audit *audit, const GArray *suspects, uint64_t allowance);

/* Given that all busy transitions are marked, adds a flaw with the others, if there are any. */
void idleness_conclude(Audit *audit, FlawKind kind, const char *method);

/* Concludes if it can with so much work. The reply has no run. */
Reply idleness_pursue(Audit *audit, FlawKind kind, Witness *witness, uint64_t allowance);
