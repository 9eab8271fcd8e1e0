#include "models/uppaal/document.h"

#include "models/query_text.h"
#include "models/syntax/xml.h"
#include "models/uppaal/automaton.h"

#include <string.h>

static const Source *in_context(Parser *parser, const Source *source, const char *context)
{
    Source *copy = arena_copy(parser->arena, source, sizeof *source);
    copy->context = context;
    return copy;
}

static Position tag_position(Parser *parser, const Element *element, const char *context)
{
    return source_whole(in_context(parser, &element->tag, context));
}

static NodeList read_text(Parser *parser, const Element *element, Piece piece, const char *context)
{
    if (element->children)
        parser_fail(parser, tag_position(parser, element->children, context),
                    "<%s> holds only text; write '<' as '&lt;'", element->name);
    return parser_read(parser, in_context(parser, &element->text, context), piece);
}

static NodeList read_children(Parser *parser, const Element *parent, const char *name, Piece piece,
                              const char *context)
{
    NodeList nodes = {0};
    FOR_EACH_CHILD (child, parent, name)
        nodes = node_list_join(nodes, read_text(parser, child, piece, context));
    return nodes;
}

static const Node *read_label(Parser *parser, const Element *parent, const char *kind, Piece piece,
                              const char *context)
{
    const Node *found = NULL;
    FOR_EACH_CHILD (label, parent, "label") {
        if (g_strcmp0(element_attribute(label, "kind"), kind) != 0)
            continue;
        const Node *nodes = read_text(parser, label, piece, context).first;
        if (found && nodes)
            parser_fail(parser, nodes->position, "a second label of kind '%s'", kind);
        found = found ? found : nodes;
    }
    return found;
}

/* Labels of the other kinds bear on no symbolic run, but a mistyped kind must not drop a guard. */
static void check_label_kinds(Parser *parser, const Element *parent, const char *const *known,
                              const char *context)
{
    FOR_EACH_CHILD (label, parent, "label") {
        const char *kind = element_attribute(label, "kind");
        if (kind && (g_strv_contains(known, kind) || g_str_has_prefix(kind, "comment") ||
                     g_str_has_prefix(kind, "testcode")))
            continue;
        parser_fail(parser, tag_position(parser, label, context),
                    "a <%s> has no label of kind '%s'", parent->name, kind ? kind : "");
    }
}

/* Editors add elements of their own, but a mistyped <committed/> must not go unseen. */
static void check_elements(Parser *parser, const Element *parent, const char *const *known,
                           const char *context)
{
    for (const Element *child = parent->children; child; child = child->next)
        if (!g_strv_contains(known, child->name))
            parser_warn(parser, tag_position(parser, child, context),
                        "<%s> means nothing in a <%s>, and is ignored", child->name, parent->name);
}

/* NULL if it is missing or blank. */
static const char *read_name(Parser *parser, const Element *parent)
{
    const Element *element = element_find(parent->children, "name");
    char *name = element ? g_strstrip(arena_strdup(parser->arena, element->text.text)) : NULL;
    return name && *name ? name : NULL;
}

/* A damaged coordinate only costs the layout, so it is no error. */
static bool read_coordinate(const Element *element, const char *name, int32_t *coordinate)
{
    const char *text = element_attribute(element, name);
    char *end = NULL;
    gint64 value = text ? g_ascii_strtoll(text, &end, 10) : 0;
    *coordinate = (int32_t)value;
    return end != text && *coordinate == value;
}

static Spot read_spot(const Element *element)
{
    Spot spot = {0};
    spot.is_placed =
        read_coordinate(element, "x", &spot.x) && read_coordinate(element, "y", &spot.y);
    return spot;
}

/* Widens a caption to the whole label that it was read from, comments included. */
static void place_caption(Caption *caption, const Element *parent)
{
    FOR_EACH_CHILD (label, parent, "label")
        if (caption->text.source && caption->text.source->text == label->text.text)
            *caption = (Caption){source_whole(&label->text), read_spot(label)};
}

static void place_location(LocationDrawing *drawing, const Element *element)
{
    drawing->centre = read_spot(element);
    drawing->name_corner = read_spot(element_find(element->children, "name"));
    place_caption(&drawing->invariant, element);
}

static void place_edge(Arena *arena, EdgeDrawing *drawing, const Element *element)
{
    for (int kind = 0; kind < EDGE_CAPTIONS; kind++)
        place_caption(&drawing->captions[kind], element);
    FOR_EACH_CHILD (nail, element, "nail")
        drawing->nail_count++;
    Spot *nails = ARENA_NEW(arena, Spot, drawing->nail_count);
    drawing->nails = nails;
    FOR_EACH_CHILD (nail, element, "nail")
        *nails++ = read_spot(nail);
}

static void read_location(Parser *parser, Automaton *automaton, const Element *element,
                          const char *template)
{
    const char *id = element_attribute(element, "id");
    const char *name = read_name(parser, element);
    if (!id) {
        parser_fail(parser, tag_position(parser, element, template), "this location has no id");
        return;
    }
    const char *context =
        arena_printf(parser->arena, "%s, location %s", template, name ? name : id);
    check_label_kinds(parser, element, (const char *[]){"invariant", "exponentialrate", NULL},
                      context);
    check_elements(parser, element, (const char *[]){"name", "label", "urgent", "committed", NULL},
                   context);
    const Node *invariant = read_label(parser, element, "invariant", PIECE_CONDITION, context);
    Node *location = automaton_add_location(automaton, id, name, invariant,
                                            tag_position(parser, element, template));
    place_location(location_drawing(location), element);
    if (element_find(element->children, "urgent"))
        location->flags |= FLAG_URGENT;
    if (element_find(element->children, "committed"))
        location->flags |= FLAG_COMMITTED;
}

