/* The counts and types of PNML's nodes and arcs, as the standard and the editors spell them. */
#pragma once

#include "models/net/read/sketch.h"

/* The text of a label, or NULL if `label` is. */
const Source *label_text(const Element *label);

typedef struct {
    Sketch *sketch;
    const char *colour; /* the one class of tokens that PIPE's values have counted so far */
} Counter;

/* The number in the child or attribute `name` of `owner`. Leaves `count` alone if there is none. */
bool label_read_count(Counter *counter, const Element *owner, const char *name, const char *what,
                      int32_t *count);

bool label_read_link_kind(Sketch *sketch, const Element *arc, LinkKind *kind);
bool label_read_weight(Counter *counter, const Element *arc, int32_t *weight);
