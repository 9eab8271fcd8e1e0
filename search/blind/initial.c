#include "search/blind/initial.h"

struct InitialStates {
    const Network *network;
    const Layout *layout;
    int32_t *cells;
    bool has_more;
    Word state[];
};

InitialStates *initial_states_new(const Network *network, const Layout *layout)
{
    InitialStates *states = g_malloc(sizeof *states + layout->word_count * sizeof(Word));
    *states = (InitialStates){network, layout, g_new(int32_t, network->cell_count), true};
    network_first_initial(network, states->cells);
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        states->has_more &= (uint32_t)states->cells[process->cell] < process->location_count;
    }
    return states;
}

void initial_states_free(InitialStates *states)
{
    g_free(states->cells);
    g_free(states);
}

const Word *initial_states_next(InitialStates *states)
{
    if (!states->has_more)
        return NULL;
    layout_pack(states->layout, states->cells, states->state);
    states->has_more = network_next_initial(states->network, states->cells);
    return states->state;
}

Path *path_from_state(const Network *network, const Layout *layout, const Word *state)
{
    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    layout_unpack(layout, state, cells);
    return path_new(network, cells);
}
