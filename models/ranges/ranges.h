/* Range analysis: which values can each cell ever hold, and can any step fault? */
#pragma once

#include "models/network.h"

/* Narrows the range of each cell, and sets `may_fault`. Its effort is bounded; a network that needs
 * more keeps its declared ranges. */
void network_narrow_ranges(Network *network);
