#include "search/soundness/free_choice.h"

#include "models/net/invariants.h"

enum {
    ARC_WORK = 8,
    RANK_EFFORTS = 30, /* times the usual one for invariants */
};

/* A cluster goes by the first of its transitions. */
static uint32_t cluster_of(const Net *net, uint32_t transition)
{
    return net->places[net->transitions[transition].inputs.arcs[0].node].consumers.arcs[0].node;
}

static bool is_free_choice(const Net *net)
{
    for (uint32_t t = 0; t < net->transition_count; t++) {
        uint32_t cluster = cluster_of(net, t);
        if (net->transitions[t].inputs.count != net->transitions[cluster].inputs.count)
            return false;
        FOR_EACH_NET_ARC (arc, net->transitions[t].inputs)
            if (net->places[arc->node].consumers.arcs[0].node != cluster)
                return false;
    }
    return !net->has_weights && !net->has_inhibitors;
}

/* The places that enabling never reaches are the greatest siphon without the source. */
static bool marks_all_siphons(const Workflow *workflow)
{
    g_auto(Flow) flow = workflow_flow(workflow, FLOW_ENABLING);
    for (uint32_t p = 0; p < workflow->net->place_count; p++)
        if (flow.of_place[p] == UNREACHED)
            return false;
    return true;
}

/* Each array is by place, transition or cluster. A round finds one siphon. */
typedef struct {
    const Workflow *workflow;
    Flow from_source, to_sink;
    uint32_t round;
    uint32_t *joined;  /* the last round in which the place was a member, or 0 */
    uint32_t *steered; /* the last round in which the cluster lay on the way to the sink */
    int32_t *balance;  /* all 0 between rounds */
    GArray *members;
} Cover;

static void join(Cover *cover, uint32_t place)
{
    if (cover->joined[place] != cover->round)
        g_array_append_val(cover->members, place);
    cover->joined[place] = cover->round;
}

/* Takes one input of each cluster that fills a member: the one on the way from `place` to the sink,
 * or else the one nearest to the source. So the siphon is strongly connected, hence minimal. */
static void find_minimal_siphon(Cover *cover, uint32_t place)
{
    const Net *net = cover->workflow->net;
    cover->round++;
    g_array_set_size(cover->members, 0);
    for (join(cover, place); place != cover->workflow->sink; join(cover, place)) {
        uint32_t onward = cover->to_sink.of_place[place];
        cover->steered[cluster_of(net, onward)] = cover->round;
        place = cover->to_sink.of_transition[onward];
    }
    for (uint32_t i = 0; i < cover->members->len; i++)
        FOR_EACH_NET_ARC (arc, net->places[g_array_index(cover->members, uint32_t, i)].producers)
            if (cover->steered[cluster_of(net, arc->node)] != cover->round)
                join(cover, cover->from_source.of_transition[arc->node]);
}

/* Whether no transition changes the number of tokens in the siphon. */
static bool is_state_machine(Cover *cover, Meter *meter)
{
    int64_t unbalanced = 0;
    for (uint32_t i = 0; i < cover->members->len; i++) {
        NetArcs effects =
            cover->workflow->net->places[g_array_index(cover->members, uint32_t, i)].effects;
        FOR_EACH_NET_ARC (arc, effects) {
            unbalanced -= cover->balance[arc->node] != 0;
            cover->balance[arc->node] += arc->weight;
            unbalanced += cover->balance[arc->node] != 0;
        }
        meter_count(meter, ARC_WORK * (effects.count + 1), 0);
    }
    return unbalanced == 0;
}

/* In a sound net every minimal siphon is a state machine, so the first that is not refutes it. */
static Ruling cover_by_state_machines(const Workflow *workflow, Budget *budget)
{
    const Net *net = workflow->net;
    g_auto(Flow) from_source = workflow_flow(workflow, FLOW_FORWARD);
    g_auto(Flow) to_sink = workflow_flow(workflow, FLOW_BACKWARD);
    g_autofree uint32_t *joined = g_new0(uint32_t, net->place_count);
    g_autofree uint32_t *steered = g_new0(uint32_t, net->transition_count);
    g_autofree int32_t *balance = g_new0(int32_t, net->transition_count);
    g_autoptr(GArray) members = nodes_new();
    Cover cover = {workflow, from_source, to_sink, 0, joined, steered, balance, members};
    Meter meter = {.budget = budget};
    for (uint32_t p = 0; p < net->place_count && !budget_spent(budget); p++) {
        if (joined[p])
            continue;
        find_minimal_siphon(&cover, p);
        if (!is_state_machine(&cover, &meter))
            return RULING_UNSOUND;
    }
    return budget_spent(budget) ? RULING_NONE : RULING_SOUND;
}

/* The transition back to the source adds one cluster, and raises the rank if it breaks a flow. */
static Ruling compare_rank(const Workflow *workflow, Budget *budget)
{
    const Net *net = workflow->net;
    g_autoptr(Arena) arena = arena_new();
    uint64_t effort = invariants_usual_effort(net);
    Invariants invariants = invariants_find_flows(net, RANK_EFFORTS * effort, arena);
    budget_count(budget, effort, 0);
    if (!invariants.is_complete)
        return RULING_NONE;
    uint32_t rank = net->place_count - invariants.flow_count;
    bool is_raised = false;
    for (uint32_t i = 0; i < invariants.flow_count; i++)
        is_raised |= arcs_weight(invariants.flows[i].weights, workflow->source) !=
                     arcs_weight(invariants.flows[i].weights, workflow->sink);
    uint32_t clusters = 1;
    for (uint32_t t = 0; t < net->transition_count; t++)
        clusters += cluster_of(net, t) == t;
    return rank + is_raised == clusters - 1 ? RULING_SOUND : RULING_UNSOUND;
}

Ruling free_choice_ruling(const Workflow *workflow, Budget *budget)
{
    if (!is_free_choice(workflow->net))
        return RULING_NONE;
    if (!marks_all_siphons(workflow))
        return RULING_UNSOUND;
    Ruling cover = cover_by_state_machines(workflow, budget);
    return cover == RULING_SOUND ? compare_rank(workflow, budget) : cover;
}
