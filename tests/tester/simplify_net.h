/* The edits by which a net is shrunk: one transition, arc or token fewer. */
#pragma once

#include "tests/tester/simplify.h"

/* Makes the edit with this number, and lowers the net and the goal again. */
Simplification sample_simplify_net(Sample *sample, uint32_t number);
