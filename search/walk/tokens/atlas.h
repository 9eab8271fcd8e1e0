/* Remembers how walks on a net first came upon each *sight*: a place that has just risen to some
 * number of tokens, at some gap. Later walks set out from the sights that are seen least. */
#pragma once

#include "search/walk/tokens/board.h"

typedef struct Atlas Atlas;

Atlas *atlas_new(Board *board);
void atlas_free(Atlas *atlas);

void atlas_forget(Atlas *atlas);

/* Whether it has used up its memory. */
bool atlas_is_full(const Atlas *atlas);

/* Notes the sights of the board's last burst, and says whether one is new. */
bool atlas_observe(Atlas *atlas);

/* Keeps the way to the new sights. Call it before the board is rewound. */
void atlas_close_walk(Atlas *atlas);

/* Takes the board from the initial marking to a rare sight, if there is any. */
void atlas_travel(Atlas *atlas, Dice *dice);
