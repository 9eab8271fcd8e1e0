#include "search/soundness/miniature.h"

static Net *short_circuit(const Workflow *workflow)
{
    Net *net = workflow_draft(workflow);
    uint32_t restart = net_add_transition(net, "", (Position){0});
    net_add_arc(net, ARC_INPUT, workflow->sink, restart, 1);
    net_add_arc(net, ARC_OUTPUT, workflow->source, restart, 1);
    net_finish(net);
    return net;
}

static Net *cut_open(Miniature *miniature, uint32_t sink)
{
    const Net *circuit = miniature->reduction->net;
    Net *net = net_new();
    miniature->numbers = g_new(uint32_t, circuit->transition_count);
    for (uint32_t p = 0; p < circuit->place_count; p++)
        net_add_place(net, circuit->places[p].name, circuit->places[p].initial);
    for (uint32_t t = 0; t < circuit->transition_count; t++)
        if (arcs_weight(circuit->transitions[t].inputs, sink) == 0)
            miniature->numbers[draft_add_transition(net, &circuit->transitions[t], NULL)] = t;
    net_finish(net);
    return net;
}

static bool starts_on_source(const Workflow *workflow)
{
    for (uint32_t p = 0; p < workflow->net->place_count; p++)
        if (workflow->net->places[p].initial != (p == workflow->source))
            return false;
    return true;
}

Miniature *miniature_new(const Workflow *original, Budget *budget)
{
    g_autoptr(Miniature) miniature = g_new0(Miniature, 1);
    g_autofree Wants *watched = g_new0(Wants, original->net->place_count);
    watched[original->source] = watched[original->sink] = WANTS_BOTH;
    miniature->circuit = short_circuit(original);
    miniature->reduction =
        net_reduce(miniature->circuit, (NetQuestion){KEEPS_LIVENESS, .watched = watched}, budget);
    if (!miniature->reduction)
        return NULL;
    const uint32_t *places = miniature->reduction->places;
    Workflow *workflow = &miniature->workflow;
    bool is_alike = workflow_read(cut_open(miniature, places[original->sink]), workflow, NULL) &&
                    workflow->source == places[original->source] &&
                    workflow->sink == places[original->sink] && starts_on_source(workflow);
    return is_alike ? g_steal_pointer(&miniature) : NULL;
}

void miniature_free(Miniature *miniature)
{
    if (miniature->reduction) {
        net_free((Net *)miniature->workflow.net);
        net_reduction_free(miniature->reduction);
    }
    net_free(miniature->circuit);
    g_free(miniature->numbers);
    g_free(miniature);
}

GArray *miniature_lift(const Miniature *miniature, const GArray *sequence, Budget *budget)
{
    g_autoptr(GArray) run = g_array_copy((GArray *)sequence);
    nodes_renumber(run, miniature->numbers);
    return net_reduction_unfold(miniature->reduction, (const uint32_t *)(void *)run->data, run->len,
                                budget);
}
