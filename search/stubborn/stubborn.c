#include "search/stubborn/stubborn.h"

#include "search/stubborn/formula.h"
#include "search/stubborn/ledger.h"

enum {
    PRICE_OF_STEP = 3,

    /* In one state, further seeds may cost so many times the first, and so much for each step. */
    EFFORT_FOR_SEEDS = 8,
    EFFORT_FOR_STEP = 100,

    NEED_KEY = PRINCIPLE_KEY | PRINCIPLE_PERSISTENCE | PRINCIPLE_BRANCHING,
};

struct Stubborn {
    const Dependence *dependence;
    const Layout *layout;
    Principles principles;
    Arena *arena;
    Formula *goal;     /* or NULL */
    bool *is_observed; /* NULL, or by edge */
    bool *is_harmful;  /* likewise */
    bool was_patient;
    Probe probe;
    Closure *closure;
    GArray *best, *candidate; /* of bool, by step */
    Ledger ledger;
};

Stubborn *stubborn_new(const Dependence *dependence, const Layout *layout, Principles principles,
                       const Expr *observed)
{
    if (principles & (NEED_KEY | PRINCIPLE_VISIBILITY | PRINCIPLE_PATIENCE) &&
        !dependence_allows_keys(dependence))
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
        stubborn->is_observed = formula_visible_edges(dependence, observed, false, arena);
    if (principles & PRINCIPLE_PATIENCE)
        stubborn->is_harmful = formula_visible_edges(dependence, dependence->goal, true, arena);
    probe_init(&stubborn->probe, dependence, layout);
    stubborn->closure = closure_new(&stubborn->probe);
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
    return ledger_is_due(&stubborn->ledger, count);
}

bool stubborn_is_hopeless(const Stubborn *stubborn)
{
    return ledger_is_hopeless(&stubborn->ledger);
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
    bool is_patient;       /* the seeds are now keys alone */
    const bool *is_barred; /* NULL, or by edge: no step of a set may have it */
    uint64_t work;

    /* After the first seed. */
    uint32_t first_taken;
    uint64_t first_work, work_limit;
} Choice;

/* Shunning the barred steps only makes hopeless closures stop sooner. */
static void enter(Choice *choice, const bool *is_barred)
{
    Probe *probe = &choice->stubborn->probe;
    const Expansion *expansion = choice->expansion;
    choice->is_barred = is_barred;
    probe_enter(probe, expansion->state, expansion->steps, expansion->step_count);
    for (uint32_t s = 0; s < expansion->step_count && is_barred; s++)
        if (is_barred[expansion->steps[s].moves[0].edge])
            probe_shun(probe, expansion->steps[s].moves[0].edge);
}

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
    const bool *is_barred = choice->is_barred;
    uint32_t count = 0;
    for (uint32_t s = 0; s < expansion->step_count; s++) {
        const Step *step = &expansion->steps[s];
        bool belongs = false;
        for (uint32_t i = 0; i < step->move_count; i++)
            belongs |= closure_contains(stubborn->closure, step->moves[i].edge);
        for (uint32_t i = 0; i < step->move_count && belongs && is_barred; i++)
            if (is_barred[step->moves[i].edge])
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
    stubborn->was_patient = choice->is_patient;
}

