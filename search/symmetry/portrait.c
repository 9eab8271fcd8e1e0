#include "search/symmetry/portrait.h"

#include "models/net/net.h"
#include "search/symmetry/expressions.h"
#include "search/symmetry/look_up.h"

/* The roles of the parts of an edge. Its selections take those that follow. */
enum {
    EDGE_PROCESS,
    EDGE_GUARD,
    EDGE_UPDATE,
    EDGE_CHANNEL,
    EDGE_PREPARE,
    EDGE_ROLE_COUNT,
};

static Vertex paint_process(Painter *painter, uint32_t process)
{
    return paint_cell(painter, SORT_NUMBER, (int32_t)painter->network->processes[process].cell);
}

static void paint_locations(Painter *painter, uint32_t number)
{
    const Process *process = &painter->network->processes[number];
    for (uint32_t l = 0; l < process->location_count; l++) {
        const Location *location = &process->locations[l];
        painter_open_scope(painter);
        Vertex parts[] = {paint_process(painter, number),
                          paint_guard(painter, &location->invariant)};
        int32_t haste = location->is_urgent + 2 * location->is_committed;
        picture_tuple(painter->picture,
                      (Label){VERTEX_LOCATION, .traits = {(int32_t)l, location->is_initial, haste}},
                      parts, 2);
    }
}

/* A move names its choice by number, so the values of an open selection are numbers. */
static Vertex paint_selection(Painter *painter, const Selection *selection)
{
    Interval values = selection->values;
    Sort sort = painter_sort_at(painter, STORAGE_TEMP, selection->temp);
    if (!interval_is_point(values))
        painter_unite(painter, sort, SORT_NUMBER);
    Vertex ends[] = {paint_value(painter, sort, values.min),
                     paint_value(painter, sort, values.max)};
    return picture_tuple(painter->picture,
                         (Label){VERTEX_SELECTION, .traits = {(int32_t)selection->temp}}, ends, 2);
}

static void add_part(Painter *painter, GArray *parts, int32_t role, Vertex part)
{
    Vertex vertex = picture_role(painter->picture, role, part);
    g_array_append_val(parts, vertex);
}

static Vertex paint_edge(Painter *painter, const Edge *edge, GArray *parts)
{
    painter_open_scope(painter);
    add_part(painter, parts, EDGE_PROCESS, paint_process(painter, edge->process));
    add_part(painter, parts, EDGE_GUARD, paint_guard(painter, &edge->guard));
    add_part(painter, parts, EDGE_UPDATE, paint_statement(painter, edge->update));
    if (edge->channel)
        add_part(painter, parts, EDGE_CHANNEL,
                 paint_look_up(painter, edge->channel, paint_channel, SORT_NUMBER));
    if (edge->prepare)
        add_part(painter, parts, EDGE_PREPARE, paint_statement(painter, edge->prepare));
    for (uint32_t i = 0; i < edge->selection_count; i++) {
        const Selection *selection = &edge->selections[i];
        if (!interval_is_point(selection->values) ||
            painter_has_used_temp(painter, selection->temp))
            add_part(painter, parts, EDGE_ROLE_COUNT + (int32_t)i,
                     paint_selection(painter, selection));
    }
    Label label = {VERTEX_EDGE,
                   .traits = {(int32_t)edge->source, (int32_t)edge->target, edge->sync}};
    return picture_vertex(painter->picture, label, (Vertex *)parts->data, parts->len);
}

static void paint_vector(Painter *painter, const SyncVector *vector)
{
    g_autofree Vertex *parts = g_new(Vertex, vector->count);
    for (uint32_t i = 0; i < vector->count; i++) {
        Participant participant = vector->participants[i];
        Vertex pair[] = {paint_process(painter, participant.process),
                         paint_channel(painter, SORT_NUMBER, (int32_t)participant.channel)};
        Label label = {VERTEX_PARTICIPANT, .traits = {(int32_t)i, participant.is_weak}};
        parts[i] = picture_vertex(painter->picture, label, pair, 2);
    }
    picture_vertex(painter->picture, (Label){.kind = VERTEX_VECTOR}, parts, vector->count);
}

/* A role for each kind and weight of arc. A plain input, being the commonest, needs no vertex. */
static void add_arcs(Painter *painter, GArray *parts, ArcKind kind, NetArcs arcs)
{
    FOR_EACH_NET_ARC (arc, arcs) {
        Vertex vertex = paint_cell(painter, SORT_NUMBER, (int32_t)arc->node);
        if (kind != ARC_INPUT || arc->weight != 1)
            vertex = picture_vertex(
                painter->picture, (Label){VERTEX_ROLE, .traits = {kind, arc->weight}}, &vertex, 1);
        g_array_append_val(parts, vertex);
    }
}

/* The arcs give a much smaller picture than the expressions that they were lowered to. */
static Vertex paint_transition(Painter *painter, const NetTransition *transition, GArray *parts)
{
    add_arcs(painter, parts, ARC_INPUT, transition->inputs);
    add_arcs(painter, parts, ARC_OUTPUT, transition->outputs);
    add_arcs(painter, parts, ARC_INHIBITOR, transition->inhibitors);
    return picture_vertex(painter->picture, (Label){.kind = VERTEX_EDGE}, (Vertex *)parts->data,
                          parts->len);
}

static void paint_edges(Painter *painter, Vertex *vertices)
{
    const Network *network = painter->network;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (uint32_t e = 0; e < network->edge_count && painter_goes_on(painter); e++) {
        g_array_set_size(parts, 0);
        if (!network->net)
            vertices[e] = paint_edge(painter, &network->edges[e], parts);
        else if (painter->picture)
            vertices[e] = paint_transition(painter, &network->net->transitions[e], parts);
    }
}

static void paint_all(Painter *painter, const Expr *goal, Portrait *portrait)
{
    const Network *network = painter->network;
    painter_start_pass(painter, portrait->picture);
    /* Older vertices are fixed first, so this puts like parts in the order of the model. */
    for (uint32_t c = 0; network->net && c < network->net->place_count; c++)
        paint_cell(painter, SORT_NUMBER, (int32_t)c);
    for (uint32_t p = 0; p < network->process_count && painter_goes_on(painter); p++)
        paint_locations(painter, p);
    paint_edges(painter, portrait->edges);
    for (uint32_t v = 0; v < network->vector_count && painter_goes_on(painter); v++)
        paint_vector(painter, &network->vectors[v]);
    painter_open_scope(painter);
    Vertex formula = paint_number(painter, goal);
    picture_vertex(painter->picture, (Label){.kind = VERTEX_GOAL}, &formula, 1);
}

Portrait *portrait_new(const Network *network, const Expr *goal, Meter *meter)
{
    g_autoptr(Painter) painter = painter_new(network, meter);
    g_autoptr(Portrait) portrait = g_new0(Portrait, 1);
    portrait->edges = g_new(Vertex, network->edge_count);
    paint_all(painter, goal, portrait);
    portrait->picture = picture_new(meter);
    paint_all(painter, goal, portrait);
    return painter_goes_on(painter) ? g_steal_pointer(&portrait) : NULL;
}

void portrait_free(Portrait *portrait)
{
    picture_free(portrait->picture);
    g_free(portrait->edges);
    g_free(portrait);
}
