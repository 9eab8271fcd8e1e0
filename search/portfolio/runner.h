/* A runner is one method of the default search. Each has a solution of its own, and what they share
 * is in their Paddock. */
#pragma once

#include "search/guided.h"
#include "search/portfolio/passengers.h"
#include "search/reduce/reduction.h"

typedef enum {
    ROLE_EXHAUSTIVE,
    ROLE_WALK,
    ROLE_REDUCTION, /* decides nothing, but may leave a smaller model */
    ROLE_EQUATION,
    ROLE_STUBBORN,
    ROLE_SYMMETRY,   /* decides nothing, but may leave a group, with which the sweep starts again */
    ROLE_GROUNDWORK, /* of the databases, which the next two need */
    ROLE_CONFINED,
    ROLE_GREEDY,
    ROLE_COUNTING, /* from here on, they start from the best path at the time when they enter */
    ROLE_PROOF,
    ROLE_SHORTEN,
    ROLE_COUNT,
    FIRST_IMPROVING_ROLE = ROLE_COUNTING,
} Role;

typedef struct {
    const Method *method;
    Passengers passengers;
    Guide *guide;
    Reduction *reduction; /* or NULL */
    Symmetry *symmetry;   /* or NULL */
    _Atomic uint64_t forecast;
} Paddock;

typedef struct {
    Role role;
    Paddock *paddock;
    Search search;
    Solution solution;
} Runner;

/* The body of a task, whose data is a Runner. */
void runner_run(void *data, Budget *budget);

/* Whether it needs far more bytes a state than the sweep, and so should give way to that. */
bool role_is_bulky(Role role);
