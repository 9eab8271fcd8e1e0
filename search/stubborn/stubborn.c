#include "search/stubborn/stubborn.h"

#include "base/haste.h"
#include "search/stubborn/formula.h"

enum {
    TRIAL_STATES = UNLESS_HASTY(256, 4),
    MOST_DOUBLINGS = 8, /* of the rest */
    LEAST_PRUNED_PERCENT = 15,
    PRICE_OF_STEP = 3,

    /* Further keys may cost so many times the first, and so much for each step of the state. */
    EFFORT_FOR_KEYS = 4,
    EFFORT_FOR_STEP = 50,

    NEED_KEY = PRINCIPLE_KEY | PRINCIPLE_PERSISTENCE | PRINCIPLE_BRANCHING,
};

struct Stubborn {
    const Dependence *dependence;
    const Layout *layout;
    Principles principles;
    Arena *arena;
    Formula *goal;     /* or NULL */
    bool *is_observed; /* NULL, or by edge */
    Probe probe;
    Closure *closure;
    GArray *best, *candidate; /* of bool, by step */

    /* Sets are tried on some states, and then rest for the longer the more trials have failed. */
    uint32_t tried_states, rest_left, failures;
    uint64_t offered_steps, pruned_steps;
};

Stubborn *stubborn_new(const Dependence *dependence, const Layout *layout, Principles principles,
                       const Expr *observed)
{
    if (principles & (NEED_KEY | PRINCIPLE_VISIBILITY) &&
        (network_is_timed(dependence->network) || dependence->committing.count > 0))
        return NULL;
    Arena *arena = arena_new();
    Stubborn *stubborn = ARENA_NEW(arena, Stubborn, 1);
    *stubborn = (Stubborn){.dependence = dependence,
                           .layout = layout,
                           .principles = principles,
                           .arena = arena,
                           .best = g_array_new(FALSE, FALSE, sizeof(bool)),
                           .candidate = g_array_new(FALSE, FALSE, sizeof(bool))};
    if (principles & PRINCIPLE_UP_SET)
        stubborn->goal = formula_new(dependence, dependence->goal, arena);
    if (principles & PRINCIPLE_VISIBILITY)
        stubborn->is_observed = formula_visible_edges(dependence, observed, arena);
    probe_init(&stubborn->probe, dependence, layout);
    stubborn->closure = closure_new(&stubborn->probe, principles & PRINCIPLE_PERSISTENCE);
    return stubborn;
}

void stubborn_free(Stubborn *stubborn)
{
    g_array_unref(stubborn->best);
    g_array_unref(stubborn->candidate);
    closure_free(stubborn->closure);
    probe_clear(&stubborn->probe);
    arena_free(stubborn->arena);
}

bool stubborn_is_due(Stubborn *stubborn, uint32_t count)
{
    if (stubborn->rest_left == 0)
        return true;
    stubborn->rest_left -= MIN(count, stubborn->rest_left);
    return false;
}

uint32_t stubborn_failures(const Stubborn *stubborn)
{
    return stubborn->failures;
}

static void keep_score(Stubborn *stubborn, uint32_t offered, uint32_t taken)
{
    stubborn->offered_steps += offered;
    stubborn->pruned_steps += offered - taken;
    if (++stubborn->tried_states < TRIAL_STATES)
        return;
    bool pays = 100 * stubborn->pruned_steps >= LEAST_PRUNED_PERCENT * stubborn->offered_steps;
    stubborn->failures = pays ? 0 : stubborn->failures + 1;
    stubborn->rest_left = TRIAL_STATES * ((1U << MIN(stubborn->failures, MOST_DOUBLINGS)) - 1);
    stubborn->tried_states = 0;
    stubborn->offered_steps = stubborn->pruned_steps = 0;
}

static bool is_committed(const Stubborn *stubborn, const Word *state)
{
    FOR_EACH_ITEM (number, stubborn->dependence->committing) {
        const Process *process = &stubborn->dependence->network->processes[number];
        Field field = stubborn->layout->fields[process->cell];
        if (process->locations[field_get(field, state)].is_committed)
            return true;
    }
    return false;
}

/* The choice in one state. */
typedef struct {
    Stubborn *stubborn;
    const Expansion *expansion;
    uint32_t least; /* a set is better only with fewer steps */
    bool has_set;
    uint64_t work;
} Choice;

