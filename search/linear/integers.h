/* Drives the solution of the state equation towards integers. */
#pragma once

#include "search/linear/encoding.h"

/* Demands that a sum which is a fraction in the present solution be rounded up or down. False if
 * all counts are integers. */
bool integers_branch(Encoding *encoding);
