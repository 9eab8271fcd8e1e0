/* Copying and comparing packed states. Most have a word or two, where a call would cost more than
 * the work. */
#pragma once

#include "models/layout.h"

#include <string.h>

static inline void state_copy(Word *to, const Word *from, uint32_t word_count)
{
    if (word_count > 2) {
        memcpy(to, from, word_count * sizeof(Word));
    } else {
        to[0] = from[0];
        to[word_count - 1] = from[word_count - 1];
    }
}

static inline bool state_equal(const Word *left, const Word *right, uint32_t word_count)
{
    if (word_count > 2)
        return memcmp(left, right, word_count * sizeof(Word)) == 0;
    return left[0] == right[0] && left[word_count - 1] == right[word_count - 1];
}
