/* A pump is a run of firings that can repeat for ever and gains tokens each time: it leaves no
 * place with fewer, and no place that it fills inhibits one of its transitions. A net that can
 * reach one is unbounded. Without inhibitor arcs, every unbounded net can. */
#pragma once

#include "models/net/predicate.h"
#include "models/path.h"

/* The steps of a path from `start` up to `end`. It is no pump if `end` is 0. */
typedef struct {
    uint32_t start, end;
} Pump;

/* A path that ends in a pump, which it writes to `pump`; or NULL. The pump raises `sum`, unless
 * that is NULL. It tries `known`, unless that is NULL, and then random walks, each for about so
 * much work. */
Path *pump_find(const Network *network, const Path *known, const LinearSum *sum, uint64_t work,
                Pump *pump);

/* What each place gains in one round. The caller frees it. */
int64_t *pump_gains(const Net *net, const Path *path, Pump pump);

/* False if every place has a proved bound. */
bool net_may_pump(const Net *net);
