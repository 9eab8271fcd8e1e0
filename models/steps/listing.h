/* Combines the offers of a state into its steps. */
#pragma once

#include "models/steps/offers.h"

typedef struct Listing Listing;

Listing *listing_new(const Rules *rules, Allowance *allowance);
void listing_free(Listing *listing);

/* Steps come in the order of the offers that start them: a lone edge, a sender, or the first strong
 * participant of a vector. Priorities then sort them. They last as long as `offers` stays as it is,
 * and until the next call. */
const Step *listing_combine(Listing *listing, const Offers *offers, const ClockOracle *oracle,
                            uint32_t *count);
