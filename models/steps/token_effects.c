#include "models/steps/token_effects.h"

#include "models/net/net.h"

#include <string.h>

enum {
    DENSE_WORDS = 4, /* up to here a transition has a change for every word, so no loop varies */
};

typedef struct {
    Word taken, given;
    uint32_t word;
} Change;

struct TokenEffects {
    uint32_t word_count;
    Word *tops; /* by word */
    GArray *changes;
    uint32_t *first_changes; /* by transition, and one more */
};

/* `positions` says by word where its latest change is, plus one. */
static Change *change_for(GArray *changes, uint32_t first, uint32_t *positions, uint32_t word)
{
    if (positions[word] <= first)
        positions[word] = g_array_append_vals(changes, &(Change){.word = word}, 1)->len;
    return &g_array_index(changes, Change, positions[word] - 1);
}

TokenEffects *token_effects_new(const Net *net, const TokenCode *codes, uint32_t word_count)
{
    TokenEffects *effects = g_new(TokenEffects, 1);
    GArray *changes = g_array_sized_new(FALSE, FALSE, sizeof(Change), net->transition_count);
    *effects = (TokenEffects){word_count, g_new0(Word, word_count), changes,
                              g_new0(uint32_t, (size_t)net->transition_count + 1)};
    for (uint32_t p = 0; p < net->place_count; p++)
        effects->tops[codes[p].word] |= codes[p].top;
    g_autofree uint32_t *positions = g_new0(uint32_t, word_count);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        uint32_t first = changes->len;
        for (uint32_t word = 0; word_count <= DENSE_WORDS && word < word_count; word++)
            change_for(changes, first, positions, word);
        FOR_EACH_NET_ARC (arc, net->transitions[t].effects) {
            TokenCode code = codes[arc->node];
            Change *change = change_for(changes, first, positions, code.word);
            *(arc->weight < 0 ? &change->taken : &change->given) +=
                (Word)ABS(arc->weight) * code.unit;
        }
        effects->first_changes[t + 1] = changes->len;
    }
    return effects;
}

void token_effects_free(TokenEffects *effects)
{
    g_free(effects->tops);
    g_array_unref(effects->changes);
    g_free(effects->first_changes);
    g_free(effects);
}

/* Gives the carries out of all bits. */
static inline Word apply(const Change *change, Word word, Word *next)
{
    Word left = word - change->taken;
    *next = left + change->given;
    return (left & change->given) | ((left | change->given) & ~*next);
}

G_ALWAYS_INLINE static inline Word apply_densely(const TokenEffects *effects, const Word *marking,
                                                 const uint32_t *transitions, uint32_t count,
                                                 Word *restrict next, size_t word_count)
{
    const Change *changes = (const Change *)(void *)effects->changes->data;
    Word overflows = 0;
    for (uint32_t i = 0; i < count; i++, next += word_count)
#pragma GCC unroll 4
        for (size_t w = 0; w < word_count; w++)
            overflows |= apply(&changes[transitions[i] * word_count + w], marking[w], &next[w]) &
                         effects->tops[w];
    return overflows;
}

static Word apply_sparsely(const TokenEffects *effects, const Word *marking,
                           const uint32_t *transitions, uint32_t count, Word *restrict next)
{
    const Change *changes = (const Change *)(void *)effects->changes->data;
    size_t word_count = effects->word_count;
    Word overflows = 0;
    for (uint32_t i = 0; i < count; i++, next += word_count) {
        memcpy(next, marking, word_count * sizeof(Word));
        const uint32_t *first = &effects->first_changes[transitions[i]];
        for (const Change *change = changes + first[0]; change < changes + first[1]; change++)
            overflows |= apply(change, marking[change->word], &next[change->word]) &
                         effects->tops[change->word];
    }
    return overflows;
}

bool token_effects_apply(const TokenEffects *effects, const Word *marking,
                         const uint32_t *transitions, uint32_t count, Word *next)
{
    switch (effects->word_count) {
    case 1:
        return !apply_densely(effects, marking, transitions, count, next, 1);
    case 2:
        return !apply_densely(effects, marking, transitions, count, next, 2);
    case 3:
        return !apply_densely(effects, marking, transitions, count, next, 3);
    case DENSE_WORDS:
        return !apply_densely(effects, marking, transitions, count, next, DENSE_WORDS);
    default:
        return !apply_sparsely(effects, marking, transitions, count, next);
    }
}
