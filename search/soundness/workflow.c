#include "search/soundness/workflow.h"

#include <string.h>

static uint32_t *unreached_new(uint32_t count)
{
    return memset(g_new(uint32_t, count + 1), 0xff, count * sizeof(uint32_t));
}

Flow workflow_flow(const Workflow *workflow, FlowKind kind)
{
    const Net *net = workflow->net;
    bool is_forward = kind != FLOW_BACKWARD;
    Flow flow = {unreached_new(net->place_count), unreached_new(net->transition_count),
                 g_new(uint32_t, net->place_count)};
    g_autofree uint32_t *arrivals = g_new0(uint32_t, net->transition_count);
    uint32_t *queue = flow.order;
    queue[0] = is_forward ? workflow->source : workflow->sink;
    flow.of_place[queue[0]] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const NetPlace *place = &net->places[queue[head]];
        FOR_EACH_NET_ARC (arc, is_forward ? place->consumers : place->producers) {
            const NetTransition *transition = &net->transitions[arc->node];
            if (++arrivals[arc->node] != (kind == FLOW_ENABLING ? transition->inputs.count : 1))
                continue;
            flow.of_transition[arc->node] = queue[head];
            FOR_EACH_NET_ARC (next, is_forward ? transition->outputs : transition->inputs)
                if (flow.of_place[next->node] == UNREACHED)
                    flow.of_place[queue[tail++] = next->node] = arc->node;
        }
    }
    return flow;
}

void flow_clear(Flow *flow)
{
    g_free(flow->of_place);
    g_free(flow->of_transition);
    g_free(flow->order);
}

/* Takes `flaw`. */
static bool require(bool holds, Flaw *flaw, GPtrArray *flaws)
{
    if (!holds && flaws)
        g_ptr_array_add(flaws, flaw);
    else
        flaw_free(flaw);
    return holds;
}

static bool find_end(const Net *net, FlawKind kind, uint32_t *end, GPtrArray *flaws)
{
    Flaw *flaw = flaw_new(kind, NULL);
    for (uint32_t p = 0; p < net->place_count; p++) {
        if ((kind == FLAW_SOURCES ? net->places[p].producers : net->places[p].consumers).count > 0)
            continue;
        g_array_append_val(flaw->places, p);
        *end = p;
    }
    return require(flaw->places->len == 1, flaw, flaws);
}

static void list_unreached(GArray *nodes, const uint32_t *forward, const uint32_t *backward,
                           uint32_t count)
{
    for (uint32_t node = 0; node < count; node++)
        if (forward[node] == UNREACHED || backward[node] == UNREACHED)
            g_array_append_val(nodes, node);
}

bool workflow_read(const Net *net, Workflow *workflow, GPtrArray *flaws)
{
    *workflow = (Workflow){.net = net};
    bool has_source = find_end(net, FLAW_SOURCES, &workflow->source, flaws);
    if (!find_end(net, FLAW_SINKS, &workflow->sink, flaws) || !has_source)
        return false;
    g_auto(Flow) forward = workflow_flow(workflow, FLOW_FORWARD);
    g_auto(Flow) backward = workflow_flow(workflow, FLOW_BACKWARD);
    Flaw *flaw = flaw_new(FLAW_OFF_PATH, NULL);
    list_unreached(flaw->places, forward.of_place, backward.of_place, net->place_count);
    list_unreached(flaw->transitions, forward.of_transition, backward.of_transition,
                   net->transition_count);
    return require(flaw->places->len + flaw->transitions->len == 0, flaw, flaws);
}

uint32_t draft_add_transition(Net *draft, const NetTransition *model, const uint32_t *places)
{
    const NetArcs lists[] = {[ARC_INPUT] = model->inputs,
                             [ARC_OUTPUT] = model->outputs,
                             [ARC_INHIBITOR] = model->inhibitors};
    uint32_t added = net_add_transition(draft, model->name, model->position);
    for (ArcKind kind = 0; kind < G_N_ELEMENTS(lists); kind++)
        FOR_EACH_NET_ARC (arc, lists[kind])
            net_add_arc(draft, kind, places ? places[arc->node] : arc->node, added, arc->weight);
    return added;
}

Net *workflow_draft(const Workflow *workflow)
{
    const Net *net = workflow->net;
    Net *draft = net_new();
    for (uint32_t p = 0; p < net->place_count; p++)
        net_add_place(draft, net->places[p].name, p == workflow->source);
    for (uint32_t t = 0; t < net->transition_count; t++)
        draft_add_transition(draft, &net->transitions[t], NULL);
    return draft;
}

int32_t *workflow_follow(const Workflow *workflow, const GArray *run)
{
    int32_t *marking = g_new0(int32_t, workflow->net->place_count);
    marking[workflow->source] = 1;
    for (uint32_t i = 0; i < run->len; i++)
        transition_fire(&workflow->net->transitions[g_array_index(run, uint32_t, i)], marking);
    return marking;
}

bool workflow_is_complete(const Workflow *workflow, const int32_t *marking)
{
    for (uint32_t p = 0; p < workflow->net->place_count; p++)
        if (marking[p] != (p == workflow->sink))
            return false;
    return true;
}
