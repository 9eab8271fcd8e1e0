/* Samples made of copies of one random component. In many, a flaw in the model or the goal breaks
 * some or all of the symmetry. */
#pragma once

#include "tests/support/sample_net.h"

/* Instances of a UPPAAL template that pass their ids around. Of `allowed`, it heeds FEATURE_CLOCKS
 * and FEATURE_STRICT_BOUNDS; the second also allows priorities and deadlock goals with clocks. */
Sample *sample_instances_new(uint32_t seed, Features allowed);

/* A net whose copies share places, and meet in pairs or with their neighbours on a ring. It is
 * bounded. */
Sample *sample_replicas_new(uint32_t seed, NetTraits allowed);
