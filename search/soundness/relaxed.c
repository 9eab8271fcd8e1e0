#include "models/net/lowering.h"
#include "search/soundness/goals.h"
#include "search/soundness/idle.h"
#include "search/soundness/notions.h"
#include "search/soundness/tour.h"

/* Each suspect gets a double that also takes the one token of a new place. So that net can complete
 * just if this one can by way of a suspect. */
static Reply complete_with_any(Audit *audit, const GArray *suspects, uint64_t allowance)
{
    const Net *net = audit->workflow.net;
    Net *draft = workflow_draft(&audit->workflow);
    uint32_t duty = net_add_place(draft, "", 1);
    for (uint32_t i = 0; i < suspects->len; i++) {
        const NetTransition *suspect = &net->transitions[g_array_index(suspects, uint32_t, i)];
        net_add_arc(draft, ARC_INPUT, duty, draft_add_transition(draft, suspect, NULL), 1);
    }
    net_finish(draft);
    g_autoptr(Network) network = net_network(draft);
    Reply reply = audit_reach(audit, &audit->method, network,
                              goal_is_complete(network, audit->workflow.sink), allowance);
    for (uint32_t i = 0; reply.run && i < reply.run->len; i++) {
        uint32_t *step = &g_array_index(reply.run, uint32_t, i);
        if (*step >= net->transition_count)
            *step = g_array_index(suspects, uint32_t, *step - net->transition_count);
    }
    return reply;
}

/* Stubborn sets keep some order of every run to a deadlock, so of every run that completes. */
static bool try_tour(Audit *audit, uint64_t allowance)
{
    Reply tour = tour_run(audit, NOTION_RELAXED, allowance);
    if (tour.is_complete) {
        idleness_conclude(audit, FLAW_USELESS, TOUR_METHOD);
        soundness_rule(audit->soundness, RULING_SOUND, TOUR_METHOD);
    }
    return tour.wants_more;
}

static bool try_witnesses(Audit *audit, uint64_t allowance)
{
    Reply reply = idleness_pursue(audit, FLAW_USELESS, complete_with_any, allowance);
    if (reply.is_complete)
        soundness_rule(audit->soundness, RULING_SOUND, REACHABILITY_METHOD);
    return reply.wants_more;
}

void audit_relaxed(Audit *audit)
{
    audit_alternate(audit, try_tour, try_witnesses);
}
