#include "search/soundness/branches.h"

/* Places come first among the nodes. */
typedef struct {
    uint32_t node;
    uint32_t tries; /* its favourite, and then each arc */
} Frame;

/* The order in which a depth-first walk from the source leaves the nodes. From each place it
 * first takes the shortest way to the sink, and so does a tour, whose runs are the shorter for it.
 */
static Numbering order_by_branch(const Workflow *workflow)
{
    const Net *net = workflow->net;
    uint32_t node_count = net->place_count + net->transition_count;
    Numbering order = {g_new0(uint32_t, net->place_count), g_new0(uint32_t, net->transition_count)};
    Numbering next = order;
    g_autofree bool *is_seen = g_new0(bool, node_count);
    g_autofree Frame *stack = g_new(Frame, node_count);
    g_auto(Flow) to_sink = workflow_flow(workflow, FLOW_BACKWARD);
    stack[0] = (Frame){workflow->source, 0};
    for (uint32_t depth = 1; depth > 0;) {
        Frame *frame = &stack[depth - 1];
        bool is_place = frame->node < net->place_count;
        uint32_t number = frame->node - (is_place ? 0 : net->place_count);
        NetArcs arcs = is_place ? net->places[number].consumers : net->transitions[number].outputs;
        if (frame->tries > arcs.count || arcs.count == 0) {
            *(is_place ? next.places++ : next.transitions++) = number;
            depth--;
            continue;
        }
        uint32_t node = arcs.arcs[MAX(frame->tries, 1) - 1].node;
        if (is_place)
            node = net->place_count + (frame->tries == 0 ? to_sink.of_place[number] : node);
        frame->tries++;
        if (!is_seen[node])
            stack[depth++] = (Frame){node, 0};
        is_seen[node] = true;
    }
    return order;
}

Workflow workflow_sort_by_branch(const Workflow *workflow, Numbering *numbering)
{
    const Net *net = workflow->net;
    Net *copy = net_new();
    g_autofree uint32_t *places = g_new0(uint32_t, net->place_count);
    *numbering = order_by_branch(workflow);
    for (uint32_t i = 0; i < net->place_count; i++) {
        uint32_t p = numbering->places[i];
        places[p] = net_add_place(copy, net->places[p].name, p == workflow->source);
    }
    for (uint32_t i = 0; i < net->transition_count; i++)
        draft_add_transition(copy, &net->transitions[numbering->transitions[i]], places);
    net_finish(copy);
    return (Workflow){copy, places[workflow->source], places[workflow->sink]};
}
