#include "search/linear/state_equation.h"

#include "search/linear/integers.h"
#include "search/linear/ordering.h"
#include "search/linear/siphons.h"

enum {
    ATTEMPTS = 8,    /* at ordering one solution */
    PROBE_SHARE = 4, /* one probe for a maximum may take this part of the effort that is left */
};

struct StateEquation {
    Encoding encoding;
    Siphons *siphons;
    int64_t *counts; /* by transition */
};

StateEquation *state_equation_new(const Net *net, Budget *budget)
{
    StateEquation *equation = g_new0(StateEquation, 1);
    equation->encoding.quota = (Quota){{.budget = budget}, .limit = UNLIMITED_WORK};
    equation->siphons = siphons_new(net, &equation->encoding);
    equation->counts = g_new(int64_t, net->transition_count);
    encoding_init(&equation->encoding, net, siphons_find_dead(equation->siphons));
    return equation;
}

void state_equation_free(StateEquation *equation)
{
    const Meter *meter = &equation->encoding.quota.meter;
    budget_count(meter->budget, meter->work, 0);
    encoding_clear(&equation->encoding);
    siphons_free(equation->siphons);
    g_free(equation->counts);
    g_free(equation);
}

static Product sum_value(LinearSum sum, const int32_t *marking)
{
    Product value = sum.constant;
    for (uint32_t i = 0; i < sum.count; i++)
        value += (int64_t)sum.summands[i].factor * marking[sum.summands[i].cell];
    return value;
}

static bool is_deadlock(const Net *net, const int32_t *marking)
{
    for (uint32_t t = 0; t < net->transition_count; t++)
        if (transition_is_enabled(&net->transitions[t], marking))
            return false;
    return true;
}

/* What is not linear counts as false. */
static bool surely_holds(const Net *net, const Predicate *predicate, const int32_t *marking)
{
    switch (predicate->kind) {
    case PREDICATE_ALL:
    case PREDICATE_ANY:
        for (uint32_t i = 0; i < predicate->count; i++)
            if (surely_holds(net, predicate->operands[i], marking) !=
                (predicate->kind == PREDICATE_ALL))
                return predicate->kind == PREDICATE_ANY;
        return predicate->kind == PREDICATE_ALL;
    case PREDICATE_AT_MOST:
        return sum_value(predicate->sum, marking) <= 0;
    case PREDICATE_DEADLOCK:
    case PREDICATE_NO_DEADLOCK:
        return is_deadlock(net, marking) == (predicate->kind == PREDICATE_DEADLOCK);
    default:
        return false;
    }
}

typedef struct {
    StateEquation *equation;
    uint64_t branchings;
} Question;

static Question ask(StateEquation *equation, const Predicate *predicate, uint32_t longest,
                    uint64_t effort)
{
    Encoding *encoding = &equation->encoding;
    quota_fill(&encoding->quota, effort);
    encoding_ask(encoding, predicate);
    if (longest != ANY_LENGTH) {
        for (uint32_t t = 0; t < encoding->net->transition_count; t++)
            encoding_add_firings(encoding, t, -1);
        cases_demand(encoding->cases, &(Literal){encoding_at_least(encoding, -(int64_t)longest)},
                     1);
    }
    return (Question){.equation = equation};
}

/* Seeks an integer solution that no siphon or trap refutes. */
static Feasibility refine(Question *question)
{
    Encoding *encoding = &question->equation->encoding;
    if (budget_spent(encoding->quota.meter.budget))
        return UNDECIDED; /* the encoding may lack places */
    for (;;) {
        Feasibility feasibility = cases_solve(encoding->cases);
        if (feasibility != FEASIBLE)
            return feasibility;
        if (!siphons_refute(question->equation->siphons) &&
            !integers_branch(encoding, question->branchings++))
            return FEASIBLE;
    }
}