/* The location that the child `name` of `parent` refers to. */
static Node *read_reference(Parser *parser, Automaton *automaton, const Element *parent,
                            const char *name, const char *context)
{
    const Element *element = element_find(parent->children, name);
    const char *id = element_attribute(element, "ref");
    const Element *second = element ? element_find(element->next, name) : NULL;
    if (second)
        parser_fail(parser, tag_position(parser, second, context), "a second <%s>", name);
    if (id)
        return automaton_find(automaton, id, tag_position(parser, element, context));
    parser_fail(parser, tag_position(parser, parent, context), "this %s has no <%s ref=\"...\"/>",
                parent->name, name);
    return NULL;
}

static void read_edge(Parser *parser, Automaton *automaton, const Element *element,
                      const char *template)
{
    static const char *const kinds[] = {"select",     "guard",       "synchronisation",
                                        "assignment", "probability", NULL};
    const Node *source = read_reference(parser, automaton, element, "source", template);
    const Node *target = read_reference(parser, automaton, element, "target", template);
    if (!source || !target)
        return;
    const char *context =
        arena_printf(parser->arena, "%s, edge %s -> %s", template, source->name, target->name);
    check_label_kinds(parser, element, kinds, context);
    check_elements(parser, element, (const char *[]){"source", "target", "label", "nail", NULL},
                   context);
    const Node *selections = read_label(parser, element, "select", PIECE_SELECTIONS, context);
    const Node *guard = read_label(parser, element, "guard", PIECE_CONDITION, context);
    const Node *sync = read_label(parser, element, "synchronisation", PIECE_SYNC, context);
    const Node *update = read_label(parser, element, "assignment", PIECE_UPDATE, context);
    Position position = tag_position(parser, element, context);
    const Node *edge = automaton_add_edge(
        automaton, NODE_NEW(parser, NODE_EDGE, position, selections, guard, sync, update), source,
        target);
    place_edge(parser->arena, edge_drawing(edge), element);
}

static Node *read_template(Parser *parser, const Element *element)
{
    Position position = tag_position(parser, element, NULL);
    const char *name = read_name(parser, element);
    if (!name) {
        parser_fail(parser, position, "this template has no name");
        return NULL;
    }
    const char *context = arena_printf(parser->arena, "template %s", name);
    check_elements(parser, element,
                   (const char *[]){"name", "parameter", "declaration", "location", "branchpoint",
                                    "init", "transition", NULL},
                   context);
    NodeList parameters = read_children(parser, element, "parameter", PIECE_PARAMETERS, context);
    NodeList locals = read_children(parser, element, "declaration", PIECE_DECLARATIONS, context);
    FOR_EACH_CHILD (child, element, "branchpoint")
        parser_refuse(parser, tag_position(parser, child, context), "probabilistic branches");

    g_autoptr(Automaton) automaton = automaton_new(parser);
    FOR_EACH_CHILD (child, element, "location")
        read_location(parser, automaton, child, context);
    automaton_name_locations(automaton);
    if (element_find(element->children, "init")) {
        Node *initial = read_reference(parser, automaton, element, "init", context);
        if (initial)
            initial->flags |= FLAG_INITIAL;
    }
    FOR_EACH_CHILD (child, element, "transition")
        read_edge(parser, automaton, child, context);
    return automaton_finish(automaton, name, parameters.first, locals.first, position);
}

/* Authors use formulas that are only a comment as headings. */
static bool is_empty_formula(Arena *arena, const Source *formula)
{
    const Source *clean = query_text_clean(arena, formula, NULL);
    return clean && clean->length == strspn(clean->text, " \t\r\n");
}

static void read_queries(Parser *parser, const Element *queries)
{
    FOR_EACH_CHILD (query, queries, "query") {
        const Element *formula = element_find(query->children, "formula");
        if (formula && !is_empty_formula(parser->arena, &formula->text))
            g_ptr_array_add(parser->formulas, (void *)&formula->text);
    }
}

/* A live sequence chart is a property, which only a `sat:` query uses. */
static NodeList without_charts(Parser *parser, const Element *nta, NodeList nodes)
{
    g_autoptr(GHashTable) charts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_CHILD (chart, nta, "lsc") {
        const char *name = read_name(parser, chart);
        if (name)
            g_hash_table_add(charts, (void *)name);
    }
    NodeList kept = {0};
    while (nodes.first) {
        Node *node = nodes.first;
        nodes.first = g_steal_pointer(&node->next);
        if (node->kind == NODE_INSTANTIATION &&
            g_hash_table_contains(charts, node->body->left->name))
            g_hash_table_add(charts, (void *)node->name);
        else
            kept = node_list_add(kept, node);
    }
    return kept;
}

const Node *document_read(Parser *parser, const void *root)
{
    const Element *nta = root;
    if (!g_str_equal(nta->name, "nta"))
        parser_fail(parser, source_whole(&nta->tag), "the root of a UPPAAL model is <nta>");
    check_elements(parser, nta,
                   (const char *[]){"imports", "declaration", "template", "lsc", "instantiation",
                                    "system", "queries", NULL},
                   NULL);
    NodeList nodes = read_children(parser, nta, "declaration", PIECE_DECLARATIONS, NULL);
    FOR_EACH_CHILD (child, nta, "template")
        nodes = node_list_add(nodes, read_template(parser, child));
    nodes = node_list_join(nodes,
                           read_children(parser, nta, "instantiation", PIECE_DECLARATIONS, NULL));
    nodes = node_list_join(nodes, read_children(parser, nta, "system", PIECE_DECLARATIONS, NULL));
    FOR_EACH_CHILD (child, nta, "queries")
        read_queries(parser, child);
    return without_charts(parser, nta, nodes).first;
}
