/* How automorphisms act on states and steps: as permutations of points. A point of the state holds
 * an integer. It is a clock, a cell, or, where values are renamed too, the fact that a cell has one
 * value. Only what some generator moves has a point. */
#pragma once

#include "search/symmetry/group.h"
#include "search/symmetry/portrait.h"

typedef struct {
    uint32_t cell;
    int32_t value;
} Fact;

/* The points of the state are the cells, then the facts, then the clocks. */
typedef struct {
    uint32_t *cells;
    Fact *facts;
    uint32_t *clocks;
    uint32_t cell_count, fact_count, clock_count;

    /* By generator */
    Permutation *on_points;
    Permutation *on_edges; /* of the edges that do the same, it moves the first */
    uint32_t generator_count;

    /* By edge */
    uint32_t *first_twins; /* the first that does the same */
    GArray **advancers;    /* of uint32_t, or NULL: the generators that map it to an earlier one */
    uint32_t edge_count;
} Action;

/* NULL if the budget is spent, or there would be too many points. */
Action *action_new(const Portrait *portrait, const GArray *generators, const Network *network,
                   Meter *meter);
void action_free(Action *action);

static inline uint32_t action_first_clock(const Action *action)
{
    return action->cell_count + action->fact_count;
}

static inline uint32_t action_point_count(const Action *action)
{
    return action_first_clock(action) + action->clock_count;
}
