/* The factor of a single cell. */
#pragma once

#include "abstraction/factor.h"
#include "abstraction/translation.h"

/* A state for each value of a cell that has touches, from the least on. It is not settled. */
Factor *leaf_new(const Network *network, const Translation *translation, uint32_t cell);

/* One state, and no labels: a product with it changes nothing. */
Factor *unit_new(void);