/* Closes the set, and makes it the best one if it is. */
static void consider(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    const Expansion *expansion = choice->expansion;
    bool is_closed = closure_close(stubborn->closure, choice->least);
    choice->work += closure_take_work(stubborn->closure);
    if (!is_closed)
        return;
    choice->work += (uint64_t)PRICE_OF_STEP * expansion->step_count;
    GArray *candidate = g_array_set_size(stubborn->candidate, expansion->step_count);
    uint32_t count = 0;
    for (uint32_t s = 0; s < expansion->step_count; s++) {
        const Step *step = &expansion->steps[s];
        bool belongs = false;
        for (uint32_t i = 0; i < step->move_count; i++)
            belongs |= closure_contains(stubborn->closure, step->moves[i].edge);
        for (uint32_t i = 0; i < step->move_count && belongs && stubborn->is_observed; i++)
            if (stubborn->is_observed[step->moves[i].edge])
                return;
        g_array_index(candidate, bool, s) = belongs;
        count += belongs;
    }
    if (count >= choice->least)
        return;
    stubborn->candidate = stubborn->best;
    stubborn->best = candidate;
    choice->least = count;
    choice->has_set = true;
}

/* `key` may be NULL. */
static void try_seed(Choice *choice, const Step *key)
{
    Stubborn *stubborn = choice->stubborn;
    const Dependence *dependence = stubborn->dependence;
    Closure *closure = stubborn->closure;
    closure_start(closure);
    if (stubborn->principles & PRINCIPLE_FAULTS) {
        closure_add_edges(closure, dependence->faulting);
        if (dependence->goal->flags & EXPR_MAY_FAULT)
            closure_add_edges(closure, dependence->visible);
    }
    if (stubborn->goal)
        formula_add_up_set(stubborn->goal, closure);
    if (key)
        closure_add_key(closure, key->moves, key->move_count);
    consider(choice);
}

/* Whether no invariant can rule it out. */
static bool is_surely_possible(const Dependence *dependence, const Step *step)
{
    for (uint32_t i = 0; i < step->move_count && dependence->may_block; i++)
        if (dependence->edges[step->moves[i].edge].is_entangled)
            return false;
    return true;
}

/* The least sets are the bottom components of the graph in which an edge leads to those that it
 * draws into a set. A key that leads to an earlier one is in the same component or above it, so its
 * closure stops there. */
static void try_keys(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    const Expansion *expansion = choice->expansion;
    uint64_t first_work = 0;
    for (uint32_t s = 0; s < expansion->step_count && choice->least > 1; s++) {
        const Step *key = &expansion->steps[s];
        bool is_outside = choice->has_set && !g_array_index(stubborn->best, bool, s);
        if (is_outside || !is_surely_possible(stubborn->dependence, key))
            continue;
        try_seed(choice, key);
        probe_shun(&stubborn->probe, key->moves[0].edge);
        first_work = first_work ? first_work : choice->work;
        if (choice->work >
            EFFORT_FOR_KEYS * first_work + (uint64_t)EFFORT_FOR_STEP * expansion->step_count)
            break;
    }
}

static void try_goal(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    bool needs_key = stubborn->principles & NEED_KEY;
    closure_start(stubborn->closure);
    if (stubborn->goal &&
        !formula_choose_up_set(stubborn->goal, stubborn->closure, &stubborn->probe, &needs_key))
        return;
    if (needs_key && !choice->expansion->key)
        try_keys(choice);
    else
        try_seed(choice, choice->expansion->key);
}

/* Tries nothing if more than a later edge may have needed the last step. */
static void try_consequences(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    const Expansion *expansion = choice->expansion;
    const Dependence *dependence = stubborn->dependence;
    if (!expansion->previous || network_is_timed(dependence->network) ||
        dependence->goal->flags & EXPR_TESTS_DEADLOCK ||
        is_committed(stubborn, expansion->previous))
        return;
    closure_start(stubborn->closure);
    Differences changes =
        layout_differences(stubborn->layout, expansion->previous, expansion->state);
    for (uint32_t cell = 0; differences_next(&changes, &cell);) {
        if (dependence->is_goal_cell[cell] || dependence->is_watched[cell])
            return;
        bool has_risen = stubborn->probe.valuation.cells[cell] >
                         field_get(stubborn->layout->fields[cell], expansion->previous);
        closure_add_fearers(stubborn->closure, trend_of(dependence->network, cell, has_risen));
    }
    consider(choice);
}

const bool *stubborn_select(Stubborn *stubborn, const Expansion *expansion, uint64_t *work)
{
    uint32_t count = expansion->step_count;
    if (count <= 1 || is_committed(stubborn, expansion->state))
        return NULL;
    probe_enter(&stubborn->probe, expansion->state, expansion->steps, count);
    Choice choice = {stubborn, expansion,
                     .least = stubborn->principles & PRINCIPLE_BRANCHING ? 2 : count};
    if (stubborn->principles & PRINCIPLE_CONSEQUENCE)
        try_consequences(&choice);
    if (choice.least > 1)
        try_goal(&choice);
    keep_score(stubborn, count, choice.has_set ? choice.least : count);
    *work += choice.work + closure_take_work(stubborn->closure);
    return choice.has_set ? (const bool *)stubborn->best->data : NULL;
}
