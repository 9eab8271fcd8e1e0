/* Gives each state a 64-bit key of its own. A state of one word is its key. A longer one is cut
 * into three parts, each far less varied than the whole, and its key holds the parts' numbers.
 *
 * Threads share a codec, which grows only while the others wait. */
#pragma once

#include "base/budget.h"
#include "models/layout.h"

typedef struct Codec Codec;

Codec *codec_new(const Layout *layout, uint32_t threads, Budget *budget);
void codec_free(Codec *codec);

/* Whether it must grow before a thread's next encoding. Growth fails if the budget has no room. */
bool codec_is_crowded(const Codec *codec);
bool codec_grow(Codec *codec);

/* The most states in one call; at most KEY_BATCH. */
uint32_t codec_batch(const Codec *codec);

/* Both need a spare word after the states, and `scratch` has room for as many states. */
void codec_encode(Codec *codec, const Word *states, uint32_t count, uint64_t *keys, Word *scratch);
void codec_decode(const Codec *codec, const uint64_t *keys, uint32_t count, Word *states);
