/* The choices that shape an abstraction. */
#pragma once

#include "models/network.h"

typedef enum {
    REFINE_LOW, /* spend the bound on states near the error first */
    REFINE_HIGH,
} Refinement;

typedef enum {
    COMPOSE_AUTO,
    COMPOSE_RANK,
    COMPOSE_LINEAR,
    COMPOSE_RANDOM,
} Composition;

typedef struct {
    uint32_t bound; /* the most states in a factor, at least 1; 0 is automatic */
    Refinement refinement;
    Composition composition;
    const bool *pattern; /* by cell: whether it may take part; NULL allows all */
    uint32_t seed;
    uint32_t threads; /* that may build databases side by side; the result does not depend on it */

    /* By cell, or NULL: those that must keep their initial values. Whatever the databases say then
     * holds only of the runs that obey this, and all other states are pruned. */
    const bool *frozen;

    bool omits_shares; /* which help only A* */
} AbstractionOptions;

enum {
    DEFAULT_BOUND = 100,
    MAX_BOUND = 1000000,
};

static inline uint32_t options_bound(const AbstractionOptions *options)
{
    return options->bound ? options->bound : DEFAULT_BOUND;
}

/* Reads a comma-separated list of processes and variables into a new array for `pattern`. */
bool *pattern_read(const Network *network, const char *list, GError **error);
