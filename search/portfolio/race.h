/* A race is the methods of the default search at work on one goal, each in a task of one rota. What
 * a runner has learned goes into the solution when it retires. */
#pragma once

#include "search/portfolio/rota.h"
#include "search/portfolio/weights.h"

typedef struct Race Race;

/* All of the arguments outlive it. The first runner to decide the goal names the method. */
Race *race_new(const Search *search, const Method *method, Passengers passengers,
               Solution *solution);

/* Retires those that are left. */
void race_free(Race *race);

/* The weights by role, for those in the race and those to come. A role with none retires, and the
 * others start level. */
void race_weigh(Race *race, Weights weights);

/* A role that has no weight stays out. */
void race_enter(Race *race, Role role);
void race_retire(Race *race, Role role);
bool race_has(const Race *race, Role role);

/* NULL until ROLE_REDUCTION has left one. It lasts as the race does. */
const Reduction *race_reduction(const Race *race);

/* Runs until a runner ends, and retires it. ROLE_COUNT once none is left or `work` is done. */
Role race_run(Race *race, uint64_t work);
