/* The rules of `models/network.h` on concrete values, in the plainest form that is fast enough for
 * replay. It shares only the evaluator with the engines, so it is a second opinion on them. */
#pragma once

#include "trace/concrete_state.h"

/* Scratch space and indices for one network. It is not for sharing between threads. */
typedef struct Semantics Semantics;

typedef enum {
    ATTEMPT_DONE,
    ATTEMPT_REFUSED, /* see `semantics_refusal` */
    ATTEMPT_FAULT,   /* see `semantics_fault` */
} Attempt;

/* Read the queries first: the pool must not grow while this lives. */
Semantics *semantics_new(const Network *network);
void semantics_free(Semantics *semantics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Semantics, semantics_free)

/* Why the last attempt was refused, in words, and how it faulted. */
const char *semantics_refusal(const Semantics *semantics);
Fault semantics_fault(const Semantics *semantics);

/* Checks every invariant, as an initial state needs. */
Attempt semantics_admit(Semantics *semantics, const ConcreteState *state);

/* The steps that are possible now, faulting ones included, as the steps of a new path: read them
 * with `path_length` and `path_step`. */
Path *semantics_list(Semantics *semantics, const ConcreteState *state);

/* Checks that the moves are a possible step, and fires it. `state` changes only if that is done. */
Attempt semantics_fire(Semantics *semantics, ConcreteState *state, const Move *moves,
                       uint32_t count);

/* Lets `ticks` pass. If that is refused, `state` is unchanged. No delay at all is always done. */
Attempt semantics_delay(Semantics *semantics, ConcreteState *state, int64_t ticks);

/* Exact in dense time, however coarse the ticks of `state` are. */
bool semantics_is_deadlock(Semantics *semantics, const ConcreteState *state);

/* Done if `formula` holds, refused if it does not. */
Attempt semantics_test(Semantics *semantics, const ConcreteState *state, const Expr *formula);
