/* Goes through the packed initial states of a network, whether or not their invariants hold. */
#pragma once

#include "models/layout.h"
#include "models/path.h"

typedef struct InitialStates InitialStates;

InitialStates *initial_states_new(const Network *network, const Layout *layout);
void initial_states_free(InitialStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InitialStates, initial_states_free)

/* The next state, which lasts until the next call; NULL after the last. */
const Word *initial_states_next(InitialStates *states);

/* A path with no steps yet, from a packed state. */
Path *path_from_state(const Network *network, const Layout *layout, const Word *state);
