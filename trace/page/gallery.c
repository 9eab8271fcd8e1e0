#include "trace/page/gallery.h"

#include "trace/likeness.h"

typedef struct {
    const Network *network;
    Gallery *gallery;
    GHashTable *templates; /* from a Drawing to its index */
    GHashTable *places;    /* from an EdgeDrawing of a template to its index there */
    GHashTable *texts;     /* from the JSON of a drawing to its index */
} Curator;

json_t *spot_to_json(Spot spot)
{
    return spot.is_placed ? json_pack("[ii]", spot.x, spot.y) : NULL;
}

json_t *nails_to_json(const Spot *nails, uint32_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        if (nails[i].is_placed)
            json_array_append_new(list, spot_to_json(nails[i]));
    return list;
}

static void add_label(json_t *labels, const char *kind, Caption caption)
{
    Position text = caption.text;
    g_autofree char *written =
        text.source ? g_strndup(text.source->text + text.start, text.end - text.start) : NULL;
    if (written && *g_strstrip(written))
        json_array_append_new(labels,
                              json_pack("{ss so so*}", "kind", kind, "text", json_text(written),
                                        "at", spot_to_json(caption.corner)));
}

static json_t *location_to_json(const Location *location)
{
    LocationDrawing drawing = location->drawing ? *location->drawing : (LocationDrawing){0};
    json_t *labels = json_array();
    if (!drawing.is_nameless)
        json_array_append_new(labels, json_pack("{ss so so*}", "kind", "name", "text",
                                                json_text(location->name), "at",
                                                spot_to_json(drawing.name_corner)));
    add_label(labels, "invariant", drawing.invariant);
    const char *haste = location->is_committed ? "committed"
                        : location->is_urgent  ? "urgent"
                                               : NULL;
    return json_pack("{so sb ss* so* so}", "name", json_text(location->name), "isInitial",
                     location->is_initial, "haste", haste, "at", spot_to_json(drawing.centre),
                     "labels", labels);
}

static json_t *edge_to_json(uint32_t source, uint32_t target, const EdgeDrawing *drawing)
{
    json_t *labels = json_array();
    json_t *nails = drawing ? nails_to_json(drawing->nails, drawing->nail_count) : json_array();
    for (int kind = 0; drawing && kind < EDGE_CAPTIONS; kind++)
        add_label(labels, caption_keys[kind], drawing->captions[kind]);
    return json_pack("{si si so so}", "source", (int)source, "target", (int)target, "labels",
                     labels, "nails", nails);
}

/* Takes `edges`, and returns the index of the drawing. */
static uint32_t hang(Curator *curator, const Process *process, json_t *edges)
{
    json_t *locations = json_array();
    for (uint32_t l = 0; l < process->location_count; l++)
        json_array_append_new(locations, location_to_json(&process->locations[l]));
    g_autoptr(json_t) drawing = json_pack("{so so}", "locations", locations, "edges", edges);
    GString *text = g_string_new(NULL);
    json_append_and_release(text, json_incref(drawing));
    void *index = NULL;
    if (!g_hash_table_lookup_extended(curator->texts, text->str, NULL, &index)) {
        index = GSIZE_TO_POINTER(json_array_size(curator->gallery->drawings));
        json_array_append(curator->gallery->drawings, drawing);
    }
    g_hash_table_insert(curator->texts, g_string_free(text, FALSE), index);
    return GPOINTER_TO_UINT(index);
}

/* In these two, `first..end` are the edges of the process. */

static uint32_t hang_instance(Curator *curator, const Process *process, uint32_t first,
                              uint32_t end)
{
    const Drawing *template = process->drawing;
    if (!g_hash_table_contains(curator->templates, template)) {
        json_t *edges = json_array();
        for (uint32_t e = 0; e < template->edge_count; e++) {
            const EdgeDrawing *edge = template->edges[e];
            json_array_append_new(edges, edge_to_json(edge->source, edge->target, edge));
            g_hash_table_insert(curator->places, (void *)edge, GUINT_TO_POINTER(e));
        }
        g_hash_table_insert(curator->templates, (void *)template,
                            GUINT_TO_POINTER(hang(curator, process, edges)));
    }
    for (uint32_t e = first; e < end; e++)
        curator->gallery->of_edge[e] = GPOINTER_TO_UINT(
            g_hash_table_lookup(curator->places, curator->network->edges[e].drawing));
    return GPOINTER_TO_UINT(g_hash_table_lookup(curator->templates, template));
}

/* The edges of a net's process are its transitions, which plan.c draws. */
static uint32_t hang_single(Curator *curator, const Process *process, uint32_t first, uint32_t end)
{
    json_t *edges = json_array();
    for (uint32_t e = first; e < end; e++) {
        const Edge *edge = &curator->network->edges[e];
        if (!curator->network->net)
            json_array_append_new(edges, edge_to_json(edge->source, edge->target, edge->drawing));
        curator->gallery->of_edge[e] = e - first;
    }
    return hang(curator, process, edges);
}

Gallery *gallery_new(const Network *network)
{
    Gallery *gallery = g_new(Gallery, 1);
    *gallery = (Gallery){json_array(), g_new(uint32_t, network->process_count),
                         g_new(uint32_t, network->edge_count)};
    g_autoptr(GHashTable) templates = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Curator curator = {network, gallery, templates, places, texts};
    for (uint32_t p = 0, first = 0, end = 0; p < network->process_count; p++, first = end) {
        const Process *process = &network->processes[p];
        while (end < network->edge_count && network->edges[end].process == p)
            end++;
        gallery->of_process[p] =
            (process->drawing ? hang_instance : hang_single)(&curator, process, first, end);
    }
    return gallery;
}

void gallery_free(Gallery *gallery)
{
    json_decref(gallery->drawings);
    g_free(gallery->of_process);
    g_free(gallery->of_edge);
    g_free(gallery);
}
