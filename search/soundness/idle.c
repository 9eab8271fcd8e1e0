#include "search/soundness/idle.h"

enum {
    RIVAL_WORK = 5,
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

bool idleness_acquit(Audit *audit, const GArray *run)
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

static bool needs_no_more(const NetTransition *transition, const NetTransition *other)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (arc->weight > arcs_weight(other->inputs, arc->node))
            return false;
    return transition->inhibitors.count == 0;
}

/* Whether it is enabled whenever one of its rivals is that can fire. */
static bool has_busy_rival(const Audit *audit, const NetTransition *transition, Meter *meter)
{
    const Net *net = audit->workflow.net;
    NetArcs rivals = {.count = UINT32_MAX};
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (net->places[arc->node].consumers.count < rivals.count)
            rivals = net->places[arc->node].consumers;
    FOR_EACH_NET_ARC (arc, rivals)
        if (meter_count(meter, RIVAL_WORK, 0) && audit->busy[arc->node] &&
            needs_no_more(transition, &net->transitions[arc->node]))
            return true;
    return false;
}

static void narrow_suspects(Audit *audit, FlawKind kind, GArray *suspects)
{
    const Net *net = audit->workflow.net;
    Meter meter = {.budget = audit->search.budget};
    for (uint32_t t = 0; t < net->transition_count && kind == FLAW_DEAD; t++)
        audit->busy[t] = audit->busy[t] || has_busy_rival(audit, &net->transitions[t], &meter);
    list_suspects(audit, suspects);
}

Reply idleness_pursue(Audit *audit, FlawKind kind, Witness *witness, uint64_t allowance)
{
    Budget *budget = audit->search.budget;
    uint64_t start = budget->work;
    g_autoptr(GArray) suspects = nodes_new();
    for (narrow_suspects(audit, kind, suspects); suspects->len > 0;
         narrow_suspects(audit, kind, suspects)) {
        if (!budget_count(budget, audit->glance / SETUPS_IN_GLANCE, 0) ||
            budget->work - start >= allowance)
            return (Reply){.wants_more = true};
        Reply reply = witness(audit, suspects, allowance - (budget->work - start));
        g_autoptr(GArray) run = reply.run;
        if (run)
            idleness_acquit(audit, run);
        else if (reply.is_complete)
            break;
        else
            return reply;
    }
    idleness_conclude(audit, kind, REACHABILITY_METHOD);
    return (Reply){.is_complete = true};
}
