/* A goal, compiled so that it can be tested on a zone. */
#pragma once

#include "models/zones/clause.h"
#include "models/zones/federation.h"

typedef struct Formula Formula;

/* What a formula is tested on, besides the clocks. */
typedef struct {
    Machine *machine;
    const Word *state;
    const uint32_t *places; /* by clock */

    /* The part of the whole zone that is deadlocked. It is called only if that matters. */
    const Federation *(*deadlocks)(void *data);
    void *data;
} Scene;

const Formula *formula_compile(const Expr *goal, Program *program, Arena *arena);

/* False if the formula is false in this discrete state whatever the clocks are, and cannot fault.
 */
bool formula_may_hold(const Formula *formula, Machine *machine, const Word *state);

/* Keeps the part of `zones` where the formula holds. False if it faults somewhere in them. */
bool formula_filter(const Formula *formula, const Scene *scene, Federation *zones);
