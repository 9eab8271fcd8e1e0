/* A state on a path whose delays are still open. Its cells are known, and each clock is the time
 * since some stamp plus an offset, so what it asks of the clocks is a condition on time stamps. */
#pragma once

#include "trace/demand.h"
#include "trace/schedule.h"

typedef struct {
    Arena *arena;         /* of the conditions */
    const Schedule *past; /* what the path so far asks of the stamps */
    Scene *scene;
    ConcreteState *state; /* its clocks are marked with stamps, and ZERO_CLOCK with the present */
    Demand *demand;
    GString *refusal;
    bool has_given_up; /* a state had too many cases, so the conditions mean nothing */
} Moment;

/* The initial state, at stamp 0. */
Moment *moment_new(const Network *network, const int32_t *cells, const Schedule *past);
void moment_free(Moment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moment, moment_free)

/* Lets time pass until `stamp`. */
void moment_wait(Moment *moment, uint32_t stamp);

/* A bound on clocks as one on stamps. */
Difference moment_stamped(const Moment *moment, Difference bound);

/* The moves are a step now, and none blocks it. Its own new invariants are left to the caller. */
const Condition *moment_allows(Moment *moment, const Move *moves, uint32_t count);
void moment_fire(Moment *moment, const Move *moves, uint32_t count);

const Condition *moment_is_deadlock(Moment *moment);
