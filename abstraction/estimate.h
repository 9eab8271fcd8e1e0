/* What a heuristic says about a state. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    UNREACHABLE = INT32_MAX, /* as a distance */
};

typedef struct {
    uint32_t distance; /* UNREACHABLE if no path leads to the goal */

    /* The sum of the distances in every factor that was ever built. A small factor remembers what a
     * shrunk product has forgotten, so this often falls where `distance` stays level. */
    uint32_t detail;
} Estimate;

static inline bool estimate_is_closer(Estimate estimate, Estimate other)
{
    return estimate.distance < other.distance ||
           (estimate.distance == other.distance && estimate.detail < other.detail);
}
