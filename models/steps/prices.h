/* What the parts of stepping cost, in the units of work of `base/budget.h`. */
#pragma once

enum {
    PRICE_OF_INSTRUCTION = 2,
    PRICE_OF_LISTING = 20,
    PRICE_OF_PROCESS = 3, /* a look at its location */
    PRICE_OF_EDGE = 4,
    PRICE_OF_NOTE = 3, /* one change to the books of a tracker */
    PRICE_OF_OFFER = 6,
    PRICE_OF_STEP = 6,
    PRICE_OF_FIRING = 8,
    PRICE_OF_MOVE = 4,
    PRICE_OF_FRESH_WORD = 8, /* of memory, with its share of a page fault */
    WORDS_IN_UNIT = 4,       /* copied or compared */
};
