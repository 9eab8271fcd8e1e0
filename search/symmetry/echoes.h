/* A symmetry that maps a state to itself maps each of its steps to one with an equivalent outcome.
 * A step that a generator so maps to earlier edges is an echo. A search that takes all other steps
 * need not take the echoes; one that takes only a stubborn set must. */
#pragma once

#include "models/zones/dbm.h"
#include "search/search.h"

/* For one thread. */
typedef struct Echoes Echoes;

/* NULL unless the symmetry of the search applies to it. */
Echoes *echoes_new(const Search *search);
void echoes_free(Echoes *echoes);

/* Makes this the state at hand, and says whether it can have echoes. With clocks, `places` says
 * where each is in `zone`. */
bool echoes_enter(Echoes *echoes, const Word *state, const Dbm *zone, const uint32_t *places);

bool echoes_include(Echoes *echoes, const Step *step);

/* A running count of what its calls have cost. */
uint64_t echoes_work(const Echoes *echoes);
