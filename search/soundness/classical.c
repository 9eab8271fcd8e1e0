#include "search/soundness/goals.h"
#include "search/soundness/idle.h"
#include "search/soundness/notions.h"
#include "search/soundness/tour.h"

static Reply enable_any(Audit *audit, const GArray *suspects, uint64_t allowance)
{
    return audit_reach(audit, &audit->method, audit->network,
                       goal_enables_any(audit->network, suspects), allowance);
}

static const Expr *flaw_goal(const Audit *audit, FlawKind kind)
{
    return goal_shows_flaw(audit->network, audit->workflow.sink, kind);
}

/* The goal is a deadlock, a leftover, or either. */
static Reply seek(Audit *audit, const Expr *goal, uint64_t allowance)
{
    Reply reply = audit_reach(audit, &audit->method, audit->network, goal, allowance);
    if (reply.run) {
        g_autofree int32_t *marking = workflow_follow(&audit->workflow, reply.run);
        FlawKind kind = marking[audit->workflow.sink] > 0 ? FLAW_LEFTOVER : FLAW_DEADLOCK;
        audit_add(audit, flaw_new(kind, reply.run), REACHABILITY_METHOD);
    }
    return reply;
}

static bool try_tour(Audit *audit, uint64_t allowance)
{
    Reply tour = tour_run(audit, NOTION_CLASSICAL, allowance);
    if (tour.is_complete) {
        audit->soundness->unchecked = 0;
        idleness_conclude(audit, FLAW_DEAD, TOUR_METHOD);
        soundness_rule(audit->soundness, RULING_SOUND, TOUR_METHOD);
    }
    return tour.wants_more;
}

/* Walks and estimates may find what a depth-first search has left near the bottom of its stack. */
static bool try_directed_search(Audit *audit, uint64_t allowance)
{
    const Expr *goal = expr_or(audit->network->pool, flaw_goal(audit, FLAW_LEFTOVER),
                               flaw_goal(audit, FLAW_DEADLOCK));
    return seek(audit, goal, allowance).wants_more;
}

static void seek_other_runs(Audit *audit)
{
    FlawKinds *open = &audit->soundness->unchecked;
    if (*open & FLAW_BIT(FLAW_LEFTOVER) &&
        seek(audit, flaw_goal(audit, FLAW_LEFTOVER), audit->side_question).is_complete)
        *open &= ~FLAW_BIT(FLAW_LEFTOVER);
    if (*open & FLAWS_STUCK)
        seek(audit, flaw_goal(audit, FLAW_DEADLOCK), audit->side_question);
}

/* With the numbers of the audit's copy. */
static GArray *adopt(const Audit *audit, const GArray *transitions)
{
    uint32_t count = audit->workflow.net->transition_count;
    g_autofree uint32_t *numbers = g_new(uint32_t, count);
    for (uint32_t t = 0; t < count; t++)
        numbers[audit->originals.transitions[t]] = t;
    GArray *adopted = g_array_copy((GArray *)transitions);
    nodes_renumber(adopted, numbers);
    return adopted;
}

/* A tour from the start has shorter runs and tells the dead transitions, so it has a turn too. */
static void follow_clue(Audit *audit, const Clue *clue)
{
    Soundness *soundness = audit->soundness;
    soundness->unchecked &= ~clue->absent;
    g_autoptr(GArray) busy = adopt(audit, clue->busy);
    for (uint32_t i = 0; i < busy->len; i++)
        audit->busy[g_array_index(busy, uint32_t, i)] = true;
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++) {
        g_autoptr(GArray) opening = clue->runs[kind] ? adopt(audit, clue->runs[kind]) : NULL;
        if (opening)
            tour_after(audit, opening, audit->first_turn);
    }
    try_tour(audit, MIN(clue->tour_work, audit->first_turn));
    if (soundness->ruling == RULING_NONE)
        idleness_pursue(audit, FLAW_DEAD, enable_any, audit->first_turn);
}

void audit_classical(Audit *audit, const Clue *clue)
{
    Soundness *soundness = audit->soundness;
    soundness->unchecked = FLAWS_CLASSICAL;
    if (clue)
        follow_clue(audit, clue);
    if (soundness->ruling == RULING_NONE)
        audit_alternate(audit, try_tour, try_directed_search);
    if (!clue)
        seek_other_runs(audit);
    if (soundness->unchecked & FLAW_BIT(FLAW_DEAD))
        idleness_pursue(audit, FLAW_DEAD, enable_any, audit->side_question);
}
