/* A state with a value for every cell and clock. Time is counted in ticks, so that it is exact. */
#pragma once

#include "models/path.h"

#define MAX_TICKS_PER_UNIT (INT64_C(1) << 28)
#define MAX_CLOCK_TICKS (INT64_C(1) << 60)

typedef struct {
    int32_t *cells;
    int64_t *clocks; /* in ticks; the first is ZERO_CLOCK */
    int64_t ticks;   /* in one unit of time */
} ConcreteState;

/* A copy of `cells`, with every clock at 0. */
ConcreteState *concrete_state_new(const Network *network, const int32_t *cells, int64_t ticks);
void concrete_state_free(ConcreteState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConcreteState, concrete_state_free)

void concrete_state_assign(const Network *network, ConcreteState *to, const ConcreteState *from);

static inline const Location *location_in(const Network *network, const int32_t *cells,
                                          uint32_t process)
{
    const Process *owner = &network->processes[process];
    return &owner->locations[cells[owner->cell]];
}
