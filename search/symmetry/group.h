/* The automorphisms of a picture, as nauty finds them. */
#pragma once

#include "search/symmetry/picture.h"

typedef struct {
    uint32_t point, image;
} Mapping;

/* It lists the points that it moves, in rising order. */
typedef struct {
    Mapping *mappings;
    uint32_t count;
} Permutation;

uint32_t permutation_image(Permutation permutation, uint32_t point);

/* Gives each point the number of its image. */
void permutation_pull(Permutation permutation, uint32_t *numbers);

/* Unites the set of each point with that of its image. The least point leads a set. */
void permutation_join_orbits(Permutation permutation, uint32_t *leaders);

typedef struct {
    Permutation permutation; /* of the vertices */
    Vertex base;             /* it moves this one, and all generators of earlier bases fix it */
} Generator;

/* Gives an array of Generator, in which those of one base are together. Those up to any base make
 * the stabiliser of all later bases. If finding the whole group is too much work, or the budget is
 * spent, they make a subgroup. */
GArray *picture_automorphisms(const Picture *picture, Meter *meter);
