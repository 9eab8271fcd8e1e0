/* What an exhaustive search notes on its way, besides paths and counts. */
#pragma once

#include "models/reader.h"
#include "search/search.h"
#include "search/walk/tokens/pump.h"

#define NO_RECORD INT64_MIN
#define ENDLESS_RECORD INT64_MAX

/* With no terms it looks for any pump in a net. With terms, the states where the goal holds do not
 * end the search: it keeps the greatest values there, and looks for pumps that raise them. All that
 * it knows stays true if the search starts again. Threads may raise records at once. */
typedef struct {
    const Network *network;
    const Expr *condition; /* NULL without terms */
    const Term *terms;
    uint32_t term_count;
    int64_t sign;             /* -1 keeps the negation of the least value */
    _Atomic int64_t *records; /* by term */

    uint64_t next_look; /* for pumps, when so many states are stored */
    Path *pumping;
    Pump pump;
} Lookout;

Lookout lookout_for_pumps(const Network *network);
Lookout lookout_for_terms(const Search *search, bool is_supremum, const Term *terms,
                          uint32_t count);
void lookout_clear(Lookout *lookout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lookout, lookout_clear)

static inline bool lookout_is_due(const Lookout *lookout, uint64_t stored)
{
    return stored >= lookout->next_look;
}

/* Looks for pumps on a path to a deep state, and on some walks. */
void lookout_look(Lookout *lookout, const Path *path, uint64_t stored);

/* The same for the path that ended a search, since a place may overflow before a look is due. If
 * the lookout is then done, the finding is complete instead. */
void lookout_look_back(Lookout *lookout, Finding *finding);

/* Whether the rest of the states can change nothing. */
bool lookout_is_done(const Lookout *lookout);

/* If it has found a pump, the census takes the path and is not complete. */
void lookout_report_pump(Lookout *lookout, Census *census);

Extreme lookout_extreme(const Lookout *lookout, uint32_t term);
