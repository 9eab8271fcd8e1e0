#include "trace/moment.h"

enum {
    MAX_EFFORT = 1 << 20,
    LATER = MAX_ORIGIN, /* stands for the end of any delay that could follow */
};

Moment *moment_new(const Network *network, const int32_t *cells)
{
    Moment *moment = g_new(Moment, 1);
    *moment = (Moment){.arena = arena_new(),
                       .scene = scene_new(network),
                       .state = concrete_state_new(network, cells, 1),
                       .demand = demand_new(),
                       .refusal = g_string_new(NULL)};
    moment->scene->cells = moment->state->cells;
    return moment;
}

void moment_free(Moment *moment)
{
    arena_free(moment->arena);
    scene_free(moment->scene);
    concrete_state_free(moment->state);
    demand_free(moment->demand);
    g_string_free(moment->refusal, TRUE);
    g_free(moment);
}

void moment_wait(Moment *moment, uint32_t stamp)
{
    moment->state->clocks[ZERO_CLOCK] = mark_new(stamp);
}

void moment_fire(Moment *moment, const Move *moves, uint32_t count)
{
    scene_run(moment->scene, moves, count, moment->state);
    moment->effort = 0;
}

/* The later a clock's stamp, the smaller the clock, so the two sides change places. */
Difference moment_stamped(const Moment *moment, Difference bound)
{
    Difference origins = difference_of_origins(bound, moment->state->clocks);
    return (Difference){origins.right, origins.left, origins.limit, origins.is_strict};
}

static bool gives_up(Moment *moment)
{
    moment->has_given_up |= ++moment->effort > MAX_EFFORT;
    return moment->has_given_up;
}

static Difference demanded(const Moment *moment, uint32_t index)
{
    return moment_stamped(moment, g_array_index(moment->demand->bounds, Difference, index));
}

static const Condition *demand_met_now(const Moment *moment)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) bounds = g_ptr_array_new();
    for (uint32_t group = 0, i = 0; group < moment->demand->ends->len; group++) {
        g_ptr_array_set_size(bounds, 0);
        for (; i < demand_end(moment->demand, group); i++) {
            Difference bound =
                group ? difference_negated(demanded(moment, i)) : demanded(moment, i);
            g_ptr_array_add(bounds, (void *)condition_bound(moment->arena, bound));
        }
        ConditionKind kind = group ? CONDITION_ANY : CONDITION_ALL;
        g_ptr_array_add(groups, (void *)condition_join(moment->arena, kind, bounds));
    }
    return condition_join(moment->arena, CONDITION_ALL, groups);
}

/* Gathers the ways in which something can be so. */
typedef struct {
    Moment *moment;
    GPtrArray *cases;
    GArray *premises; /* of Difference: what holds of LATER; NULL to ask about the present */
} Cases;

/* Returns whether further cases are of no use. */
static bool add_case(Cases *cases, const Condition *condition)
{
    g_ptr_array_add(cases->cases, (void *)condition);
    return gives_up(cases->moment) || condition_is(condition, true);
}

/* Elimination needs a conjunction, so there is a case for each choice of a bound that fails. */
static bool add_later_cases(Cases *cases, uint32_t group)
{
    Moment *moment = cases->moment;
    if (group == moment->demand->ends->len)
        return add_case(cases, condition_exists(moment->arena, LATER, cases->premises));
    uint32_t count = cases->premises->len;
    for (uint32_t i = demand_end(moment->demand, group - 1); i < demand_end(moment->demand, group);
         i++) {
        Difference failure = difference_negated(demanded(moment, i));
        g_array_append_val(g_array_set_size(cases->premises, count), failure);
        if (add_later_cases(cases, group + 1))
            return true;
    }
    return false;
}

static bool add_possible_cases(void *data, const Candidate *candidate)
{
    Cases *cases = data;
    Moment *moment = cases->moment;
    if (!demand_read(moment->demand, moment->scene, candidate))
        return gives_up(moment);
    if (!cases->premises)
        return add_case(cases, demand_met_now(moment));
    uint32_t count = cases->premises->len;
    for (uint32_t i = 0; i < demand_end(moment->demand, 0); i++) {
        Difference bound = demanded(moment, i);
        g_array_append_val(cases->premises, bound);
    }
    bool is_done = add_later_cases(cases, 1);
    g_array_set_size(cases->premises, count);
    return is_done;
}

static const Condition *no_step_is_possible(Moment *moment, int64_t floor, GArray *premises)
{
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    candidates_visit(moment->scene, floor, add_possible_cases,
                     &(Cases){moment, possible, premises});
    return condition_not(moment->arena, condition_join(moment->arena, CONDITION_ANY, possible));
}

