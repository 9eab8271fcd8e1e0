/* The automorphisms of a picture, as nauty finds them. */
#pragma once

#include "search/symmetry/permutation.h"
#include "search/symmetry/picture.h"

typedef struct {
    Permutation permutation; /* of the vertices */
    Vertex base;             /* it moves this one, and all generators of earlier bases fix it */
} Generator;

/* Gives an array of Generator, in which those of one base are together. Those up to any base make
 * the stabiliser of all later bases. If finding the whole group is too much work, or the budget is
 * spent, they make a subgroup. */
GArray *picture_automorphisms(const Picture *picture, Meter *meter);
