/* How the methods of the default search share the cores. */
#pragma once

#include "search/portfolio/runner.h"

typedef struct {
    uint32_t of[ROLE_COUNT]; /* 0 for a role that takes no part */
} Weights;

typedef enum {
    PHASE_DECIDING,
    PHASE_IMPROVING,
} Phase;

/* For the roles that the search's reductions allow. Most need zones on a timed network. */
Weights weights_for(const Search *search, Phase phase, bool has_zones);
