/* An XML file as a tree of elements, in an arena. No external entity or DTD is ever opened. */
#pragma once

#include "base/source.h"

typedef struct Element Element;
struct Element {
    const char *name;
    const char **attributes; /* names and values in turn, then NULL */
    Source tag;              /* "<name>", at the place where the element starts */
    Source text;             /* decoded; empty if the element has children */
    Element *children, *next;
};

/* The root. */
const Element *xml_read(Arena *arena, const char *name, GBytes *bytes, GError **error);

/* The first of `siblings` with this name, or NULL. */
const Element *element_find(const Element *siblings, const char *name);

#define FOR_EACH_CHILD(child, parent, name)                                                        \
    for (const Element *child = element_find((parent)->children, name); child;                     \
         child = element_find(child->next, name))

/* NULL if it is missing. */
const char *element_attribute(const Element *element, const char *name);
