#include "search/linear/state_equation.h"

#include "search/linear/integers.h"
#include "search/linear/ordering.h"
#include "search/linear/siphons.h"

enum {
    ATTEMPTS = 8,    /* at ordering one solution */
    PROBE_SHARE = 4, /* one probe for a maximum may take this part of the effort that is left */
    LEAST_TURN = UNLESS_HASTY(200000, 100),
    TURN_PER_NODE = UNLESS_HASTY(300, 0),
    MOST_WEAK_BRANCHINGS = 50,
};

struct StateEquation {
    const Net *net;
    Quota quota;
    Siphons *siphons;
    bool *is_dead;
    Encoding *weak, *full; /* the latter is NULL until it is needed */
};

StateEquation *state_equation_new(const Net *net, Budget *budget)
{
    StateEquation *equation = g_new(StateEquation, 1);
    *equation = (StateEquation){net, .quota = {{.budget = budget}, .limit = UNLIMITED_WORK}};
    equation->siphons = siphons_new(net, &equation->quota);
    equation->is_dead = siphons_find_dead(equation->siphons);
    equation->weak = encoding_new(net, net->invariants ? net->invariants : &(Invariants){0},
                                  equation->is_dead, &equation->quota);
    return equation;
}

void state_equation_free(StateEquation *equation)
{
    budget_count(equation->quota.meter.budget, equation->quota.meter.work, 0);
    encoding_free(equation->weak);
    g_clear_pointer(&equation->full, encoding_free);
    siphons_free(equation->siphons);
    g_free(equation->is_dead);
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

static void ask_in_full(StateEquation *equation, const Predicate *predicate, uint32_t longest)
{
    if (!equation->full)
        equation->full = encoding_new(equation->net, NULL, equation->is_dead, &equation->quota);
    Encoding *full = equation->full;
    encoding_ask(full, predicate);
    if (longest == ANY_LENGTH)
        return;
    for (uint32_t t = 0; t < equation->net->transition_count; t++)
        encoding_add_firings(full, t, -1);
    cases_demand(full->cases, &(Literal){encoding_at_least(full, -(int64_t)longest)}, 1);
}

/* Seeks an integer solution that no siphon or trap refutes. It can go on after UNDECIDED. */
static Feasibility refine(StateEquation *equation, Encoding *encoding)
{
    if (budget_spent(equation->quota.meter.budget))
        return UNDECIDED;
    for (;;) {
        Feasibility feasibility = cases_solve(encoding->cases);
        if (feasibility != FEASIBLE)
            return feasibility;
        if (siphons_refute(equation->siphons, encoding))
            continue;
        if ((!encoding->counts_firings && encoding->branchings == MOST_WEAK_BRANCHINGS) ||
            !integers_branch(encoding))
            return FEASIBLE;
    }
}

/* Refines for at most `effort` of the quota, and says whether only that has stopped it. */
static bool take_turn(StateEquation *equation, Encoding *encoding, uint64_t effort,
                      Feasibility *feasibility)
{
    Quota *quota = &equation->quota;
    uint64_t limit = quota->limit;
    quota->limit = MIN(limit, quota->spent + effort);
    *feasibility = refine(equation, encoding);
    bool is_paused = *feasibility == UNDECIDED && quota->spent > quota->limit;
    quota->limit = limit;
    return is_paused && quota_count(quota, 0);
}

/* The two forms take turns, for either may be much the quicker. FEASIBLE is that of the full one.
 */
static Feasibility decide(StateEquation *equation, const Predicate *predicate, uint32_t longest,
                          uint64_t effort)
{
    const Net *net = equation->net;
    quota_fill(&equation->quota, effort);
    uint64_t turn =
        LEAST_TURN + TURN_PER_NODE * (uint64_t)(net->place_count + net->transition_count);
    Feasibility feasibility = UNDECIDED;
    bool has_weak = longest == ANY_LENGTH;
    if (has_weak)
        encoding_ask(equation->weak, predicate);
    for (bool is_first = true;; is_first = false, turn += turn / 2) {
        has_weak = has_weak && take_turn(equation, equation->weak, turn, &feasibility);
        if (feasibility == INFEASIBLE)
            return INFEASIBLE;
        if (!quota_count(&equation->quota, 0))
            return UNDECIDED;
        if (is_first)
            ask_in_full(equation, predicate, longest);
        if (!take_turn(equation, equation->full, turn, &feasibility))
            return feasibility;
    }
}

bool state_equation_excludes(StateEquation *equation, const Predicate *predicate, uint64_t effort)
{
    return decide(equation, predicate, ANY_LENGTH, effort) == INFEASIBLE;
}

static Feasibility order_solution(StateEquation *equation, Order *order)
{
    const Net *net = equation->net;
    g_autofree int64_t *counts = g_new(int64_t, net->transition_count);
    for (uint32_t t = 0; t < net->transition_count; t++)
        counts[t] = MAX(round_up(encoding_firings(equation->full, t) - 0.5), 0);
    return order_firings(net, counts, ATTEMPTS, equation->quota.spent, &equation->quota, order);
}

/* Tries solutions, from the present one on, until one can be put in order. */
static GArray *realise(StateEquation *equation, const Predicate *predicate)
{
    Simplex *simplex = equation->full->simplex;
    bool has_reset = false;
    do {
        g_auto(Order) order = {0};
        Feasibility ordered = order_solution(equation, &order);
        if (ordered == FEASIBLE && surely_holds(equation->net, predicate, order.marking))
            return g_steal_pointer(&order.run);
        if (ordered != INFEASIBLE)
            return NULL;
        has_reset = !has_reset && simplex->has_strayed;
        if (has_reset)
            simplex_reset(simplex, simplex_variable_count(simplex));
        else
            siphons_avoid(equation->siphons, equation->full, order.marking, order.remaining);
    } while (refine(equation, equation->full) == FEASIBLE);
    return NULL;
}

Reachability state_equation_reach(StateEquation *equation, const Predicate *predicate,
                                  uint32_t longest, uint64_t effort)
{
    Feasibility feasibility = decide(equation, predicate, longest, effort);
    return (Reachability){feasibility == INFEASIBLE,
                          feasibility == FEASIBLE ? realise(equation, predicate) : NULL};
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
    const Net *net = equation->net;
    Quota *quota = &equation->quota;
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
