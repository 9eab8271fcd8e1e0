/* Writes a model as UPPAAL XML: `xml_begin`, each template, then `xml_end`. All text is given in
 * the modelling language and escaped here; NULL leaves a part out. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *invariant;
} XmlLocation;

typedef struct {
    size_t source, target;
    const char *select, *guard, *sync, *update;
} XmlEdge;

typedef struct {
    const char *name, *parameters, *declarations;
    const XmlLocation *locations; /* the first is initial */
    size_t location_count;
    const XmlEdge *edges;
    size_t edge_count;
} XmlTemplate;

/* Initialises a template's locations and edges from two arrays. */
#define XML_GRAPH(location_array, edge_array)                                                      \
    .locations = (location_array), .location_count = G_N_ELEMENTS(location_array),                 \
    .edges = (edge_array), .edge_count = G_N_ELEMENTS(edge_array)

/* The format gives the global declarations. */
void xml_begin(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Lays the locations out on a circle, so that an editor can show them. */
void xml_template(GString *xml, const XmlTemplate *template);

void xml_end(GString *xml, const char *system, const char *formula, const char *comment);
