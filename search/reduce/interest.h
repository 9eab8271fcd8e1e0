/* What the goal makes of the places and transitions of a draft. */
#pragma once

#include "search/reduce/draft.h"

/* Apart from taking and giving what other transitions take, a firing can matter in these ways. */
typedef enum {
    SWAY_NEARS = 1 << 0, /* it may bring the goal nearer */
    SWAY_LIFTS = 1 << 1, /* it may lift an inhibitor */
    SWAY_HARMS = 1 << 2, /* the opposite of either */
    SWAY_HELPS = SWAY_NEARS | SWAY_LIFTS,
} Sway;

/* Rewrites the goal by what is known of the places, and notes in them what it now asks of each.
 * Says whether the goal has lost an atom. */
bool interest_refresh(Draft *draft);

/* The Sway flags. Where more than goals and deadlocks must be kept, each implies the others. */
unsigned interest_sway(Draft *draft, const DraftTransition *transition);

static inline bool place_is_of_interest(const DraftPlace *place)
{
    return place->wants || place->mentions;
}

/* From now on the goal reads `twin` for `place`, which differs from it by a constant and is about
 * to be removed. */
void interest_pass_on(DraftPlace *place, DraftPlace *twin);

/* The goal, after a refresh, over other numbers for the places. */
const Predicate *interest_renumber(const Predicate *goal, const uint32_t *numbers, Arena *arena);
