/* A set of edges in one state, which grows until it obeys commutativity. A step belongs to the set
 * if one of its edges does. Once the set is closed, take any run from the state, and in it the
 * first step that belongs: that step is listed in the state itself, and the run can start with it.
 *
 * Committed locations bind steps into blocks, which move to the front as a whole. A run that ends
 * inside its first such block loses the steps before it, which the goal cannot see. */
#pragma once

#include "search/stubborn/probe.h"

typedef struct Closure Closure;

/* The set is one of the state that `probe` is in, where no process may be committed. */
Closure *closure_new(Probe *probe);
void closure_free(Closure *closure);

/* Empties the set. If it `is_persistent`, each of its possible steps will be a key. */
void closure_start(Closure *closure, bool is_persistent);

void closure_add_edges(Closure *closure, List edges);

/* Afterwards, steps outside the set cannot cause the trend. */
void closure_add_causers(Closure *closure, Trend trend);

/* Afterwards, the trend makes no difference to them. */
void closure_add_fearers(Closure *closure, Trend trend);

/* Afterwards, they leave this possible step possible, unless they end in a committed location from
 * which some other step is. */
void closure_add_key(Closure *closure, const Move *moves, uint32_t count);

/* Gives up, and returns false, once `limit` listed steps are known to belong. */
bool closure_close(Closure *closure, uint32_t limit);

bool closure_contains(const Closure *closure, uint32_t edge);

/* The work since the last call, with that of its probe. */
uint64_t closure_take_work(Closure *closure);
