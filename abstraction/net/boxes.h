/* Covers a predicate with boxes. A box limits the values of some components, each independently. */
#pragma once

#include "abstraction/net/decomposition.h"
#include "abstraction/relation.h"
#include "models/net/predicate.h"

typedef struct {
    uint32_t component;
    Word values[MAX_DOMAIN / BITS_IN_WORD]; /* a set, never empty */
} Side;

static inline bool side_has(const Side *side, uint32_t value)
{
    return side->values[value / BITS_IN_WORD] >> value % BITS_IN_WORD & 1;
}

/* A few boxes, such that every marking which satisfies the predicate lies in one. Each is an array
 * of Side, in order of component. Tests for deadlock count as true. */
GPtrArray *boxes_cover(const Decomposition *decomposition, const Predicate *predicate,
                       Meter *meter);
