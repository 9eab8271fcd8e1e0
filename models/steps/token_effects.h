/* What the transitions of a net add to a packed marking and take from it, as whole words. A carry
 * out of a field is an overflow. */
#pragma once

#include "models/layout.h"

/* What one token on a place adds to a packed marking. */
typedef struct {
    uint32_t word;
    Word unit;
    Word top; /* the bit out of which its field overflows, or 0 */
} TokenCode;

typedef struct TokenEffects TokenEffects;

static inline TokenCode token_code_of(Field field)
{
    return (TokenCode){field.word, (Word)(field.mask & 1) << field.shift,
                       (Word)(field.mask - field.mask / 2) << field.shift};
}

/* `codes` is by place. Every field has room for what one transition adds to it. */
TokenEffects *token_effects_new(const Net *net, const TokenCode *codes, uint32_t word_count);
void token_effects_free(TokenEffects *effects);

/* Writes the markings after `count` enabled transitions, one after the other. False if some place
 * overflows. */
bool token_effects_apply(const TokenEffects *effects, const Word *marking,
                         const uint32_t *transitions, uint32_t count, Word *next);

/* The work of one transition. */
static inline uint64_t token_effects_price(uint32_t word_count)
{
    return 2 * MIN(word_count, 4) + word_count / 2;
}
