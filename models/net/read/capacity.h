/* A place's capacity must hold after each firing. Inhibitor arcs say so without a new place. */
#pragma once

#include "models/net/net.h"

/* An arc of a place that has a capacity. */
typedef struct {
    uint32_t place, transition;
    int32_t capacity;
    int32_t gain; /* negative for an input */
} Load;

/* Adds arcs to a net that is not finished yet, and reorders `loads`. */
void capacities_enforce(Net *net, GArray *loads);
