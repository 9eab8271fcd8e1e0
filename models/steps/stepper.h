/* The discrete half of the successor function: which steps the data allow in a state, and what each
 * does to it. Clock bounds are left to `models/zones/`. Nothing is allocated for each state. */
#pragma once

#include "base/budget.h"
#include "models/steps/program.h"

/* A network compiled for stepping. Threads share it; each has its own stepper. */
typedef struct Rules Rules;
typedef struct Stepper Stepper;

typedef struct {
    const Move *moves;   /* in the order in which they run */
    const Move *refused; /* of receivers and weak participants that stay out: the step is possible
                            only where the clock bounds of each of these fail */
    uint32_t move_count, refused_count;
    int64_t priority; /* 0 unless the network has priorities */
    Fault fault;      /* in a guard or channel index; firing the step reports it */
} Step;

typedef enum {
    BOUNDS_NEVER,
    BOUNDS_SOMETIMES,
    BOUNDS_ALWAYS,
} BoundsHold;

/* Says where in the current zone the clock bounds of a move hold. It is asked about the receivers
 * of broadcasts and about weak participants, so that hopeless combinations are never listed. */
typedef struct {
    BoundsHold (*ask)(void *data, Move move);
    void *data;

    /* NULL, or it rules out combinations whose parts are possible only one by one. It keeps its
     * first `kept` assumptions, adds that the move's bounds hold or fail, and says whether some of
     * the zone is left. */
    bool (*assume)(void *data, uint32_t kept, Move move, bool holds);
} ClockOracle;

typedef enum {
    FIRING_DONE,
    FIRING_BLOCKED, /* the data part of an invariant is false afterwards */
    FIRING_FAULT,   /* in a net: a place has overflowed its field */
} Firing;

Rules *rules_new(const Network *network, const Layout *layout);
void rules_free(Rules *rules);

/* Whether a firing can ever give FIRING_BLOCKED. */
bool rules_may_block(const Rules *rules);

/* Whether a compiler is making native code for `stepper_expand`, or soon will be if the run goes
 * on. */
bool rules_await_compiler(const Rules *rules);

Stepper *stepper_new(const Rules *rules);
void stepper_free(Stepper *stepper);

/* From now on a state with very many steps asks `budget` for the memory; NULL ends that. Once the
 * budget has refused, the stepper is cut short: its lists are incomplete and prove nothing. */
void stepper_watch(Stepper *stepper, Budget *budget);
bool stepper_is_cut_short(const Stepper *stepper);

/* A running count of what its calls have cost, in the units of `base/budget.h`. It is the same in
 * every tier. */
uint64_t stepper_work(const Stepper *stepper);

/* The steps whose data guards hold and that committed locations allow, in a fixed order with higher
 * priorities first; blocking by priority is the caller's job. They last until the next call. A NULL
 * `oracle` always answers BOUNDS_SOMETIMES. */
const Step *stepper_list(Stepper *stepper, const Word *state, const ClockOracle *oracle,
                         uint32_t *count);

/* States one after the other. The owner frees `words`. */
typedef struct {
    Word *words;
    size_t count, capacity;
} Successors;

/* For a network without clocks: appends the state after each step that is possible and not blocked
 * by priority, in the order of the list, which it discards. False if such a step faults, or if the
 * stepper is cut short. */
bool stepper_expand(Stepper *stepper, const Word *state, Successors *successors);

/* The calls below leave the list as it is. */

/* Writes the discrete state after `step` to `next`. */
Firing stepper_fire(Stepper *stepper, const Word *state, const Step *step, Word *next);

/* What the last firing did to clocks; the sets happen all at once. */
const ClockSet *stepper_clock_sets(const Stepper *stepper, uint32_t *count);

/* Checks the data part of every invariant, as an initial state needs. */
Firing stepper_admit(Stepper *stepper, const Word *state);

/* False in a committed or urgent location, and while a step on an urgent channel is enabled. */
bool stepper_can_delay(Stepper *stepper, const Word *state);
