/* The synchronised product of two factors. */
#pragma once

#include "abstraction/factor.h"
#include "base/budget.h"

/* The reachable part of the product, with reduced labels, not yet settled; NULL if the budget runs
 * out. Neither part is enrolled. `table` gets the product's state, or NO_STATE, for each
 * `left_state * right->state_count + right_state`. */
Factor *factor_product(const Factor *left, const Factor *right, Labels *labels, int32_t *table,
                       Budget *budget);
