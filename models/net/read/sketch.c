#include "models/net/read/sketch.h"

#include "base/suggestion.h"
#include "models/net/read/capacity.h"

#include <string.h>

Sketch *sketch_new(const char *file)
{
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){.file = file,
                       .net = net_new(),
                       .arena = arena_new(),
                       .nodes = g_hash_table_new(g_str_hash, g_str_equal),
                       .declared = g_ptr_array_new(),
                       .links = g_array_new(FALSE, FALSE, sizeof(Link)),
                       .finals = g_array_new(FALSE, FALSE, sizeof(Tokens))};
    return sketch;
}

void sketch_free(Sketch *sketch)
{
    g_clear_pointer(&sketch->net, net_free);
    arena_free(sketch->arena);
    g_hash_table_unref(sketch->nodes);
    g_ptr_array_unref(sketch->declared);
    g_array_unref(sketch->links);
    g_array_unref(sketch->finals);
    g_clear_error(&sketch->error);
    g_free(sketch);
}

SketchNode *sketch_mention(Sketch *sketch, const Element *element, const char *attribute)
{
    const char *id = element_attribute(element, attribute);
    if (!id || !*id) {
        sketch_fail(sketch, element, "this <%s> has no '%s'", element->name, attribute);
        return NULL;
    }
    SketchNode *node = g_hash_table_lookup(sketch->nodes, id);
    if (node)
        return node;
    node = ARENA_NEW(sketch->arena, SketchNode, 1);
    *node = (SketchNode){arena_strdup(sketch->net->arena, id), .line = element->tag.line,
                         .column = element->tag.column};
    g_hash_table_insert(sketch->nodes, (void *)node->id, node);
    return node;
}

SketchNode *sketch_declare(Sketch *sketch, const Element *element, SketchKind kind, uint32_t level)
{
    SketchNode *node = sketch_mention(sketch, element, "id");
    if (!node)
        return NULL;
    bool is_port = kind == SKETCH_PLACE && node->kind == kind && node->level != level;
    if (node->kind == SKETCH_UNDECLARED)
        g_ptr_array_add(sketch->declared, node);
    else if (!is_port)
        sketch_fail(sketch, element, "the id '%s' is already used on line %u", node->id,
                    node->line);
    node->is_port |= is_port;
    if (sketch->error || (is_port && node->level < level))
        return NULL;
    node->kind = kind;
    node->level = level;
    node->line = element->tag.line;
    node->column = element->tag.column;
    return node;
}

/* The elements are gone by now, so a diagnostic has only their places. */
static Position position_at(const Sketch *sketch, uint32_t line, uint32_t column, const char *tag)
{
    Source source = {sketch->file, tag, strlen(tag), line, .column = column};
    return source_whole(arena_copy(sketch->net->arena, &source, sizeof source));
}

static Position node_position(const Sketch *sketch, const SketchNode *node)
{
    return position_at(sketch, node->line, node->column, node->id);
}

static bool fail_undeclared(Sketch *sketch, const SketchNode *node)
{
    Suggestion suggestion = {.typed = node->id};
    for (uint32_t i = 0; i < sketch->declared->len; i++)
        suggestion_consider(&suggestion, ((SketchNode *)sketch->declared->pdata[i])->id);
    g_autofree char *advice = suggestion_text(&suggestion);
    return position_fail(node_position(sketch, node), &sketch->error, DOWSER_ERROR_INPUT,
                         "no place or transition has the id '%s'%s", node->id, advice);
}

/* Moves `*node` on to the place or transition that it stands for. */
static bool resolve(Sketch *sketch, SketchNode **node)
{
    SketchNode *first = *node;
    for (uint32_t steps = 0; (*node)->kind == SKETCH_REFERENCE; *node = (*node)->referent)
        if (steps++ > sketch->declared->len)
            return position_fail(node_position(sketch, first), &sketch->error, DOWSER_ERROR_INPUT,
                                 "the references from '%s' go round in a circle", first->id);
    for (SketchNode *next = NULL; first != *node; first = next) {
        next = first->referent;
        first->referent = *node;
    }
    return (*node)->kind != SKETCH_UNDECLARED || fail_undeclared(sketch, *node);
}

/* A label tells nodes apart unless another node of the kind has it as its label or id. */
static void give_titles(const Sketch *sketch, SketchKind kind, NodeDrawing *drawings)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    SketchNode **nodes = (SketchNode **)sketch->declared->pdata;
    for (uint32_t i = 0; i < sketch->declared->len; i++) {
        void *label = (void *)nodes[i]->drawing.label;
        if (nodes[i]->kind == kind && label && label != nodes[i]->id)
            g_hash_table_insert(counts, label,
                                GINT_TO_POINTER(1 + g_hash_table_contains(counts, label)));
    }
    for (uint32_t i = 0; i < sketch->declared->len; i++) {
        const SketchNode *node = nodes[i];
        if (node->kind != kind || node->is_refined)
            continue;
        const char *label = node->drawing.label;
        const char *title = label ? label : node->id;
        if (title != node->id) {
            const SketchNode *namesake = g_hash_table_lookup(sketch->nodes, label);
            if (GPOINTER_TO_INT(g_hash_table_lookup(counts, label)) > 1 ||
                (namesake && namesake->kind == kind))
                title = arena_printf(sketch->net->arena, "%s (%s)", label, node->id);
        }
        drawings[node->number] = node->drawing;
        drawings[node->number].title = title;
    }
}

