#include "search/linear/state_equation.h"

#include "search/linear/ordering.h"
#include "search/linear/refiner.h"

enum {
    ATTEMPTS = 8,    /* at ordering one solution */
    TRIAL_SHARE = 4, /* one trial of a maximum may take this part of the effort that is left */
};

struct StateEquation {
    Refiner refiner;
};

StateEquation *state_equation_new(const Net *net, Budget *budget)
{
    StateEquation *equation = g_new(StateEquation, 1);
    refiner_init(&equation->refiner, net, budget);
    return equation;
}

void state_equation_free(StateEquation *equation)
{
    refiner_clear(&equation->refiner);
    g_free(equation);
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
        return linear_sum_value(predicate->sum, marking) <= 0;
    case PREDICATE_DEADLOCK:
    case PREDICATE_NO_DEADLOCK:
        return is_deadlock(net, marking) == (predicate->kind == PREDICATE_DEADLOCK);
    default:
        return false;
    }
}

bool state_equation_excludes(StateEquation *equation, const Predicate *predicate, uint64_t effort)
{
    Refiner *refiner = &equation->refiner;
    Feasibility feasibility = refiner_ask(refiner, predicate, ANY_LENGTH, effort);
    while (feasibility == FEASIBLE && refiner_probe(refiner))
        feasibility = refiner_resume(refiner);
    return feasibility == INFEASIBLE;
}

static Feasibility order_solution(Refiner *refiner, Order *order)
{
    const Net *net = refiner->net;
    g_autofree int64_t *counts = g_new(int64_t, net->transition_count);
    for (uint32_t t = 0; t < net->transition_count; t++)
        counts[t] = MAX(round_up(encoding_firings(refiner->full, t) - 0.5), 0);
    return order_firings(net, counts, ATTEMPTS, refiner->quota.spent, &refiner->quota, order);
}

/* A solution that can be neither put in order nor refuted is avoided, which ends all hope of a
 * proof. */
Reachability state_equation_reach(StateEquation *equation, const Predicate *predicate,
                                  uint32_t longest, uint64_t effort)
{
    Refiner *refiner = &equation->refiner;
    bool has_avoided = false;
    Feasibility feasibility = refiner_ask(refiner, predicate, longest, effort);
    for (; feasibility == FEASIBLE; feasibility = refiner_resume(refiner)) {
        g_auto(Order) order = {0};
        Feasibility ordered = order_solution(refiner, &order);
        if (ordered == FEASIBLE && surely_holds(refiner->net, predicate, order.marking))
            return (Reachability){.run = g_steal_pointer(&order.run)};
        if (ordered != INFEASIBLE)
            break;
        if (refiner_probe(refiner))
            continue;
        siphons_avoid(refiner->siphons, refiner->full, order.marking, order.remaining);
        has_avoided = true;
    }
    return (Reachability){.is_excluded = feasibility == INFEASIBLE && !has_avoided};
}

/* Gallops upwards until a value is excluded, and then bisects. */
Maximum state_equation_maximum(StateEquation *equation, LinearSum sum, uint64_t effort)
{
    const Net *net = equation->refiner.net;
    Quota *quota = &equation->refiner.quota;
    g_autoptr(Arena) arena = arena_new();
    g_autofree int32_t *initial = g_new(int32_t, net->place_count);
    for (uint32_t p = 0; p < net->place_count; p++)
        initial[p] = net->places[p].initial;
    Product first = linear_sum_value(sum, initial);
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
        int64_t trial = open + (is_galloping ? stride : (maximum.bound - open + 1) / 2);
        stride *= is_galloping ? 2 : 1;
        if (state_equation_excludes(equation, predicate_at_least(arena, sum, trial),
                                    (end - quota->spent) / TRIAL_SHARE))
            maximum.bound = trial - 1;
        else
            open = trial;
    }
    if (maximum.reached < maximum.bound && open == maximum.bound && quota->spent < end) {
        g_autoptr(GArray) run = state_equation_reach(equation, predicate_at_least(arena, sum, open),
                                                     ANY_LENGTH, end - quota->spent)
                                    .run;
        maximum.reached = run ? open : maximum.reached;
    }
    return maximum;
}
