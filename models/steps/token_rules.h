/* The transitions of a net, compiled for packed markings. They need no bytecode and no compiler.
 *
 * A few operations on a word show which of its places are marked, as the top bit of each field. One
 * mask then tests all the arcs of weight 1 into that word. A transition is *anchored* at the input
 * place that seems least likely to be marked, and is tested only while that place is. */
#pragma once

#include "models/steps/token_effects.h"

typedef struct TokenRules TokenRules;

/* Every field has room for what one transition adds to it. */
TokenRules *token_rules_new(const Net *net, const Layout *layout);
void token_rules_free(TokenRules *rules);

/* One thread's room for listing. */
typedef struct {
    const TokenRules *rules;
    const TokenEffects *effects;
    Word *view;        /* the marked places, and then the marking itself */
    uint32_t *enabled; /* transitions, in an order that depends on the layout alone */
    uint32_t count;
    uint64_t work; /* of all calls */
} TokenGame;

TokenGame token_game_make(const TokenRules *rules);
void token_game_clear(TokenGame *game);

/* Sets `enabled` and `count`. */
void token_game_list(TokenGame *game, const Word *marking);
