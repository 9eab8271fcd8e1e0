/* The places where the value of a clock matters directly: guards, invariants, the goal, and copies
 * to other clocks. `ceilings.h` carries these needs back to the states that lead there. */
#pragma once

#include "models/zones/control.h"
#include "models/zones/diagonals.h"
#include "models/zones/kernels.h"

/* What a search asks about states, and so what their abstraction must preserve. */
typedef struct {
    const Expr *goal; /* a formula, or NULL */

    /* The abstraction neither adds deadlocks nor hides them. That costs many more zones. */
    bool keeps_deadlocks;

    /* Ceilings wherever the goal may hold. The clock `network->clock_count` is a spare one, which
     * no step touches, and its ceilings hold everywhere. */
    const Ceiling *ceilings;
    uint32_t ceiling_count;
} Observation;

/* Whether states must be told apart by what they cannot do, as well as by what they can. */
static inline bool observation_is_exact(const Network *network, const Observation *observation)
{
    return network->has_priorities || observation->keeps_deadlocks;
}

/* Enough to test `goal` exactly. */
static inline Observation observation_of_goal(const Expr *goal)
{
    return (Observation){goal, .keeps_deadlocks = goal->flags & EXPR_TESTS_DEADLOCK};
}

/* At `point`, the clock is compared with `value`. */
typedef struct {
    uint32_t clock, point;
    bool is_upper;
    int64_t value;
} Need;

typedef struct {
    GArray **by_process; /* of Need */
    Ceiling *everywhere; /* by clock, and the spare one */
    uint32_t process_count;
} Needs;

/* What the needs are found from. */
typedef struct {
    const Network *network;
    const Observation *observation;
    const Assignments *assignments;
    const Diagonals *diagonals;
    const Control *controls;
    Lens *lens;
} NeedSources;

Needs *needs_new(const NeedSources *sources);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

/* Raises one side of the ceiling to the need, and says whether it was lower. */
static inline bool need_raise(const Need *need, Ceiling *ceiling)
{
    int64_t *side = need->is_upper ? &ceiling->upper : &ceiling->lower;
    bool rises = need->value > *side;
    *side = MAX(*side, need->value);
    return rises;
}
