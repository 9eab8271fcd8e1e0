/* A renamer turns states into their representatives, for one thread. A representative is equivalent
 * to its state and depends on nothing else. Equivalent states mostly get the same one. */
#pragma once

#include "search/search.h"

typedef struct Renamer Renamer;

/* NULL unless `symmetry_applies`. */
Renamer *renamer_new(const Symmetry *symmetry, const Network *network, const Layout *layout,
                     const Expr *goal);
void renamer_free(Renamer *renamer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renamer, renamer_free)

/* Replaces a reachable state, and says whether that took any renaming. It keeps the state
 * if a narrow layout has no room for the representative. With clocks, `ages` has a
 * number for each that does not depend on names; it decides where the cells do not. */
bool renamer_rename(Renamer *renamer, Word *state, const int32_t *ages);

/* The logarithm of about how many states have the last representative. It costs up to as much as
 * finding that did, but adds nothing to the work. */
double renamer_log_orbit_size(const Renamer *renamer);

/* For each clock that a symmetry can move, writes which one became it in the last renaming. */
void renamer_clock_sources(const Renamer *renamer, uint32_t *sources);

/* A running count of what its calls have cost. */
uint64_t renamer_work(const Renamer *renamer);

/* A search renames the state after each step, so the names drift along a path. To undo that, append
 * each step with the first call, repeat the renaming that followed it, and make the second call.
 * Without a renamer, the first is `path_append`. */
void renamer_append(Renamer *renamer, Path *path, const Move *moves, uint32_t count);
void renamer_drift(Renamer *renamer);
