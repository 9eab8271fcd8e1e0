/* The drawings of a network's automata, in the JSON of `data.js`. Processes that look the same
 * share one. */
#pragma once

#include "models/network.h"
#include "trace/json.h"

typedef struct {
    json_t *drawings;
    uint32_t *of_process; /* an index into `drawings` */
    uint32_t *of_edge;    /* an index into the edges of its process's drawing */
} Gallery;

Gallery *gallery_new(const Network *network);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

/* NULL if it is not placed. */
json_t *spot_to_json(Spot spot);
json_t *nails_to_json(const Spot *nails, uint32_t count);
