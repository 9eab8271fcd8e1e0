#include "search/stubborn/stubborn.h"

#include "base/haste.h"
#include "search/stubborn/formula.h"

enum {
    TRIAL_STATES = UNLESS_HASTY(256, 4),
    MOST_DOUBLINGS = 8,  /* of the rest */
    PAYING_PERCENT = 15, /* of the steps, pruned */
    HOPEFUL_STATES = UNLESS_HASTY(2048, 64),
    HOPEFUL_PERCENT = 20,
    PRICE_OF_STEP = 3,

    /* In one state, further seeds may cost so many times the first, and so much for each step. */
    EFFORT_FOR_SEEDS = 8,
    EFFORT_FOR_STEP = 100,

    /* Over many states they earn a share of the first seeds' work, and for each step that they save
     * so many times the work on its state. */
    SHARE_OF_SEEDS = 8,
    WORTH_OF_STEP = 8,
    MOST_CREDIT = UNLESS_HASTY(1 << 20, 1 << 8),

    NEED_KEY = PRINCIPLE_KEY | PRINCIPLE_PERSISTENCE | PRINCIPLE_BRANCHING,
};

typedef struct {
    uint64_t states, offered_steps, pruned_steps;
} Score;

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

    Score score;

    /* Sets are tried on some states, and then rest for the longer the more trials have failed. */
    Score trial;
    uint32_t rest_left, failures;

    int64_t credit; /* the work that further seeds have earned and not spent */
};

Stubborn *stubborn_new(const Dependence *dependence, const Layout *layout, Principles principles,
                       const Expr *observed)
{
    if (principles & (NEED_KEY | PRINCIPLE_VISIBILITY) && !dependence_allows_keys(dependence))
        return NULL;
    Arena *arena = arena_new();
    Stubborn *stubborn = ARENA_NEW(arena, Stubborn, 1);
    *stubborn = (Stubborn){.dependence = dependence,
                           .layout = layout,
                           .principles = principles,
                           .arena = arena,
                           .credit = MOST_CREDIT,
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

static bool prunes(Score score, uint32_t percent)
{
    return 100 * score.pruned_steps >= percent * score.offered_steps;
}

bool stubborn_is_hopeless(const Stubborn *stubborn)
{
    return stubborn->score.states >= HOPEFUL_STATES && !prunes(stubborn->score, HOPEFUL_PERCENT);
}

static void add_state(Score *score, uint32_t offered, uint32_t taken)
{
    score->states++;
    score->offered_steps += offered;
    score->pruned_steps += offered - taken;
}

static void keep_score(Stubborn *stubborn, uint32_t offered, uint32_t taken)
{
    add_state(&stubborn->score, offered, taken);
    add_state(&stubborn->trial, offered, taken);
    if (stubborn->trial.states < TRIAL_STATES)
        return;
    stubborn->failures =
        prunes(stubborn->trial, PAYING_PERCENT) ? 0 : MIN(stubborn->failures + 1, MOST_DOUBLINGS);
    stubborn->rest_left = TRIAL_STATES * ((1U << stubborn->failures) - 1);
    stubborn->trial = (Score){0};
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

    /* After the first seed. */
    uint32_t first_least;
    uint64_t first_work;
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

/* `key` may be NULL. Says whether to try another seed. */
static bool try_seed(Choice *choice, const Step *key)
{
    Stubborn *stubborn = choice->stubborn;
    const Dependence *dependence = stubborn->dependence;
    Closure *closure = stubborn->closure;
    closure_start(closure);
    bool is_new = stubborn->goal && formula_add_up_set(stubborn->goal, closure, &stubborn->probe);
    if (key)
        closure_add_key(closure, key->moves, key->move_count);
    else if (!is_new && choice->first_work > 0)
        return false;
    if (stubborn->principles & PRINCIPLE_FAULTS) {
        closure_add_edges(closure, dependence->faulting);
        if (dependence->goal->flags & EXPR_MAY_FAULT)
            closure_add_edges(closure, dependence->visible);
    }
    consider(choice);
    if (choice->first_work == 0) {
        choice->first_least = choice->least;
        choice->first_work = choice->work;
    }
    return choice->least > 1 && stubborn->credit > 0 &&
           choice->work < EFFORT_FOR_SEEDS * choice->first_work +
                              (uint64_t)EFFORT_FOR_STEP * choice->expansion->step_count;
}

static void settle_credit(const Choice *choice)
{
    uint64_t saved = choice->first_least - choice->least;
    int64_t earned =
        (int64_t)(choice->first_work / SHARE_OF_SEEDS + WORTH_OF_STEP * saved * choice->work);
    int64_t spent = (int64_t)(choice->work - choice->first_work);
    choice->stubborn->credit = MIN(choice->stubborn->credit + earned - spent, MOST_CREDIT);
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
        closure_start(stubborn->closure);
        if (stubborn->goal &&
            !formula_choose_up_set(stubborn->goal, stubborn->closure, &stubborn->probe, &needs_key))
            return;
    } while (!needs_key && try_seed(choice, NULL));
    if (needs_key && choice->expansion->key)
        try_seed(choice, choice->expansion->key);
    else if (needs_key)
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
    closure_start(stubborn->closure);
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
    if (count <= 1 || is_committed(stubborn, expansion->state))
        return NULL;
    probe_enter(&stubborn->probe, expansion->state, expansion->steps, count);
    Choice choice = {stubborn, expansion,
                     .least = stubborn->principles & PRINCIPLE_BRANCHING ? 2 : count};
    if (stubborn->principles & PRINCIPLE_CONSEQUENCE)
        try_consequences(&choice);
    if (choice.least > 1)
        try_seeds(&choice);
    if (choice.first_work > 0)
        settle_credit(&choice);
    keep_score(stubborn, count, choice.has_set ? choice.least : count);
    *work += choice.work + closure_take_work(stubborn->closure);
    return choice.has_set ? (const bool *)stubborn->best->data : NULL;
}
