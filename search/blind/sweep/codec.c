/* A narrow key is the three numbers, of NUMBER_BITS each. Once a number outgrows that, the key is
 * wide: it says which one did, and holds it beside the number of the pair of the other two. */
#include "search/blind/sweep/codec.h"

#include "search/blind/sweep/dictionary.h"
#include "search/blind/sweep/key_set.h"

#include <string.h>

enum {
    WORD_BITS = 64,
    PARTS = 3,
    NUMBER_BITS = 21,
    WIDE_BIT = PARTS * NUMBER_BITS,
    LONE_SHIFT = 2 * DICTIONARY_BITS,
    BATCH_WORDS = 4096,
};

#define LOW_BITS(count) (UINT64_MAX >> (WORD_BITS - (count)))

/* A run of bits. One that fits in a number is its own, and has no dictionary. */
typedef struct {
    uint32_t word, shift, word_count;
    Word last_mask;
    Dictionary *dictionary;
} Part;

struct Codec {
    uint32_t word_count, batch;
    Part parts[PARTS];
    Dictionary *pairs;
    GPtrArray *dictionaries;
};

static Dictionary *add_dictionary(Codec *codec, uint32_t word_count, uint32_t threads,
                                  Budget *budget)
{
    Dictionary *dictionary = dictionary_new(word_count, threads * codec->batch, budget);
    g_ptr_array_add(codec->dictionaries, dictionary);
    return dictionary;
}

/* Parts without a dictionary cost no look-up, so they serve while the rest stays near half. */
static uint32_t part_start(uint32_t bit_count, uint32_t part)
{
    if (part < PARTS && bit_count <= 9 * NUMBER_BITS / 2)
        return part * NUMBER_BITS;
    return (uint32_t)((uint64_t)bit_count * part / PARTS);
}

Codec *codec_new(const Layout *layout, uint32_t threads, Budget *budget)
{
    Codec *codec = g_new0(Codec, 1);
    codec->word_count = layout->word_count;
    codec->batch = CLAMP(BATCH_WORDS / layout->word_count, 1, KEY_BATCH);
    codec->dictionaries = g_ptr_array_new_with_free_func((GDestroyNotify)dictionary_free);
    if (layout->word_count == 1)
        return codec;
    for (uint32_t p = 0; p < PARTS; p++) {
        uint32_t start = part_start(layout->bit_count, p);
        uint32_t bits = part_start(layout->bit_count, p + 1) - start;
        uint32_t words = (bits + WORD_BITS - 1) / WORD_BITS;
        codec->parts[p] = (Part){
            start / WORD_BITS, start % WORD_BITS, words, LOW_BITS(bits - (words - 1) * WORD_BITS),
            bits > NUMBER_BITS ? add_dictionary(codec, words, threads, budget) : NULL};
    }
    codec->pairs = add_dictionary(codec, 1, threads, budget);
    return codec;
}

void codec_free(Codec *codec)
{
    g_ptr_array_unref(codec->dictionaries);
    g_free(codec);
}

bool codec_is_crowded(const Codec *codec)
{
    for (uint32_t i = 0; i < codec->dictionaries->len; i++)
        if (dictionary_is_crowded(codec->dictionaries->pdata[i]))
            return true;
    return false;
}

bool codec_grow(Codec *codec)
{
    for (uint32_t i = 0; i < codec->dictionaries->len; i++) {
        Dictionary *dictionary = codec->dictionaries->pdata[i];
        if (dictionary_is_crowded(dictionary) && !dictionary_grow(dictionary))
            return false;
    }
    return true;
}

uint32_t codec_batch(const Codec *codec)
{
    return codec->batch;
}

/* Shifts by 64 are undefined, so the bits that cross into a neighbour move in two steps. */
static void extract(Part part, const Word *states, size_t stride, uint32_t count, Word *records)
{
    for (uint32_t w = 0; w < part.word_count; w++) {
        Word mask = w + 1 == part.word_count ? part.last_mask : UINT64_MAX;
        const Word *from = states + part.word + w;
        Word *to = records + w;
        for (uint32_t i = 0; i < count; i++, from += stride, to += part.word_count)
            *to = (from[0] >> part.shift | from[1] << 1 << (WORD_BITS - 1 - part.shift)) & mask;
    }
}

static inline void deposit(const Part *part, const Word *record, Word *state)
{
    for (uint32_t w = 0; w < part->word_count; w++) {
        state[part->word + w] |= record[w] << part->shift;
        state[part->word + w + 1] |= record[w] >> 1 >> (WORD_BITS - 1 - part->shift);
    }
}

static uint64_t wide_key(Codec *codec, const uint32_t numbers[PARTS])
{
    uint64_t lone = 0;
    while (numbers[lone] >> NUMBER_BITS == 0)
        lone++;
    Word pair = (Word)numbers[(lone + 1) % PARTS] << 32 | numbers[(lone + 2) % PARTS];
    uint32_t pair_number = 0;
    dictionary_intern(codec->pairs, &pair, 1, &pair_number);
    return UINT64_C(1) << WIDE_BIT | lone << LONE_SHIFT | (uint64_t)pair_number << DICTIONARY_BITS |
           numbers[lone];
}

void codec_encode(Codec *codec, const Word *states, uint32_t count, uint64_t *keys, Word *scratch)
{
    if (codec->word_count == 1) {
        memcpy(keys, states, count * sizeof *keys);
        return;
    }
    uint32_t numbers[PARTS][KEY_BATCH];
    for (uint32_t p = 0; p < PARTS; p++) {
        extract(codec->parts[p], states, codec->word_count, count, scratch);
        if (codec->parts[p].dictionary)
            dictionary_intern(codec->parts[p].dictionary, scratch, count, numbers[p]);
        else
            for (uint32_t i = 0; i < count; i++)
                numbers[p][i] = (uint32_t)scratch[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = numbers[0][i];
        uint32_t b = numbers[1][i];
        uint32_t c = numbers[2][i];
        keys[i] = (a | b | c) >> NUMBER_BITS
                      ? wide_key(codec, (uint32_t[]){a, b, c})
                      : a | (uint64_t)b << NUMBER_BITS | (uint64_t)c << 2 * NUMBER_BITS;
    }
}

static inline uint64_t number_in(const Codec *codec, uint64_t key, uint32_t part)
{
    if (G_LIKELY(key >> WIDE_BIT == 0))
        return key >> part * NUMBER_BITS & LOW_BITS(NUMBER_BITS);
    uint64_t lone = key >> LONE_SHIFT & 3;
    if (part == lone)
        return key & LOW_BITS(DICTIONARY_BITS);
    Word pair =
        dictionary_records(codec->pairs)[key >> DICTIONARY_BITS & LOW_BITS(DICTIONARY_BITS)];
    return part == (lone + 1) % PARTS ? pair >> 32 : (uint32_t)pair;
}

void codec_decode(const Codec *codec, const uint64_t *keys, uint32_t count, Word *states)
{
    size_t stride = codec->word_count;
    if (stride == 1) {
        memcpy(states, keys, count * sizeof *keys);
        return;
    }
    memset(states, 0, (count * stride + 1) * sizeof(Word));
    for (uint32_t p = 0; p < PARTS; p++) {
        Part part = codec->parts[p];
        const Word *records = part.dictionary ? dictionary_records(part.dictionary) : NULL;
        for (uint32_t i = 0; i < count; i++) {
            Word number = number_in(codec, keys[i], p);
            deposit(&part, records ? records + number * part.word_count : &number,
                    states + i * stride);
        }
    }
}
