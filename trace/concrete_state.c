#include "trace/concrete_state.h"

#include <string.h>

ConcreteState *concrete_state_new(const Network *network, const int32_t *cells, int64_t ticks)
{
    ConcreteState *state = g_new(ConcreteState, 1);
    *state = (ConcreteState){g_memdup2(cells, network->cell_count * sizeof *cells),
                             g_new0(int64_t, network->clock_count), ticks};
    return state;
}

void concrete_state_free(ConcreteState *state)
{
    g_free(state->cells);
    g_free(state->clocks);
    g_free(state);
}

void concrete_state_assign(const Network *network, ConcreteState *to, const ConcreteState *from)
{
    if (network->cell_count > 0)
        memcpy(to->cells, from->cells, network->cell_count * sizeof *to->cells);
    memcpy(to->clocks, from->clocks, network->clock_count * sizeof *to->clocks);
    to->ticks = from->ticks;
}