static bool add_nodes(Sketch *sketch, NetDrawing *drawing)
{
    Net *net = sketch->net;
    for (uint32_t i = 0; i < sketch->declared->len; i++) {
        SketchNode *node = sketch->declared->pdata[i];
        node->is_refined &= node->kind == SKETCH_TRANSITION;
        if (node->kind == SKETCH_PLACE)
            node->number = net_add_place(net, node->id, node->initial);
        else if (node->kind == SKETCH_TRANSITION && !node->is_refined)
            node->number = net_add_transition(
                net, node->id, position_at(sketch, node->line, node->column, "<transition>"));
        else if (!resolve(sketch, &node))
            return false;
    }
    NodeDrawing *places = ARENA_NEW(net->arena, NodeDrawing, net->place_count);
    NodeDrawing *transitions = ARENA_NEW(net->arena, NodeDrawing, net->transition_count);
    give_titles(sketch, SKETCH_PLACE, places);
    give_titles(sketch, SKETCH_TRANSITION, transitions);
    drawing->places = places;
    drawing->transitions = transitions;
    return true;
}

#define fail_link(sketch, link, ...)                                                               \
    position_fail(position_at(sketch, (link).line, (link).column, "<arc>"), &(sketch)->error,      \
                  __VA_ARGS__)

static bool add_link(Sketch *sketch, Link link, GArray *loads, GArray *bent)
{
    if (!resolve(sketch, &link.source) || !resolve(sketch, &link.target))
        return false;
    bool is_from_place = link.source->kind == SKETCH_PLACE;
    if (link.source->kind == link.target->kind)
        return fail_link(sketch, link, DOWSER_ERROR_INPUT, "this arc joins two %s, '%s' and '%s'",
                         is_from_place ? "places" : "transitions", link.source->id,
                         link.target->id);
    const SketchNode *place = is_from_place ? link.source : link.target;
    const SketchNode *transition = is_from_place ? link.target : link.source;
    if (link.kind == LINK_INHIBITOR && !is_from_place)
        return fail_link(sketch, link, DOWSER_ERROR_INPUT,
                         "an inhibitor arc must start at its place, '%s'", place->id);
    if (transition->is_refined)
        return (place->is_port && link.kind == LINK_FLOW && link.weight == 1) ||
               fail_link(sketch, link, DOWSER_ERROR_UNSUPPORTED,
                         "the subprocess '%s' can only have plain arcs, to the places that it "
                         "shares with its parent",
                         transition->id);
    ArcKind kind = link.kind == LINK_INHIBITOR ? ARC_INHIBITOR
                   : is_from_place             ? ARC_INPUT
                                               : ARC_OUTPUT;
    net_add_arc(sketch->net, kind, place->number, transition->number, link.weight);
    if (link.kind == LINK_READ)
        net_add_arc(sketch->net, is_from_place ? ARC_OUTPUT : ARC_INPUT, place->number,
                    transition->number, link.weight);
    Load load = {place->number, transition->number, place->capacity,
                 is_from_place ? -link.weight : link.weight};
    if (link.kind == LINK_FLOW && place->capacity > 0)
        g_array_append_val(loads, load);
    ArcDrawing drawing = {kind, place->number, transition->number, link.nail_count, link.nails};
    if (link.nail_count > 0)
        g_array_append_val(bent, drawing);
    return true;
}

static bool add_links(Sketch *sketch, NetDrawing *drawing)
{
    g_autoptr(GArray) loads = g_array_new(FALSE, FALSE, sizeof(Load));
    g_autoptr(GArray) bent = g_array_new(FALSE, FALSE, sizeof(ArcDrawing));
    for (uint32_t i = 0; i < sketch->links->len; i++)
        if (!add_link(sketch, g_array_index(sketch->links, Link, i), loads, bent))
            return false;
    capacities_enforce(sketch->net, loads);
    drawing->arcs = arena_copy(sketch->net->arena, bent->data, bent->len * sizeof(ArcDrawing));
    drawing->arc_count = bent->len;
    return true;
}

static bool add_final_marking(Sketch *sketch, NetDrawing *drawing)
{
    if (sketch->finals->len == 0)
        return true;
    int32_t *marking = ARENA_NEW(sketch->net->arena, int32_t, sketch->net->place_count);
    drawing->final_marking = marking;
    for (uint32_t i = 0; i < sketch->finals->len; i++) {
        Tokens tokens = g_array_index(sketch->finals, Tokens, i);
        if (!resolve(sketch, &tokens.place))
            return false;
        if (tokens.place->kind != SKETCH_PLACE)
            return position_fail(node_position(sketch, tokens.place), &sketch->error,
                                 DOWSER_ERROR_INPUT,
                                 "the final marking has tokens on a transition");
        marking[tokens.place->number] = tokens.count;
    }
    return true;
}

Net *sketch_to_net(Sketch *sketch)
{
    NetDrawing *drawing = ARENA_NEW(sketch->net->arena, NetDrawing, 1);
    if (!add_nodes(sketch, drawing) || !add_links(sketch, drawing) ||
        !add_final_marking(sketch, drawing))
        return NULL;
    drawing->page_count = sketch->page_count;
    sketch->net->drawing = drawing;
    return g_steal_pointer(&sketch->net);
}
