/* Packs the numbers of three parts into one key. A narrow key is the three, of NARROW_BITS each.
 * Once a number outgrows that, the key is wide: it says which one did, and holds it beside the
 * number that a dictionary gives to the pair of the other two. */
#pragma once

#include "search/blind/sweep/dictionary.h"

enum {
    PARTS = 3,
    NARROW_BITS = 21,
    WIDE_BIT = PARTS * NARROW_BITS,
    LONE_SHIFT = 2 * DICTIONARY_BITS,
};

#define LOW_BITS(count) (UINT64_MAX >> (64 - (count)))

static inline uint64_t triple_pack_wide(Dictionary *pairs, const uint32_t numbers[PARTS])
{
    uint64_t lone = 0;
    while (numbers[lone] >> NARROW_BITS == 0)
        lone++;
    Word pair = (Word)numbers[(lone + 1) % PARTS] << 32 | numbers[(lone + 2) % PARTS];
    uint32_t pair_number = 0;
    dictionary_intern(pairs, &pair, 1, &pair_number);
    return UINT64_C(1) << WIDE_BIT | lone << LONE_SHIFT | (uint64_t)pair_number << DICTIONARY_BITS |
           numbers[lone];
}

static inline uint64_t triple_pack(Dictionary *pairs, uint32_t a, uint32_t b, uint32_t c)
{
    if (G_UNLIKELY((a | b | c) >> NARROW_BITS))
        return triple_pack_wide(pairs, (uint32_t[]){a, b, c});
    return a | (uint64_t)b << NARROW_BITS | (uint64_t)c << 2 * NARROW_BITS;
}

static inline uint32_t triple_number(const Dictionary *pairs, uint64_t key, uint32_t part)
{
    if (G_LIKELY(key >> WIDE_BIT == 0))
        return key >> part * NARROW_BITS & LOW_BITS(NARROW_BITS);
    uint64_t lone = key >> LONE_SHIFT & 3;
    if (part == lone)
        return key & LOW_BITS(DICTIONARY_BITS);
    Word pair = dictionary_records(pairs)[key >> DICTIONARY_BITS & LOW_BITS(DICTIONARY_BITS)];
    return (uint32_t)(part == (lone + 1) % PARTS ? pair >> 32 : pair);
}
