/* XML files as trees of elements, whole or piece by piece. No external entity or DTD is ever
 * opened. */
#pragma once

#include "base/source.h"

typedef struct Element Element;
struct Element {
    const char *name;        /* in a scan, without a namespace's prefix */
    const char **attributes; /* names and values in turn, then NULL */
    Source tag;              /* "<name>", at the place where the element starts */
    Source text;             /* decoded; empty if the element has children */
    bool has_loose_text;     /* it has children, and more than white space beside them */
    Element *children, *next;
    const Element *parent; /* NULL for the root */
};

/* Whether '<' comes first, in any encoding. */
bool xml_is_likely(GBytes *bytes);

/* The name of the root, or NULL if the file breaks off before it. The caller frees it. */
char *xml_root_name(GBytes *bytes);

/* The root, in `arena`. Outside a <formula>, a text has '\r' for a "&#10;", so that its lines are
 * those of the file. */
const Element *xml_read(Arena *arena, const char *name, GBytes *bytes, GError **error);

typedef enum {
    VISIT_ENTER, /* choose again for each child; the element lasts for the whole scan */
    VISIT_TAKE,  /* read all that it holds, and pass it to `take` */
    VISIT_SKIP,
    VISIT_STOP, /* read no more of the file */
} Visit;

typedef struct {
    /* Sees the element before its text and children. */
    Visit (*choose)(void *data, const Element *element);

    /* The element lasts only for the call, and its texts may lack their leading white space. False
     * stops the scan. */
    bool (*take)(void *data, const Element *element);
} XmlVisitor;

/* Goes through a file whose tree would be too large to hold. Fails only on what is wrong with the
 * XML up to the place where the visitor stopped. `name` must outlast the positions that are kept.
 */
bool xml_scan(const char *name, GBytes *bytes, const XmlVisitor *visitor, void *data,
              GError **error);

static inline bool element_is(const Element *element, const char *name)
{
    return element && element->name[0] == name[0] && g_str_equal(element->name, name);
}

/* The first of `siblings` with this name, or NULL. */
const Element *element_find(const Element *siblings, const char *name);

/* The first child with this name, or NULL, also if `parent` is. */
static inline const Element *element_child(const Element *parent, const char *name)
{
    return parent ? element_find(parent->children, name) : NULL;
}

#define FOR_EACH_CHILD(child, parent, name)                                                        \
    for (const Element *child = element_find((parent)->children, name); child;                     \
         child = element_find(child->next, name))

/* NULL if it is missing, or if `element` is. */
const char *element_attribute(const Element *element, const char *name);

static inline Position element_position(const Element *element)
{
    return source_whole(&element->tag);
}
