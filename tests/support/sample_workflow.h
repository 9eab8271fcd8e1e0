/* Samples that are workflow nets, or nearly: sound ones by refinement, and mutants of those. */
#pragma once

#include "tests/support/sample_net.h"

/* Of the traits, NET_WEIGHTS and NET_INHIBITORS allow those arcs. Without NET_READ_ARCS, mutations
 * keep the net free-choice. Any sample may be unbounded. */
Sample *sample_workflow_new(uint32_t seed, NetTraits allowed);
