/* Turns symbolic states into their representatives. The cells choose the renaming, and where they
 * leave a choice, the clocks are put in order of age. So zones that differ only in names mostly
 * come to one discrete state with their clocks in one order, where subsumption compares them. */
#pragma once

#include "search/symmetry/renamer.h"
#include "search/timed/visit.h"

typedef struct {
    Renamer *renamer;
    bool has_renamed; /* in the last call */
    uint64_t work;    /* a running count, without that of `renamer` */

    Frame *frame; /* of `framed` */
    Word *state, *framed;
    int32_t *ages;     /* by clock */
    uint32_t *sources; /* likewise */
    GArray *key;       /* of Word */
} ZoneRenamer;

/* It takes over `renamer`. */
ZoneRenamer *zone_renamer_new(const TimedRules *rules, Renamer *renamer);
void zone_renamer_free(ZoneRenamer *zones);

/* Replaces the state and key of a visit, and gives their frame. They last until the next call. */
const Frame *zone_renamer_rename(ZoneRenamer *zones, const Frame *frame, Visit *visit);
