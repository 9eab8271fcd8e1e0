#include "search/soundness/idle.h"

#include "search/soundness/goals.h"

enum {
    NEIGHBOUR_WORK = 5,
    FEW_SUSPECTS = 8, /* are not worth walks */
    IDLE_WALKS = 3,   /* that may bring no news in a row */
    WALKS_IN_TURN = 4,
    SETUPS_IN_GLANCE = 4, /* of a search, which counts only its own work */
};

static void list_suspects(const Audit *audit, GArray *suspects)
{
    g_array_set_size(suspects, 0);
    for (uint32_t t = 0; t < audit->workflow.net->transition_count; t++)
        if (!audit->busy[t])
            g_array_append_val(suspects, t);
}

void idleness_conclude(Audit *audit, FlawKind kind, const char *method)
{
    Flaw *flaw = flaw_new(kind, NULL);
    list_suspects(audit, flaw->transitions);
    audit->soundness->unchecked &= ~FLAW_BIT(kind);
    if (flaw->transitions->len > 0)
        audit_add(audit, flaw, method);
    else
        flaw_free(flaw);
}

static bool mark_busy(Audit *audit, uint32_t transition)
{
    bool is_news = !audit->busy[transition];
    audit->busy[transition] = true;
    return is_news;
}

/* False if the run tells nothing new. */
static bool acquit(Audit *audit, const GArray *run)
{
    const Net *net = audit->workflow.net;
    g_autofree int32_t *marking = workflow_follow(&audit->workflow, run);
    bool has_news = false;
    for (uint32_t i = 0; i < run->len; i++)
        has_news |= mark_busy(audit, g_array_index(run, uint32_t, i));
    for (uint32_t t = 0; t < net->transition_count; t++)
        has_news |= transition_is_enabled(&net->transitions[t], marking) && mark_busy(audit, t);
    return has_news;
}

static bool is_enabled_by(const NetTransition *transition, NetArcs tokens)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (arc->weight > arcs_weight(tokens, arc->node))
            return false;
    return transition->inhibitors.count == 0;
}

/* Whether it is enabled just before, or just after, some transition that can fire. */
static bool has_busy_neighbour(const Audit *audit, const NetTransition *transition, Meter *meter)
{
    const Net *net = audit->workflow.net;
    const NetPlace *quietest = &net->places[transition->inputs.arcs[0].node];
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (net->places[arc->node].consumers.count < quietest->consumers.count)
            quietest = &net->places[arc->node];
    meter_count(meter,
                (uint64_t)NEIGHBOUR_WORK * (quietest->consumers.count + quietest->producers.count),
                0);
    FOR_EACH_NET_ARC (arc, quietest->consumers)
        if (audit->busy[arc->node] && is_enabled_by(transition, net->transitions[arc->node].inputs))
            return true;
    FOR_EACH_NET_ARC (arc, quietest->producers)
        if (audit->busy[arc->node] &&
            is_enabled_by(transition, net->transitions[arc->node].outputs))
            return true;
    return false;
}

/* Going down the numbers is going along the branches. */
static void narrow_suspects(Audit *audit, FlawKind kind, GArray *suspects)
{
    const Net *net = audit->workflow.net;
    Meter meter = {.budget = audit->search.budget};
    for (uint32_t t = net->transition_count;
         kind == FLAW_DEAD && t-- > 0 && !budget_spent(meter.budget);)
        audit->busy[t] = audit->busy[t] || has_busy_neighbour(audit, &net->transitions[t], &meter);
    list_suspects(audit, suspects);
}

/* A random run acquits some transitions in every branch, where a directed one acquits just one. */
static void wander(Audit *audit, FlawKind kind, uint64_t allowance)
{
    const Network *network = audit->network;
    const Expr *end = kind == FLAW_DEAD ? expr_deadlock(network->pool)
                                        : goal_is_complete(network, audit->workflow.sink);
    Method method = {.search = SEARCH_WALK, .threads = 1};
    for (int idle = 0; idle < IDLE_WALKS;) {
        method.seed = audit->search.seed++;
        g_autoptr(GArray) run =
            audit_reach(audit, &method, network, end, allowance / WALKS_IN_TURN).run;
        if (!run)
            return;
        idle = acquit(audit, run) ? 0 : idle + 1;
    }
}

Reply idleness_pursue(Audit *audit, FlawKind kind, Witness *witness, uint64_t allowance)
{
    Budget *budget = audit->search.budget;
    g_autoptr(GArray) suspects = nodes_new();
    narrow_suspects(audit, kind, suspects);
    if (suspects->len > FEW_SUSPECTS)
        wander(audit, kind, allowance);
    uint64_t start = budget->work;
    for (narrow_suspects(audit, kind, suspects); suspects->len > 0;
         narrow_suspects(audit, kind, suspects)) {
        if (!budget_count(budget, audit->glance / SETUPS_IN_GLANCE, 0) ||
            budget->work - start >= allowance)
            return (Reply){.wants_more = true};
        Reply reply = witness(audit, suspects, allowance - (budget->work - start));
        g_autoptr(GArray) run = reply.run;
        if (run)
            acquit(audit, run);
        else if (reply.is_complete)
            break;
        else
            return reply;
    }
    idleness_conclude(audit, kind, REACHABILITY_METHOD);
    return (Reply){.is_complete = true};
}
