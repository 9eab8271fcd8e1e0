/* What a sweep notes on its way, besides paths and counts. */
#pragma once

#include "models/reader.h"
#include "search/search.h"
#include "search/walk/tokens/pump.h"

#define NO_RECORD INT64_MIN
#define ENDLESS_RECORD INT64_MAX

/* Threads share it. With no terms it looks for any pump in a net. With terms, the states where the
 * goal holds do not end the sweep: it keeps the greatest values there, and looks for pumps that
 * raise them. */
typedef struct {
    const Term *terms;
    uint32_t term_count;
    int64_t sign;             /* -1 keeps the negation of the least value */
    _Atomic int64_t *records; /* by term */

    Path *pumping; /* the caller frees it */
    Pump pump;
} Lookout;

/* Whether a pump would tell it anything, and there may be one. */
bool lookout_seeks_pumps(const Search *search);

/* Tries `path`, unless that is NULL, and some walks, within about so much work. */
void lookout_seek_pumps(Lookout *lookout, const Search *search, const Path *path, uint64_t work);

/* Whether the rest of the states can change nothing. */
bool lookout_is_done(const Lookout *lookout, const Search *search);

/* One thread's means of reading the terms. */
typedef struct Tally Tally;

Tally *tally_new(Lookout *lookout, const Search *search);
void tally_free(Tally *tally);

/* Notes the terms in a state. False if one faults. */
bool tally_note(Tally *tally, const Word *state);

/* What each note costs. */
uint64_t tally_price(const Tally *tally);
