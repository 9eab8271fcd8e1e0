/* Nets on which the rules of reduction apply, or only just fail to. */
#pragma once

#include "tests/support/sample_net.h"

/* A small net that has grown by the rules in reverse, with a few arcs disturbed afterwards. */
Sample *sample_reducible_new(uint32_t seed, NetTraits allowed);
