#include "search/soundness/polish.h"

#include "models/net/lowering.h"
#include "search/shorten/shorten.h"
#include "search/soundness/goals.h"

enum {
    LEAST_SHORTENING = 300000,
    SHORTENING_PER_STEP = 2000,
};

/* Tokens that wait near the sink are mostly victims, so the farthest come first. */
static void name_marked_places(Flaw *flaw, const Workflow *workflow, const int32_t *marking)
{
    g_auto(Flow) to_sink = workflow_flow(workflow, FLOW_BACKWARD);
    for (uint32_t i = workflow->net->place_count; i-- > 0;)
        if (marking[to_sink.order[i]] > 0)
            g_array_append_val(flaw->places, to_sink.order[i]);
}

static void replace_run(Flaw *flaw, Reply reply)
{
    g_autoptr(GArray) run = reply.run;
    flaw->lower_bound = MAX(flaw->lower_bound, reply.lower_bound);
    if (run && run->len < flaw->run->len)
        g_array_append_vals(g_array_set_size(flaw->run, 0), run->data, run->len);
}

static void shorten_towards(Flaw *flaw, Audit *audit, const Expr *goal)
{
    g_autoptr(Budget) budget = budget_fork(
        audit->search.budget, LEAST_SHORTENING + (uint64_t)SHORTENING_PER_STEP * flaw->run->len, 0);
    Finding finding = {.path = net_path(audit->network, flaw->run)};
    Search search = audit->search;
    search.goal = goal;
    search.budget = budget;
    shorten(&search, NULL, &finding);
    replace_run(flaw, audit_reply(audit, finding, budget));
}

static void prove_shortest(Flaw *flaw, Audit *audit, const Expr *goal)
{
    Method method = audit->method;
    method.wants_shortest = true;
    method.takes_any_path = false;
    replace_run(flaw, audit_reach(audit, &method, audit->network, goal, UNLIMITED_WORK));
}

/* The loop stays, and the way to it need only bring the tokens that it takes. */
static void polish_pump(Flaw *flaw, Audit *audit)
{
    const Net *net = audit->workflow.net;
    g_autofree int32_t *needs = g_new0(int32_t, net->place_count);
    g_autofree int32_t *gains = g_new0(int32_t, net->place_count);
    g_autoptr(GArray) loop = g_array_remove_range(g_array_copy(flaw->run), 0, flaw->loop_start);
    for (uint32_t i = 0; i < loop->len; i++) {
        const NetTransition *transition = &net->transitions[g_array_index(loop, uint32_t, i)];
        FOR_EACH_NET_ARC (arc, transition->inputs)
            needs[arc->node] = MAX(needs[arc->node], arc->weight - gains[arc->node]);
        transition_fire(transition, gains);
    }
    g_array_set_size(flaw->run, flaw->loop_start);
    shorten_towards(flaw, audit, goal_covers(audit->network, needs));
    flaw->loop_start = flaw->run->len;
    flaw->lower_bound = 0;
    g_array_append_vals(flaw->run, loop->data, loop->len);
    name_marked_places(flaw, &audit->workflow, gains);
}

static void polish_livelock(Flaw *flaw, Audit *audit)
{
    g_autofree int32_t *marking = workflow_follow(&audit->workflow, flaw->run);
    shorten_towards(flaw, audit, goal_equals(audit->network, marking));
    flaw->lower_bound = 0;
    name_marked_places(flaw, &audit->workflow, marking);
}

static void polish_ending(Flaw *flaw, Audit *audit, bool wants_shortest)
{
    const Workflow *workflow = &audit->workflow;
    const Expr *goal = goal_shows_flaw(audit->network, workflow->sink, flaw->kind);
    shorten_towards(flaw, audit, goal);
    if (wants_shortest && flaw->lower_bound < flaw->run->len)
        prove_shortest(flaw, audit, goal);
    g_autofree int32_t *marking = workflow_follow(workflow, flaw->run);
    marking[workflow->sink]--;
    name_marked_places(flaw, workflow, marking);
}

void flaw_polish(Flaw *flaw, Audit *audit, bool wants_shortest)
{
    if (flaw->kind == FLAW_UNBOUNDED)
        polish_pump(flaw, audit);
    else if (flaw->kind == FLAW_LIVELOCK)
        polish_livelock(flaw, audit);
    else if (flaw->run)
        polish_ending(flaw, audit, wants_shortest);
}
