/* Compares the candidates of a level by what they would bring into its orbits. No result depends on
 * the names in the state, except which of equals is first. Each call adds its work to `*work`. */
#pragma once

#include "search/symmetry/chain.h"
#include "search/symmetry/sheet.h"

typedef struct {
    uint32_t candidate;
    int64_t summary;
} Contender;

/* Leaves the best candidates in `contenders`, in order, and counts them. It needs room for all. */
uint32_t rank_best(const Rung *rung, const Content *contents, Contender *contenders,
                   uint64_t *work);

/* A strict weak order, for sorting. */
bool rank_is_before(const Rung *rung, const Content *contents, uint32_t candidate, uint32_t rival,
                    uint64_t *work);
