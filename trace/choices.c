#include "trace/choices.h"

/* Bounds and choices are taken in order of time, so that a decision has no later stamps to push.
 * Only a choice that the earliest times violate gets a decision. A dead end jumps back to the
 * latest decision that had a part in it, because a long trace has many choices that are unrelated.
 * Decisions have levels from 1, and level 0 is what was given. */

typedef struct {
    const Condition *condition;
    uint32_t position;   /* as in a Disjunction */
    uint32_t level;      /* of the decision that brought it in */
    uint32_t decided_at; /* the level of its latest decision, which may have been undone */
} Choice;

typedef struct {
    uint32_t choice;
    uint32_t tried; /* alternatives */
    uint32_t choice_count, bound_count;
    TimelineMark mark;
    GArray *culprits; /* of uint32_t: the levels to blame for the alternatives that failed */
} Decision;

typedef struct {
    Timeline *timeline;
    const GArray *bounds;
    uint32_t bound_count; /* that are on the timeline */
    GArray *choices, *decisions;
    uint32_t next;       /* the choice to look at */
    bool has_moved;      /* whether times may have changed since the pass over the choices began */
    uint32_t backtracks; /* that are left */
} Solver;

static void decision_clear(void *decision)
{
    g_array_unref(((Decision *)decision)->culprits);
}

static Choice choice_at(const Solver *solver, uint32_t index)
{
    return g_array_index(solver->choices, Choice, index);
}

static bool holds(const Solver *solver, const Condition *condition)
{
    return condition_holds(condition, solver->timeline->times, solver->timeline->ticks);
}

static bool assume(Solver *solver, const Condition *condition, GArray *culprits)
{
    uint32_t level = solver->decisions->len;
    if (condition->kind == CONDITION_BOUND)
        return timeline_add(solver->timeline, condition->bound, level, culprits);
    if (condition->kind == CONDITION_ANY) {
        Choice choice = {condition, .level = level};
        g_array_append_val(solver->choices, choice);
        return true;
    }
    for (uint32_t i = 0; i < condition->count; i++)
        if (!assume(solver, condition->parts[i], culprits))
            return false;
    return true;
}

static int compare_levels(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Leaves the distinct levels below `level`, in ascending order. */
static void keep_levels_below(GArray *culprits, uint32_t level)
{
    g_array_sort(culprits, compare_levels);
    uint32_t *levels = &g_array_index(culprits, uint32_t, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < culprits->len && levels[i] < level; i++)
        if (count == 0 || levels[count - 1] != levels[i])
            levels[count++] = levels[i];
    g_array_set_size(culprits, count);
}

static Decision *last_decision(const Solver *solver)
{
    return &g_array_index(solver->decisions, Decision, solver->decisions->len - 1);
}

static bool try_alternatives(Solver *solver, Decision *decision)
{
    const Condition *condition = choice_at(solver, decision->choice).condition;
    while (decision->tried < condition->count) {
        timeline_restore(solver->timeline, decision->mark);
        g_array_set_size(solver->choices, decision->choice_count);
        solver->bound_count = decision->bound_count;
        if (assume(solver, condition->parts[decision->tried++], decision->culprits))
            return true;
    }
    return false;
}

/* Drops the decisions after the latest of `culprits`, which inherits the blame. */
static bool jump_back(Solver *solver, GArray *culprits, uint32_t below)
{
    keep_levels_below(culprits, below);
    uint32_t level = culprits->len ? g_array_index(culprits, uint32_t, culprits->len - 1) : 0;
    if (level == 0 || solver->backtracks == 0)
        return false;
    solver->backtracks--;
    g_array_set_size(solver->decisions, level);
    g_array_append_vals(last_decision(solver)->culprits, culprits->data, culprits->len);
    return true;
}

/* Finds another alternative for the last decision, or else for an earlier one. */
static bool revise(Solver *solver)
{
    while (!try_alternatives(solver, last_decision(solver))) {
        g_autoptr(GArray) culprits = g_array_ref(last_decision(solver)->culprits);
        Choice choice = choice_at(solver, last_decision(solver)->choice);
        if (!jump_back(solver, g_array_append_val(culprits, choice.level), solver->decisions->len))
            return false;
    }
    solver->next = last_decision(solver)->choice;
    solver->has_moved = true;
    return true;
}

static bool decide(Solver *solver, uint32_t choice)
{
    Decision decision = {choice,
                         0,
                         solver->choices->len,
                         solver->bound_count,
                         timeline_mark(solver->timeline),
                         g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_array_append_val(solver->decisions, decision);
    g_array_index(solver->choices, Choice, choice).decided_at = solver->decisions->len;
    return revise(solver);
}

static bool add_bound(Solver *solver, GArray *culprits)
{
    Difference bound = g_array_index(solver->bounds, Difference, solver->bound_count++);
    solver->has_moved = true;
    return timeline_add(solver->timeline, bound, 0, g_array_set_size(culprits, 0)) ||
           (jump_back(solver, culprits, UINT32_MAX) && revise(solver));
}

/* A decided choice may still be violated, but only through the choices that it brought in. */
static bool is_decided(const Solver *solver, uint32_t choice)
{
    uint32_t level = choice_at(solver, choice).decided_at;
    return level > 0 && level <= solver->decisions->len &&
           g_array_index(solver->decisions, Decision, level - 1).choice == choice;
}

static bool make_pass(Solver *solver)
{
    g_autoptr(GArray) culprits = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    solver->next = 0;
    solver->has_moved = false;
    for (bool goes_on = true; goes_on;) {
        uint32_t next = solver->next;
        bool is_past_choices = next == solver->choices->len;
        if (solver->bound_count <
            (is_past_choices ? solver->bounds->len : choice_at(solver, next).position))
            goes_on = add_bound(solver, culprits);
        else if (is_past_choices)
            return true;
        else if (is_decided(solver, next) || holds(solver, choice_at(solver, next).condition))
            solver->next++;
        else
            goes_on = decide(solver, next);
    }
    return false;
}

/* Keeps the alternatives that hold by chance true when the times move again. */
static void pin_all(Solver *solver)
{
    for (uint32_t i = 0; i < solver->choices->len; i++) {
        const Condition *const *part = choice_at(solver, i).condition->parts;
        while (!holds(solver, *part))
            part++;
        assume(solver, *part, NULL);
    }
}

bool choices_settle(Timeline *timeline, const GArray *bounds, const GArray *disjunctions,
                    uint32_t backtracks)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Choice));
    g_autoptr(GArray) decisions = g_array_new(FALSE, FALSE, sizeof(Decision));
    g_array_set_clear_func(decisions, decision_clear);
    for (uint32_t i = 0; i < disjunctions->len; i++) {
        Disjunction given = g_array_index(disjunctions, Disjunction, i);
        Choice choice = {given.condition, .position = given.position};
        g_array_append_val(open, choice);
    }
    Solver solver = {timeline,          bounds,
                     .choices = open,   .decisions = decisions,
                     .has_moved = true, .backtracks = backtracks};
    while (solver.has_moved)
        if (!make_pass(&solver))
            return false;
    pin_all(&solver);
    return true;
}
