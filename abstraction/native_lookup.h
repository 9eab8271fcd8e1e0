/* Look-ups as machine code. A small forest is quicker to read whole, with every address and width a
 * constant, than to follow what has changed. The results are those of `lookup_estimate`. */
#pragma once

#include "abstraction/lookup.h"

enum {
    MAX_NATIVE_PARTS = 600, /* trees and addends */
};

typedef Estimate NativeLookup(const Word *state);

/* C that defines `lookups`, an array with a NativeLookup for each database. It holds the addresses
 * of their tables, so it serves only this process. NULL if they are too large to gain. */
GString *native_lookups_write(const GPtrArray *databases, const Layout *layout, Costs costs,
                              uint32_t cap);
