/* A chain of stabilisers, laid out for choosing a representative one level at a time.
 *
 * A level has a candidate for each vertex in the orbit of its base: a renaming that brings this
 * vertex to the base. Later levels can only shuffle the points within the orbits of the base's
 * stabiliser. So candidates are judged by which values they bring into each of those orbits. */
#pragma once

#include "base/arena.h"
#include "search/symmetry/action.h"

/* The candidates are a tree. The first renames nothing; any other is its generator, and then its
 * parent. */
typedef struct {
    uint32_t parent, generator;

    /* The generators on the way up to the ancestor `landing`, all in one. Mostly that is just its
     * own, but on a ring the way is long and every generator moves everything. */
    Permutation leap;
    uint32_t landing;
} Candidate;

typedef struct {
    Candidate *candidates;
    uint32_t candidate_count;

    /* A row for each candidate: the points whose values it brings into the orbits that matter. */
    uint32_t *views;
    uint32_t view_size;
    uint32_t *orbit_ends;  /* in a view; those of clocks come last */
    uint32_t single_count; /* so many of the first orbits have one point */

    /* Each generator exchanges the view of its candidate with the one before, and does nothing
     * else. The level then stands for all permutations of the views. */
    bool is_sortable;
} Rung;

typedef struct {
    GArray *rungs;            /* of Rung: the levels, from the whole group down */
    uint32_t most_candidates; /* of any level */
    Arena *arena;             /* owns the leaps that are not generators */
    double order;             /* of the group that they reach */
} Chain;

/* It lacks some levels if they are too large, or the budget is spent. */
Chain chain_make(const GArray *generators, const Action *action, Meter *meter);
void chain_release(Chain *chain);
