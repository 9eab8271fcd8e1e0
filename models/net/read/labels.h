/* The labels of PNML's nodes and arcs, in the spellings of the standard and of the editors. */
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

/* The standard places a node by its centre, but WoPeD and PIPE by its top left corner. This is the
 * distance between the two along each axis, going by the `type` that they give a net. */
int32_t label_inset(const char *net_type);

/* Sets all but the title and the page. */
void label_read_drawing(Sketch *sketch, const Element *element, SketchNode *node);
void label_read_nails(Sketch *sketch, const Element *arc, Link *link);
