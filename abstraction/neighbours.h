/* An index from labels to the factors that mention them, to find whom a factor synchronises with.
 *
 * The rank of a label in a factor is the least error distance of a state that it leads to. The rank
 * of a pair is the least, over the labels that they share, of the greater of the two ranks. */
#pragma once

#include "abstraction/factor.h"

typedef struct {
    const Factor *factor;
    uint32_t number; /* under which it was entered */
    uint32_t rank;
    double weight; /* the share of the asking factor's progress in which it has a say */
} Neighbour;

typedef struct Neighbours Neighbours;

/* Factors are entered under numbers below `capacity`. */
Neighbours *neighbours_new(const Labels *labels, uint32_t capacity);
void neighbours_free(Neighbours *neighbours);

void neighbours_enter(Neighbours *neighbours, uint32_t number, const Factor *factor);
void neighbours_leave(Neighbours *neighbours, uint32_t number);

/* An array of Neighbour, heaviest first: the others that share a step or blocker with `factor`. */
GArray *neighbours_of(Neighbours *neighbours, const Factor *factor);
