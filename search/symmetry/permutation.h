/* Permutations that move few of their points. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t point, image;
} Mapping;

/* It lists the points that it moves, in rising order. */
typedef struct {
    Mapping *mappings;
    uint32_t count;
} Permutation;

/* Takes over an array of Mapping. The caller frees `mappings` with `g_free`. */
Permutation permutation_take(GArray *mappings);

uint32_t permutation_image(Permutation permutation, uint32_t point);

/* Gives each point the number of its image. */
void permutation_pull(Permutation permutation, uint32_t *numbers);

/* Unites the set of each point with that of its image. The least point leads a set. */
void permutation_join_orbits(Permutation permutation, uint32_t *leaders);
