/* How hard each wish is to grant from the present marking, if no firing ever used up a token: the
 * cost of the cheapest transition that grants it, which includes the costs of all that this one
 * lacks. It is the additive heuristic of planning. */
#pragma once

#include "search/walk/tokens/board.h"

#define HOPELESS UINT32_MAX

typedef struct {
    uint32_t *costs;    /* by wish; HOPELESS if nothing can grant it */
    uint32_t *granters; /* by wish: that transition, whose own wishes all cost less */
    struct Prospect *prospects;
} Outlook;

/* Its arrays live in the board's arena. */
Outlook outlook_make(Board *board);

/* `salt` draws the cost of each transition. One that would undo an atom of the aim costs `penalty`
 * more. */
void outlook_renew(Outlook *outlook, Board *board, uint64_t salt, uint32_t penalty);

/* About the work of that. */
static inline uint64_t outlook_price(const Net *net)
{
    return 20 * ((uint64_t)net->place_count + net->transition_count);
}
