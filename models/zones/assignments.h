/* Which clocks the edges of a network may set, as far as their text shows. */
#pragma once

#include "models/zones/lens.h"

/* Runs `clock` through every number that the expression `expr` may give. */
#define FOR_EACH_CLOCK(clock, expr)                                                                \
    for (uint32_t clock = (uint32_t)(expr)->range.min; (clock) <= (uint32_t)(expr)->range.max;     \
         (clock) += (expr)->stride)

/* clock = source + offset */
typedef struct {
    const Expr *clock, *source;
    Interval offset;
    bool is_sure; /* it happens, to one known clock, whenever the edge fires */
} Assignment;

typedef struct {
    Assignment *all; /* in order of edge */
    uint32_t *first; /* by edge, and one more: where its assignments start */
    uint32_t count;
    bool has_copies;
} Assignments;

Assignments *assignments_new(const Network *network, Lens *lens);
void assignments_free(Assignments *assignments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignments, assignments_free)

/* Whether the source may be a running clock. */
static inline bool assignment_copies(const Assignment *assignment)
{
    return assignment->source->range.max != ZERO_CLOCK;
}

bool assignments_surely_set(const Assignments *assignments, uint32_t edge, uint32_t clock);
