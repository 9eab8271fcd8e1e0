/* Chooses the bursts of a walk on a net. Each walk has a *manner*: biases that hold until it ends.
 */
#pragma once

#include "search/walk/tokens/errands.h"

/* What decides between a few enabled transitions that are drawn at random. */
typedef enum {
    TASTE_CAPRICE,  /* a random order of all transitions */
    TASTE_RARITY,   /* the least fired in all walks */
    TASTE_PATIENCE, /* the one that has waited longest since it fired */
    TASTE_HASTE,    /* none is drawn: the one that woke last goes on */
    TASTE_COUNT,
} Taste;

typedef struct {
    Taste taste;
    uint32_t glances; /* how many are drawn */
    uint64_t salt;    /* of the caprice */
    bool is_greedy;   /* the gap counts before the taste */
    bool plans;       /* its errands */

    /* Chances in per cent. */
    uint32_t errand_chance, care; /* see `errands_find` */
    uint32_t burst_chance;        /* that a transition repeats */
} Manner;

typedef struct {
    Board *board;
    Dice dice;
    Errands *errands;
    uint32_t errand; /* its next transition, or NO_TRANSITION */
    uint32_t pause;  /* bursts to go before it seeks another */
    uint64_t steps;  /* the bursts of all walks */
    struct Record {
        uint64_t count, last; /* of its bursts, and the step of the latest */
    } * records;              /* by transition */
} Player;

/* It lives in the board's arena. */
Player *player_new(Board *board, uint64_t seed);

/* One that does not steer. */
Manner player_draw_manner(Player *player);

/* A burst of at most `limit` firings, or one of NO_TRANSITION in a deadlock. */
Burst player_choose(Player *player, const Manner *manner, int32_t limit);

static inline void player_fire(Player *player, Burst burst)
{
    struct Record *record = &player->records[burst.transition];
    *record = (struct Record){record->count + 1, ++player->steps};
    board_fire(player->board, burst);
}
