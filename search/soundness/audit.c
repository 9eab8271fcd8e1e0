#include "search/soundness/audit.h"

#include "models/net/lowering.h"
#include "search/solve.h"

enum {
    LEAST_GLANCE = 500000,
    GLANCE_PER_NODE = 3000,
    LEAST_SIDE_QUESTION = 2000000,
    SIDE_QUESTION = 2, /* in glances, as is the next */
    FIRST_TURN = 12,
    TURN_GROWTH = 4,
};

Audit *audit_new(const Workflow *workflow, const Method *method, Budget *budget,
                 Soundness *soundness)
{
    Numbering originals;
    Workflow sorted = workflow_sort_by_branch(workflow, &originals);
    const Net *net = sorted.net;
    Network *network = net_network((Net *)net);
    Audit *audit = g_new(Audit, 1);
    *audit = (Audit){network,
                     sorted,
                     originals,
                     search_open(network, NULL, budget),
                     {.names_reductions = method->names_reductions,
                      .reductions = method->reductions,
                      .threads = method->threads,
                      .seed = method->seed,
                      .takes_any_path = true},
                     LEAST_GLANCE +
                         (uint64_t)GLANCE_PER_NODE * (net->place_count + net->transition_count),
                     .soundness = soundness,
                     .busy = g_new0(bool, net->transition_count)};
    audit->first_turn = FIRST_TURN * audit->glance;
    audit->side_question = LEAST_SIDE_QUESTION + SIDE_QUESTION * audit->glance;
    audit->search.seed = method->seed;
    audit->search.reductions = method->names_reductions ? method->reductions : REDUCE_ALL;
    return audit;
}

static int compare_nodes(const void *left, const void *right)
{
    return (int)*(const uint32_t *)left - (int)*(const uint32_t *)right;
}

void audit_free(Audit *audit)
{
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++) {
        Flaw *flaw = audit->flaws[kind];
        if (!flaw)
            continue;
        if (flaw->run)
            nodes_renumber(flaw->run, audit->originals.transitions);
        nodes_renumber(flaw->places, audit->originals.places);
        nodes_renumber(flaw->transitions, audit->originals.transitions);
        g_array_sort(flaw->transitions, compare_nodes);
        g_ptr_array_add(audit->soundness->flaws, flaw);
    }
    search_close(&audit->search);
    network_free(audit->network);
    g_free(audit->originals.places);
    g_free(audit->originals.transitions);
    g_free(audit->busy);
    g_free(audit);
}

void audit_add(Audit *audit, Flaw *flaw, const char *method)
{
    g_clear_pointer(&audit->flaws[flaw->kind], flaw_free);
    audit->flaws[flaw->kind] = flaw;
    audit->soundness->unchecked &= ~flaw_family(flaw->kind);
    soundness_rule(audit->soundness, RULING_UNSOUND, method);
}

Reply audit_reply(Audit *audit, Finding finding, Budget *budget)
{
    g_autoptr(Path) path = finding.path;
    Reply reply = {path ? nodes_new() : NULL, finding.is_complete && !finding.has_overflowed,
                   budget->stop == STOP_WORK, finding.lower_bound};
    for (uint32_t i = 0; path && i < path->moves->len; i++)
        g_array_append_val(reply.run, g_array_index(path->moves, Move, i).edge);
    audit->soundness->explored += finding.explored;
    audit->soundness->stored = MAX(audit->soundness->stored, finding.stored);
    audit->soundness->has_overflowed |= finding.has_overflowed;
    return reply;
}

Reply audit_reach(Audit *audit, const Method *method, const Network *network, const Expr *goal,
                  uint64_t allowance)
{
    if (budget_spent(audit->search.budget))
        return (Reply){0};
    g_autoptr(Budget) budget = budget_fork(audit->search.budget, allowance, 0);
    Query query = {.kind = QUERY_POSSIBLY, .goal = goal};
    g_autoptr(Solution) solution = solve(network, &query, method, budget);
    Finding finding = solution->finding;
    solution->finding.path = NULL;
    return audit_reply(audit, finding, budget);
}

void audit_alternate(Audit *audit, Attempt *first, Attempt *second)
{
    Attempt *attempts[] = {first, second};
    Budget *budget = audit->search.budget;
    for (uint64_t allowance = audit->first_turn; attempts[0] || attempts[1];
         allowance = MIN(allowance, UNLIMITED_WORK / TURN_GROWTH) * TURN_GROWTH)
        for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
            if (attempts[i] && !attempts[i](audit, allowance))
                attempts[i] = NULL;
            if (audit->soundness->ruling != RULING_NONE || budget_spent(budget))
                return;
        }
    if (!audit->soundness->has_overflowed)
        budget_stop(budget, STOP_MEMORY);
}
