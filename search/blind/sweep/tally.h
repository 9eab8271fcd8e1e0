/* One thread's means of reading a lookout's terms, and raising its records. */
#pragma once

#include "search/blind/lookout.h"

typedef struct Tally Tally;

Tally *tally_new(Lookout *lookout, const Search *search);
void tally_free(Tally *tally);

/* Notes the terms in a state. False if one faults. */
bool tally_note(Tally *tally, const Word *state);

/* What each note costs. */
uint64_t tally_price(const Tally *tally);