static bool add_unblocked_case(void *data, const Candidate *candidate)
{
    Cases *cases = data;
    Moment *moment = cases->moment;
    demand_read_guards(moment->demand, moment->scene, candidate);
    const Condition *allowed = demand_met_now(moment);
    if (moment->scene->network->has_priorities)
        allowed = condition_and(moment->arena, allowed,
                                no_step_is_possible(moment, candidate->priority, NULL));
    return add_case(cases, allowed);
}

const Condition *moment_allows(Moment *moment, const Move *moves, uint32_t count)
{
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    candidates_match(moment->scene, moves, count, add_unblocked_case,
                     &(Cases){moment, readings, NULL}, moment->refusal);
    return condition_join(moment->arena, CONDITION_ANY, readings);
}

static const Condition *is_deadlock(Moment *moment)
{
    if (!candidates_allow_delay(moment->scene, moment->refusal))
        return no_step_is_possible(moment, ANY_PRIORITY, NULL);
    uint32_t now = (uint32_t)(moment->state->clocks[ZERO_CLOCK] >> MARK_SHIFT);
    moment_wait(moment, LATER);
    g_autoptr(GArray) premises = differences_new();
    Fault fault;
    scene_read_invariants(moment->scene, moment->state->cells, premises, &fault);
    for (uint32_t i = 0; i < premises->len; i++) {
        Difference *bound = &g_array_index(premises, Difference, i);
        *bound = moment_stamped(moment, *bound);
    }
    Difference onwards = {now, LATER, 0, false};
    const Condition *stuck =
        no_step_is_possible(moment, ANY_PRIORITY, g_array_append_val(premises, onwards));
    moment_wait(moment, now);
    return stuck;
}

/* When evaluating a formula gives false, gives true, or faults. */
typedef struct {
    const Condition *gives[2];
    const Condition *faults;
} Evaluation;

typedef struct {
    Moment *moment;
    const Condition *deadlock;
} Inquiry;

static Evaluation evaluate_atom(const Inquiry *inquiry, const Expr *atom)
{
    Moment *moment = inquiry->moment;
    Valuation valuation = scene_valuation(moment->scene, moment->state->cells);
    const Condition *truth = NULL;
    if (atom->kind == EXPR_DEADLOCK)
        truth = atom->op == OP_EQUAL ? inquiry->deadlock
                                     : condition_not(moment->arena, inquiry->deadlock);
    else if (atom->kind == EXPR_CLOCK_BOUND)
        truth = condition_bound(moment->arena,
                                moment_stamped(moment, difference_evaluate(atom, &valuation)));
    else
        truth = condition_constant(evaluate(atom, &valuation) != 0);
    const Condition *never = condition_constant(false);
    if (valuation.fault.check)
        return (Evaluation){{never, never}, condition_constant(true)};
    return (Evaluation){{condition_not(moment->arena, truth), truth}, never};
}

static Evaluation evaluate_formula(const Inquiry *inquiry, const Expr *formula)
{
    if (!(formula->flags & EXPR_SYMBOLIC) ||
        (formula->kind != EXPR_AND && formula->kind != EXPR_OR))
        return evaluate_atom(inquiry, formula);
    Arena *arena = inquiry->moment->arena;
    bool decisive = formula->kind == EXPR_OR;
    Evaluation left = evaluate_formula(inquiry, formula->operands[0]);
    const Condition *goes_on = left.gives[!decisive];
    if (condition_is(goes_on, false))
        return left;
    Evaluation right = evaluate_formula(inquiry, formula->operands[1]);
    const Condition *right_decides = right.gives[decisive];
    if (!condition_is(left.faults, false))
        right_decides = condition_and(arena, goes_on, right_decides);
    Evaluation both = {
        .faults = condition_or(arena, left.faults, condition_and(arena, goes_on, right.faults))};
    both.gives[decisive] = condition_or(arena, left.gives[decisive], right_decides);
    both.gives[!decisive] = condition_and(arena, goes_on, right.gives[!decisive]);
    return both;
}

static Evaluation inquire(Moment *moment, const Expr *formula)
{
    Inquiry inquiry = {moment, condition_constant(false)};
    if (formula->flags & EXPR_TESTS_DEADLOCK)
        inquiry.deadlock = is_deadlock(moment);
    return evaluate_formula(&inquiry, formula);
}

const Condition *moment_satisfies(Moment *moment, const Expr *formula)
{
    return inquire(moment, formula).gives[true];
}

const Condition *moment_faults(Moment *moment, const Expr *formula)
{
    return inquire(moment, formula).faults;
}
