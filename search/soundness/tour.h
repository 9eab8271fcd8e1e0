/* A tour is one depth-first search for the terminal components, under stubborn sets. A marked sink
 * stays marked, and a token too many never goes away, so each flaw shows in one of those. Without
 * inhibitor arcs a tour always ends: an endless path comes to cover one of its own markings. */
#pragma once

#include "search/soundness/audit.h"

#define TOUR_METHOD "terminal components"

/* Marks transitions as busy: all that are, if the reply is complete. For classical soundness it
 * adds the flaws that it meets, and once there is one it has only a few states for each transition.
 * The reply has no run. */
Reply tour_run(Audit *audit, Notion notion, uint64_t allowance);

/* Adds the flaws that show in the course of `opening`, or else the first one after it. */
void tour_after(Audit *audit, const GArray *opening, uint64_t allowance);
