/* Finds the pair of roots that synchronise closest to the error.
 *
 * The rank of a label in a factor is the least error distance of a state that it leads to. The rank
 * of a pair is the least, over the labels that they share, of the greater of the two ranks. */
#pragma once

#include "abstraction/forest.h"

typedef struct Ranking Ranking;

Ranking *ranking_new(const Forest *forest);
void ranking_free(Ranking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_free)

/* The best pair of the forest as it now is. False if no root that bears on the error shares a label
 * with one that it can be merged with. */
bool ranking_choose(Ranking *ranking, uint32_t *left, uint32_t *right);
