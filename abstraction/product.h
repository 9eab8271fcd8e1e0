/* The synchronised product of two factors. */
#pragma once

#include "abstraction/reduction.h"

/* About as many arcs as the product can have, unless both parts are far from deterministic. */
uint64_t factor_product_size(const Factor *left, const Factor *right);

/* The work of building it, in arcs. */
uint64_t factor_product_cost(const Factor *left, const Factor *right);

/* Whether the product is small enough to build. */
bool factor_product_fits(const Factor *left, const Factor *right);

/* The reachable part of the product, not yet settled, which takes the groups of `reduction`; NULL
 * if the budget runs out, or it has more than `max_arcs`. `table` gets the product's state, or
 * NO_STATE, for each `left_state * right->state_count + right_state`. */
Factor *factor_product(const Factor *left, const Factor *right, Reduction *reduction,
                       int32_t *table, uint64_t max_arcs, Meter *meter);
