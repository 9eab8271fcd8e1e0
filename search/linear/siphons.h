/* A siphon is a set of places that is fed only by transitions which it starves, so it stays short
 * of tokens. A trap is a siphon when the run is played backwards from its end. A solution of the
 * state equation that fires a starved transition is no run, and a clause can say why.
 *
 * The siphons here are relative to a solution: only the transitions that it fires count as feeding,
 * and only as often. That covers read arcs, weights, and cycles that run without a token. */
#pragma once

#include "search/linear/encoding.h"

typedef struct Siphons Siphons;

Siphons *siphons_new(const Net *net, Quota *quota);
void siphons_free(Siphons *siphons);

/* By transition, whether the greatest siphon of the initial marking starves it. The caller frees
 * the array. */
bool *siphons_find_dead(Siphons *siphons);

/* Demands a clause that every run meets and the present solution breaks. False if it finds none.
 * Without counts of firings, it says that a trap which is marked stays so. */
bool siphons_refute(Siphons *siphons, Encoding *encoding);

/* A run of the present solution has come to `marking`, where none of the `remaining` firings is
 * possible. Demands that the starved transitions fire less, or others feed them more. Some runs may
 * break that clause, so nothing can be proved afterwards. */
void siphons_avoid(Siphons *siphons, Encoding *encoding, const int32_t *marking,
                   const int64_t *remaining);
