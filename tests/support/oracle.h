/* The oracle enumerates a sample breadth first on the concrete semantics, and so shares no code
 * with the engines. Time passes tick by tick, and clocks stop growing where no bound can tell. */
#pragma once

#include "tests/support/sample.h"
#include "trace/concrete_state.h"

#define ORACLE_NEVER UINT32_MAX /* the length of a path that does not exist */

typedef struct {
    ConcreteState *state;
    uint32_t depth;         /* the fewest steps from an initial state */
    uint32_t goal_distance; /* the fewest steps to the goal, or ORACLE_NEVER */
} OracleState;

typedef struct {
    /* Always true without clocks, and with them if the sample has none of FEATURES_OPEN. Otherwise
     * all that the oracle found is real, but runs between its ticks may reach more, or sooner. */
    bool is_exact;

    OracleState *states; /* every reachable one, by depth; goals are expanded too */
    uint32_t state_count;
    uint32_t shortest; /* the steps to the goal, or ORACLE_NEVER */
    bool model_faults, goal_faults;
    uint64_t transitions, deadlocks; /* only without clocks */
} Oracle;

/* NULL for the few samples that have too many states for a quick test. */
Oracle *oracle_new(const Sample *sample);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)
