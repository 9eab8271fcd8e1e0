/* A tour is one depth-first search for the terminal components, under stubborn sets. A marked sink
 * stays marked, and a token too many never goes away, so each flaw shows in one of those. Without
 * inhibitor arcs a tour always ends: an endless path comes to cover one of its own markings. */
#pragma once

#include "search/soundness/audit.h"

#define TOUR_METHOD "terminal components"

/* Marks transitions as busy: all that are, if the reply is complete. For classical soundness it
 * adds the flaws that it meets, and after the first goes on only for a while. It starts at the end
 * of `opening`, unless that is NULL. The reply has no run. */
Reply tour_run(Audit *audit, Notion notion, const GArray *opening, uint64_t allowance);