/* `key` may be NULL. Says whether to try another seed. */
static bool try_seed(Choice *choice, const Step *key)
{
    Stubborn *stubborn = choice->stubborn;
    const Dependence *dependence = stubborn->dependence;
    Closure *closure = stubborn->closure;
    closure_start(closure, choice->is_patient || stubborn->principles & PRINCIPLE_PERSISTENCE);
    bool is_new = stubborn->goal && !choice->is_patient &&
                  formula_add_up_set(stubborn->goal, closure, &stubborn->probe);
    if (key)
        closure_add_key(closure, key->moves, key->move_count);
    else if (!is_new && choice->first_work > 0)
        return false;
    if (stubborn->principles & PRINCIPLE_FAULTS && !choice->is_patient) {
        closure_add_edges(closure, dependence->faulting);
        if (dependence->goal->flags & EXPR_MAY_FAULT)
            closure_add_edges(closure, dependence->visible);
    }
    consider(choice);
    if (choice->first_work == 0) {
        choice->first_taken = choice->has_set ? choice->least : choice->expansion->step_count;
        choice->first_work = choice->work;
        choice->work_limit = EFFORT_FOR_SEEDS * choice->work +
                             (uint64_t)EFFORT_FOR_STEP * choice->expansion->step_count;
    }
    return choice->least > 1 && ledger_allows_seeds(&stubborn->ledger) &&
           choice->work < choice->work_limit;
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
 * closure stops there. Persistent sets stay within that of the first key, so that a search finishes
 * one part of a model before it starts on the next. */
static void try_keys(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    const Expansion *expansion = choice->expansion;
    bool stays_within = stubborn->principles & PRINCIPLE_PERSISTENCE;
    for (uint32_t s = 0; s < expansion->step_count; s++) {
        const Step *key = &expansion->steps[s];
        if ((stays_within && choice->has_set && !g_array_index(stubborn->best, bool, s)) ||
            probe_shuns(&stubborn->probe, key->moves[0].edge) ||
            !is_surely_possible(stubborn->dependence, key))
            continue;
        if (!try_seed(choice, key))
            return;
        probe_shun(&stubborn->probe, key->moves[0].edge);
    }
}

static void try_seeds(Choice *choice)
{
    Stubborn *stubborn = choice->stubborn;
    bool needs_key = stubborn->principles & NEED_KEY;
    do {
        if (stubborn->goal && !formula_choose_up_set(stubborn->goal, &stubborn->probe, &needs_key))
            return;
    } while (!needs_key && try_seed(choice, NULL));
    if (needs_key && choice->expansion->key)
        try_seed(choice, choice->expansion->key);
    else if (needs_key)
        try_keys(choice);
}

static void try_patience(Choice *choice)
{
    enter(choice, choice->stubborn->is_harmful);
    choice->is_patient = true;
    choice->work_limit += choice->work;
    try_keys(choice);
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
    closure_start(stubborn->closure, false);
    Differences changes =
        layout_differences(stubborn->layout, expansion->previous, expansion->state);
    for (uint32_t cell = 0; differences_next(&changes, &cell);) {
        if (dependence->is_goal_cell[cell] || dependence->is_watched[cell])
            return;
        bool has_risen = stubborn->probe.valuation.cells[cell] >
                         field_get(stubborn->layout->fields[cell], expansion->previous);
        closure_add_fearers(stubborn->closure, trend_of(dependence->network, cell, has_risen));
        /* A shift the other way may need it, to stay in range. */
        if (dependence->network->may_fault)
            closure_add_fearers(stubborn->closure, trend_of(dependence->network, cell, !has_risen));
    }
    consider(choice);
}

const bool *stubborn_select(Stubborn *stubborn, const Expansion *expansion, uint64_t *work)
{
    uint32_t count = expansion->step_count;
    stubborn->was_patient = false;
    if (count <= 1 || is_committed(stubborn, expansion->state))
        return NULL;
    Choice choice = {stubborn, expansion,
                     .least = stubborn->principles & PRINCIPLE_BRANCHING ? 2 : count};
    enter(&choice, stubborn->is_observed);
    if (stubborn->principles & PRINCIPLE_CONSEQUENCE)
        try_consequences(&choice);
    if (choice.least > 1)
        try_seeds(&choice);
    if (choice.least > 1 && stubborn->is_harmful && !expansion->insists &&
        ledger_allows_seeds(&stubborn->ledger))
        try_patience(&choice);
    uint32_t taken = choice.has_set ? choice.least : count;
    ledger_add(&stubborn->ledger,
               (Outcome){count, choice.first_taken, taken, choice.first_work, choice.work});
    *work += choice.work + closure_take_work(stubborn->closure);
    return choice.has_set ? (const bool *)stubborn->best->data : NULL;
}

bool stubborn_was_patient(const Stubborn *stubborn)
{
    return stubborn->was_patient;
}
