/* The cone of influence of a goal: the processes, variables and statements that can affect whether
 * it, or a fault, is reached. */
#pragma once

#include "base/budget.h"
#include "models/network.h"

typedef struct {
    const bool *has_cell;      /* a location stands for its process */
    const bool *has_statement; /* through the updates of all edges, each split at EXPR_SEQUENCE */

    /* By cell: the process that alone uses this variable of the cone, and always by a fixed
     * address; or else NO_PROCESS. */
    const int32_t *users;
    bool has_clocks;
} Cone;

/* The cone lives in `arena`. False if the budget runs out. */
bool influence_find(const Network *network, const Expr *goal, Cone *cone, Arena *arena,
                    Meter *meter);