bool state_equation_excludes(StateEquation *equation, const Predicate *predicate, uint64_t effort)
{
    Question question = ask(equation, predicate, ANY_LENGTH, effort);
    return refine(&question) == INFEASIBLE;
}

static Feasibility order_solution(StateEquation *equation, Order *order)
{
    Encoding *encoding = &equation->encoding;
    for (uint32_t t = 0; t < encoding->net->transition_count; t++)
        equation->counts[t] = MAX(round_up(encoding_firings(encoding, t) - 0.5), 0);
    return order_firings(encoding->net, equation->counts, ATTEMPTS, encoding->quota.spent,
                         &encoding->quota, order);
}

Reachability state_equation_reach(StateEquation *equation, const Predicate *predicate,
                                  uint32_t longest, uint64_t effort)
{
    Encoding *encoding = &equation->encoding;
    Question question = ask(equation, predicate, longest, effort);
    Feasibility feasibility = refine(&question);
    Reachability answer = {.is_excluded = feasibility == INFEASIBLE};
    for (bool may_reset = true; feasibility == FEASIBLE; feasibility = refine(&question)) {
        g_auto(Order) order = {0};
        Feasibility ordered = order_solution(equation, &order);
        if (ordered == FEASIBLE && surely_holds(encoding->net, predicate, order.marking))
            answer.run = g_steal_pointer(&order.run);
        if (ordered != INFEASIBLE)
            break;
        may_reset = !(may_reset && encoding->simplex->has_strayed);
        if (may_reset)
            siphons_avoid(equation->siphons, order.marking, order.remaining);
        else
            simplex_reset(encoding->simplex, simplex_variable_count(encoding->simplex));
    }
    return answer;
}

/* `sum >= least`. */
static const Predicate *at_least(Arena *arena, LinearSum sum, int64_t least)
{
    Summand *negated = ARENA_NEW(arena, Summand, sum.count);
    for (uint32_t i = 0; i < sum.count; i++)
        negated[i] = (Summand){sum.summands[i].cell, -sum.summands[i].factor};
    return predicate_at_most(arena, (LinearSum){negated, sum.count, least - sum.constant});
}

/* Gallops upwards until a value is excluded, and then bisects. */
Maximum state_equation_maximum(StateEquation *equation, LinearSum sum, uint64_t effort)
{
    const Net *net = equation->encoding.net;
    Quota *quota = &equation->encoding.quota;
    g_autoptr(Arena) arena = arena_new();
    g_autofree int32_t *initial = g_new(int32_t, net->place_count);
    for (uint32_t p = 0; p < net->place_count; p++)
        initial[p] = net->places[p].initial;
    Product first = sum_value(sum, initial);
    Maximum maximum = {(int64_t)CLAMP(first, -INT64_MAX / 4, INT64_MAX / 4), INT64_MAX};
    if (maximum.reached != first)
        return (Maximum){-INT64_MAX, INT64_MAX};

    quota_fill(quota, effort);
    uint64_t end = quota->limit;
    int64_t open = maximum.reached; /* the greatest value that could not be excluded */
    for (int64_t stride = 1; open < maximum.bound && quota->spent < end;) {
        bool is_galloping = maximum.bound == INT64_MAX;
        if (is_galloping && stride > 4 * (int64_t)MAX_TOKENS)
            return maximum;
        int64_t probe = open + (is_galloping ? stride : (maximum.bound - open + 1) / 2);
        stride *= is_galloping ? 2 : 1;
        if (state_equation_excludes(equation, at_least(arena, sum, probe),
                                    (end - quota->spent) / PROBE_SHARE))
            maximum.bound = probe - 1;
        else
            open = probe;
    }
    if (maximum.reached < maximum.bound && open == maximum.bound && quota->spent < end) {
        g_autoptr(GArray) run = state_equation_reach(equation, at_least(arena, sum, open),
                                                     ANY_LENGTH, end - quota->spent)
                                    .run;
        maximum.reached = run ? open : maximum.reached;
    }
    return maximum;
}
