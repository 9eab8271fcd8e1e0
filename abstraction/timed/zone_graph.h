/* The zone graph of a projection, kept only as the distance of each of its discrete states. */
#pragma once

#include "abstraction/estimate.h"
#include "base/budget.h"
#include "models/layout.h"
#include "models/relaxation.h"

typedef struct {
    uint32_t zone_count, state_count;
    uint32_t initial_distance; /* exact for the projection, or UNREACHABLE */

    /* The dropped process most likely to rule out the shortest run, or NO_PROCESS. That is the
     * maker of the last offer that it takes up. A run that takes up none may yet have let one pass
     * which its maker cannot put off. */
    int32_t suspect;

    uint32_t word_count;
    Word *mask;         /* of the bits that count */
    GHashTable *states; /* a set of Entry */
    Arena *arena;
} ZoneGraph;

/* `layout` is that of the original network. Only `cells` tell states apart, so they hold all that
 * the projection reads. NULL if the budget runs out. */
ZoneGraph *zone_graph_new(const Relaxation *projection, const Layout *layout, const bool *cells,
                          Budget *budget);
void zone_graph_free(ZoneGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZoneGraph, zone_graph_free)

/* The least distance of any zone that the projection reaches with the kept cells of `state`, or 0
 * if there is none. `scratch` has room for a state. */
uint32_t zone_graph_distance(const ZoneGraph *graph, const Word *state, Word *scratch);
