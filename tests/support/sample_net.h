/* Samples that are place/transition nets. The same seed and traits give the same one. */
#pragma once

#include "models/net/net.h"
#include "tests/support/sample.h"

typedef enum {
    NET_WEIGHTS = 1 << 0,
    NET_INHIBITORS = 1 << 1,
    NET_READ_ARCS = 1 << 2,
    NET_GROWTH = 1 << 3, /* transitions may give more than they take, so it may be unbounded */
    NET_DEADLOCK_GOALS = 1 << 4,
    NET_TRAITS_ALL = (1 << 5) - 1,
    NET_TRAITS_BOUNDED = NET_TRAITS_ALL & ~NET_GROWTH,
} NetTrait;

typedef uint32_t NetTraits;

/* A few state machines that synchronise and share resources, with a random part of `allowed`. */
Sample *sample_net_new(uint32_t seed, NetTraits allowed);

/* Takes over a finished net of the caller's own making, and draws a goal for it. */
Sample *sample_of_net(uint32_t seed, NetTraits allowed, Net *net);
