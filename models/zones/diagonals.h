/* The comparisons between two running clocks that a network or goal can ever depend on. Ceilings do
 * not preserve them, so zones are split along each, and only zones on the same side are compared.
 */
#pragma once

#include "models/zones/assignments.h"
#include "models/zones/bound.h"

/* Parallel cuts: left - right against `count` bounds, one unit apart, from `first` up. They part a
 * zone into slabs 0 to `count`, where slab s is within bound s and outside the one before. */
typedef struct {
    uint32_t left, right; /* left < right */
    Bound first;
    uint32_t count;
} Cut;

typedef struct {
    Cut *cuts;       /* in order of `left` */
    uint32_t *first; /* by clock, and one more: where the cuts with this `left` start */
    uint32_t count;

    /* By clock: the ceiling that decides its cuts once the other clock is set, or NO_CEILING. */
    int64_t *ceilings;

    int64_t largest;     /* no constant of a cut, or that is assigned, is greater in magnitude */
    const char *refusal; /* why the cuts are incomplete, or NULL */
} Diagonals;

Diagonals *diagonals_new(const Network *network, const Assignments *assignments, const Expr *goal,
                         Lens *lens);
void diagonals_free(Diagonals *diagonals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagonals, diagonals_free)

static inline Difference cut_difference(Cut cut, uint32_t index)
{
    return (Difference){cut.left, cut.right, cut.first + 2 * (Bound)index};
}

/* The last slab that a zone meets, if `bound` is its bound on left - right. */
static inline uint32_t cut_slab(Cut cut, Bound bound)
{
    if (bound > cut_difference(cut, cut.count - 1).bound)
        return cut.count;
    return bound <= cut.first ? 0 : (uint32_t)((bound - cut.first + 1) / 2);
}
