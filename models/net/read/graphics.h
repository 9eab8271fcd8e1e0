/* How a PNML file draws its net: names, positions and bends. */
#pragma once

#include "models/net/read/sketch.h"

/* The standard places a node by its centre, but WoPeD and PIPE by its top left corner. This is the
 * distance between the two along each axis, going by the `type` that they give a net. */
int32_t graphics_inset(const char *net_type);

/* Sets all but the title and the page. */
void graphics_read_node(Sketch *sketch, const Element *element, SketchNode *node);
void graphics_read_nails(Sketch *sketch, const Element *arc, Link *link);
