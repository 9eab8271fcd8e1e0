/* A decomposition divides the places of a net into components, each of which has few markings. The
 * abstraction knows a component as one cell. Its value is the sum of each place's tokens times that
 * place's stride, or its greatest value if the sum is greater still.
 *
 * A choice has places that an invariant allows one token in all, like the locations of a process.
 * Their strides count from 1, so the value 0 says that the token is elsewhere. A counter has one
 * place, with the stride 1. */
#pragma once

#include "base/budget.h"
#include "models/layout.h"
#include "models/net/net.h"

enum {
    NO_COMPONENT = -1,
};

typedef struct {
    int32_t component;
    uint32_t stride;
} Membership;

typedef struct {
    const Net *net;
    Network *network;        /* with no edges: a choice is a process, and a counter is a variable */
    Layout *layout;          /* of that network */
    Membership *memberships; /* by place */
    bool is_coarse;          /* some counter stops short of its place's bound */
} Decomposition;

/* `allowed` is by place, or NULL for all. A counter tells apart at most `max_count` tokens, which
 * is at least 1 and below MAX_DOMAIN. The result never changes, and each owner frees it. */
Decomposition *decomposition_new(const Net *net, const bool *allowed, int32_t max_count,
                                 Meter *meter);
Decomposition *decomposition_share(Decomposition *decomposition);
void decomposition_free(Decomposition *decomposition);

static inline bool component_is_choice(const Decomposition *decomposition, uint32_t component)
{
    return decomposition->network->cells[component].kind == CELL_LOCATION;
}

static inline uint32_t component_value_count(const Decomposition *decomposition, uint32_t component)
{
    return (uint32_t)decomposition->network->cells[component].range.max + 1;
}

/* What a place may hold while its component has `value`. */
Interval place_tokens(const Decomposition *decomposition, uint32_t place, uint32_t value);
