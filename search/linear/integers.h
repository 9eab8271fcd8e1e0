/* Drives the solution of the state equation towards integers. */
#pragma once

#include "search/linear/encoding.h"

/* Demands that a sum which is a fraction in the present solution be rounded up or down. False if
 * all counts are integers. `round` is the number of earlier calls for this question. */
bool integers_branch(Encoding *encoding, uint64_t round);
