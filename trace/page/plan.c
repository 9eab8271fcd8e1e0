#include "trace/page/plan.h"

#include "models/net/drawing.h"
#include "trace/page/gallery.h"

static json_t *node_to_json(const char *title, const NodeDrawing *drawing)
{
    if (!drawing)
        return json_pack("{so}", "name", json_text(title));
    return json_pack("{so so* so* si so*}", "name", json_text(title), "label",
                     drawing->label ? json_text(drawing->label) : NULL, "at",
                     spot_to_json(drawing->centre), "page", (int)drawing->page, "isSilent",
                     drawing->is_silent ? json_true() : NULL);
}

static json_t *arc_to_json(const Net *net, ArcKind kind, uint32_t place, uint32_t transition)
{
    int ends[] = {(int)place, (int)(net->place_count + transition)};
    return json_pack("[iib]", ends[kind == ARC_OUTPUT], ends[kind != ARC_OUTPUT],
                     kind == ARC_INHIBITOR);
}

static void add_arcs(json_t *arcs, const Net *net, ArcKind kind, uint32_t transition, NetArcs list)
{
    FOR_EACH_NET_ARC (arc, list) {
        json_t *entry = arc_to_json(net, kind, arc->node, transition);
        json_array_append_new(entry, json_integer(arc->weight));
        json_array_append_new(arcs, entry);
    }
}

static json_t *bends_to_json(const Net *net)
{
    json_t *bends = json_array();
    for (uint32_t i = 0; net->drawing && i < net->drawing->arc_count; i++) {
        const ArcDrawing *arc = &net->drawing->arcs[i];
        json_array_append_new(
            bends, json_pack("[oo]", arc_to_json(net, arc->kind, arc->place, arc->transition),
                             nails_to_json(arc->nails, arc->nail_count)));
    }
    return bends;
}

json_t *plan_to_json(const Net *net)
{
    const NetDrawing *drawing = net->drawing;
    json_t *nodes = json_array();
    json_t *arcs = json_array();
    for (uint32_t p = 0; p < net->place_count; p++)
        json_array_append_new(
            nodes, node_to_json(place_title(net, p), drawing ? &drawing->places[p] : NULL));
    for (uint32_t t = 0; t < net->transition_count; t++) {
        json_array_append_new(nodes, node_to_json(transition_title(net, t),
                                                  drawing ? &drawing->transitions[t] : NULL));
        add_arcs(arcs, net, ARC_INPUT, t, net->transitions[t].inputs);
        add_arcs(arcs, net, ARC_INHIBITOR, t, net->transitions[t].inhibitors);
        add_arcs(arcs, net, ARC_OUTPUT, t, net->transitions[t].outputs);
    }
    return json_pack("{so si so so}", "nodes", nodes, "placeCount", (int)net->place_count, "arcs",
                     arcs, "bends", bends_to_json(net));
}
