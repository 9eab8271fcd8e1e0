/* The names of a net that has been read, and the terms that use them. */
#pragma once

#include "models/net/net.h"
#include "models/reader.h"
#include "models/syntax/phrase.h"

typedef enum {
    NODE_PLACE,
    NODE_TRANSITION,
} NodeKind;

/* Applies the model's settings, finishes `net` and makes it the model's network. Takes it over,
 * even on failure. */
bool net_install(Model *model, Net *net, const char *file, GError **error);

/* The node with this id or, failing that, the only one with this label. */
bool net_find_node(Model *model, NodeKind kind, const Phrase *name, uint32_t *node, GError **error);

/* The parts of a Reader that all formats of nets share. */
bool net_read_term(Model *model, const Source *text, Term *term, GError **error);
GPtrArray *net_read_formulas(Model *model, const char *name, GBytes *bytes, uint32_t only,
                             GError **error);
void net_scope_free(void *scope);
