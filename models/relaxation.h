/* A relaxation is a network and goal that ignore some clocks of an original. Every run of the
 * original is also one of the relaxation, step for step, and with no fault that it did not have.
 * Where the original meets its goal, so does the relaxation; where it faults, the relaxation faults
 * or meets its goal. So a search or an estimate of the relaxation bounds the length of paths from
 * below, and if a search finds no path there is none.
 *
 * The cells and their ranges are those of the original, which must outlive the relaxation. */
#pragma once

#include "models/path.h"

#define NO_ORIGIN UINT32_MAX /* of an edge that stands for no move of the original */

typedef struct {
    const Network *original;
    Network *network; /* finished; its pool is its own */
    const Expr *goal;
    GArray *origins; /* of uint32_t, by edge: the original one, or NO_ORIGIN */
} Relaxation;

/* `ignored` is by clock, and NULL ignores them all, which leaves an untimed network. Also ignored
 * is any clock that is copied from an ignored one, or whose rate is given along with one. */
Relaxation *relaxation_new(const Network *network, const Expr *goal, const bool *ignored);

/* Ignores the clocks that some location stops. */
Relaxation *relaxation_without_stopwatches(const Network *network, const Expr *goal);

void relaxation_free(Relaxation *relaxation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relaxation, relaxation_free)

/* For a relaxation of another kind: a copy with no edges yet. Its locations are its own, but give
 * the edges of the original until the caller has added theirs. */
Relaxation *relaxation_begin(const Network *network, const Expr *goal);
void relaxation_add_edge(Relaxation *relaxation, Edge edge, uint32_t origin);

/* The same path in the edges of the original, whose clocks and priorities may still rule it out. A
 * process that has shrunk to one location starts in its first initial one. */
Path *relaxation_original_path(const Relaxation *relaxation, const Path *path);
