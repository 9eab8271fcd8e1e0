/* Chooses which states of a factor to fuse. */
#pragma once

#include "abstraction/factor.h"
#include "abstraction/options.h"

/* Divides the states into at most `bound` classes, and returns their number. States that cannot
 * reach an error get NO_STATE. Only states of equal error distance share a class, which preserves
 * distances, unless there are more distances than `bound`; then the far ones are fused. What is
 * left of the bound goes to splitting classes towards a bisimulation. */
uint32_t shrink_to_bound(const Factor *factor, uint32_t bound, Refinement refinement,
                         int32_t *classes);
