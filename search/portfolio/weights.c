#include "search/portfolio/weights.h"

/* Automata that have no error must nearly always be swept. */
static const Weights automata_weights = {{
    [ROLE_EXHAUSTIVE] = 170,
    [ROLE_WALK] = 10,
    [ROLE_REDUCTION] = 60,
    [ROLE_EQUATION] = 5,
    [ROLE_STUBBORN] = 10,
    [ROLE_SYMMETRY] = 20,
    [ROLE_GROUNDWORK] = 10,
    [ROLE_CONFINED] = 10,
    [ROLE_GREEDY] = 10,
}};

/* The structure of a net settles far more than its sweep does. */
static const Weights net_weights = {{
    [ROLE_EXHAUSTIVE] = 40,
    [ROLE_WALK] = 40,
    [ROLE_REDUCTION] = 100,
    [ROLE_EQUATION] = 50,
    [ROLE_STUBBORN] = 30,
    [ROLE_SYMMETRY] = 15,
    [ROLE_GREEDY] = 25,
}};

/* The others may yet find a shorter path, a lower bound, or databases for shortening. */
static const Weights improving_weights = {{
    [ROLE_EXHAUSTIVE] = 50,
    [ROLE_GROUNDWORK] = 50,
    [ROLE_CONFINED] = 50,
    [ROLE_GREEDY] = 50,
    [ROLE_COUNTING] = 100,
    [ROLE_PROOF] = 50,
    [ROLE_SHORTEN] = 100,
}};

static const Weights improving_net_weights = {{
    [ROLE_EXHAUSTIVE] = 25,
    [ROLE_COUNTING] = 100,
    [ROLE_SHORTEN] = 200,
}};

static bool may_enter(const Search *search, Role role, bool has_zones)
{
    switch (role) {
    case ROLE_EXHAUSTIVE:
    case ROLE_WALK:
        return true;
    case ROLE_REDUCTION:
    case ROLE_EQUATION:
    case ROLE_COUNTING:
        return search->reductions & REDUCE_STRUCTURE;
    case ROLE_STUBBORN:
        return search->reductions & REDUCE_STUBBORN && has_zones;
    case ROLE_SYMMETRY:
        return search->reductions & REDUCE_SYMMETRY && has_zones;
    default:
        return role >= FIRST_IMPROVING_ROLE || has_zones;
    }
}

Weights weights_for(const Search *search, Phase phase, bool has_zones)
{
    static const Weights *const tables[][2] = {
        [PHASE_DECIDING] = {&automata_weights, &net_weights},
        [PHASE_IMPROVING] = {&improving_weights, &improving_net_weights},
    };
    Weights weights = *tables[phase][search->network->net != NULL];
    for (Role role = 0; role < ROLE_COUNT; role++)
        weights.of[role] *= may_enter(search, role, has_zones);
    return weights;
}
