/* Works backwards from an atom that fails. The transitions that would help it lack some tokens,
 * those that give such tokens lack others, and so on, until one is enabled. The chain from there to
 * the atom is an *errand*. */
#pragma once

#include "search/walk/tokens/board.h"

typedef struct Errands Errands;

/* It lives in the board's arena. */
Errands *errands_new(Board *board, Dice *dice);

/* The first transition of an errand for some atom of the aim, or NO_TRANSITION. With a chance of
 * `care` per cent it passes over a transition that would widen the gap. */
uint32_t errands_find(Errands *errands, uint32_t care);

/* The same along the cheapest way of an outlook, which is wiser but takes work in proportion to the
 * net. `care` is its penalty. */
uint32_t errands_plan(Errands *errands, uint32_t care);

/* The one after it in the last errand, or NO_TRANSITION. It need not be enabled. */
uint32_t errands_next(const Errands *errands, uint32_t transition);
