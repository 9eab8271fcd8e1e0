/* A collection is an array of pattern databases for one goal. Each is admissible by itself. */
#pragma once

#include "abstraction/database.h"

/* Merge and shrink: one database for the whole goal. Under COMPOSE_AUTO, if that one is not exact
 * and the goal speaks of a few cells, also one for each of them, which has the whole bound and
 * every neighbour to itself. If it speaks of many, perhaps one of unmerged leaves. Perhaps
 * also their shares. NULL if the budget runs out. */
GPtrArray *collection_build(const Translation *translation, const AbstractionOptions *options,
                            Budget *budget);

/* One database in which each of `cells` (NULL for all) is a factor, never merged or shrunk. */
GPtrArray *collection_of_leaves(const Network *network, const Expr *goal, const bool *cells,
                                Budget *budget);

/* A collection's admissible estimate is that of its best database, or the sum of its shares. */
typedef struct {
    uint64_t greatest, shares;
} Tally;

static inline void tally_add(Tally *tally, const Database *database, uint32_t distance)
{
    tally->greatest = MAX(tally->greatest, distance);
    tally->shares += database->is_share ? distance : 0;
}

static inline uint32_t tally_bound(Tally tally)
{
    return (uint32_t)MAX(tally.greatest, MIN(tally.shares, UNREACHABLE - 1));
}

/* Whether a greater bound would give the same estimates. */
bool collection_is_final(const GPtrArray *databases);

/* No path from an initial state to the goal is shorter. UNREACHABLE if there is none. */
uint32_t collection_lower_bound(const GPtrArray *databases);
