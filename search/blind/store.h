/* An exact set of packed states that numbers them from 0 in the order of their arrival, for one
 * thread. A record is a state followed by the caller's own words, zero at first; it never moves.
 * The table is open addressing over record numbers, with hash tags to spare most comparisons. */
#pragma once

#include "base/budget.h"
#include "models/layout.h"

typedef struct Store Store;

typedef enum {
    STORE_ADDED,
    STORE_KNOWN,
    STORE_FULL, /* the budget is spent, and the store will answer nothing else */
} Storing;

enum {
    STORE_INDEX_BITS = 40,
};

Store *store_new(uint32_t state_words, uint32_t extra_words, Budget *budget);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* Finds or adds the state, and gives its number. */
Storing store_intern(Store *store, const Word *state, uint64_t *index);

Word *store_record(const Store *store, uint64_t index);
uint64_t store_count(const Store *store);
