#include "search/portfolio/climb.h"

#include "models/net/predicate.h"
#include "search/linear/state_equation.h"
#include "search/portfolio/portfolio.h"
#include "search/walk/tokens/pump.h"

enum {
    EQUATION_EFFORT = 30000000,
    PUMP_WORK = 1000000,
    FIRST_LEAP_WORK = UNLESS_HASTY(20000000, 20000),
};

#define NO_VALUE INT64_MIN
#define NO_CEILING INT64_MAX

typedef struct {
    const Search *search;
    Method method;
    ExprPool *pool;
    LinearSum sum;   /* for an infimum, negated */
    int64_t reached; /* some state of the goal has this value */
    int64_t ceiling; /* none has more */
    bool is_unbounded;
    Finding *total;
} Climb;

bool climb_applies(const Search *search, const Term *terms, uint32_t count)
{
    if (!search->network->net || search->goal->flags & EXPR_MAY_FAULT)
        return false;
    g_autoptr(Arena) arena = arena_new();
    for (uint32_t i = 0; i < count; i++)
        if (!linear_sum_read(arena, search->network, terms[i].expr, &(LinearSum){0}))
            return false;
    return true;
}

/* NULL if the numbers are too large to ask. */
static const Expr *goal_of_at_least(const Climb *climb, int64_t value)
{
    const Expr *is_enough =
        predicate_write(climb->pool, climb->search->network,
                        predicate_at_least(climb->pool->arena, climb->sum, value));
    return is_enough ? expr_and(climb->pool, climb->search->goal, is_enough) : NULL;
}

static bool is_unconditional(const Climb *climb)
{
    return expr_is_constant(climb->search->goal) && climb->search->goal->range.min;
}

static void look_for_pump(Climb *climb, const Path *path)
{
    const Network *network = climb->search->network;
    if (climb->ceiling != NO_CEILING || !is_unconditional(climb) || !net_may_pump(network->net))
        return;
    g_autoptr(Path) pumping = pump_find(network, path, &climb->sum, PUMP_WORK, &(Pump){0});
    climb->is_unbounded = pumping != NULL;
}

static void learn_from_path(Climb *climb, const Path *path)
{
    g_autofree int32_t *marking = search_follow(climb->search, path);
    climb->reached = (int64_t)linear_sum_value(climb->sum, marking);
}

/* Asks for a state with at least this value, and says whether it got an answer. */
static bool try_value(Climb *climb, int64_t value, uint64_t work)
{
    g_autoptr(Budget) budget = budget_fork(climb->search->budget, work, 0);
    Search search = *climb->search;
    search.budget = budget;
    search.goal = value == NO_VALUE ? search.goal : goal_of_at_least(climb, value);
    if (!search.goal) {
        climb->total->has_overflowed = true;
        return false;
    }
    Solution solution = {.initial_estimate = NO_ESTIMATE};
    search_portfolio(&search, &climb->method, (Passengers){0}, &solution);
    g_free(solution.method);
    Finding finding = solution.finding;
    bool is_answered = finding_is_decisive(&finding);
    if (finding.is_complete)
        climb->ceiling = value == NO_VALUE ? NO_VALUE : value - 1;
    if (finding.path && finding.path->end == PATH_TO_GOAL) {
        learn_from_path(climb, finding.path);
        look_for_pump(climb, finding.path);
        g_clear_pointer(&finding.path, path_free);
    }
    finding_absorb(climb->total,
                   (Finding){finding.path, .explored = finding.explored, .stored = finding.stored,
                             .has_overflowed = finding.has_overflowed});
    if (!is_answered && work == UNLIMITED_WORK && budget_spent(budget))
        budget_stop(climb->search->budget, budget->stop);
    return is_answered && !climb->total->path;
}

static void consult_equation(Climb *climb)
{
    const Search *search = climb->search;
    if (!(search->reductions & REDUCE_STRUCTURE))
        return;
    g_autoptr(StateEquation) equation = state_equation_new(search->network->net, search->budget);
    Maximum maximum = state_equation_maximum(equation, climb->sum, EQUATION_EFFORT);
    climb->ceiling = maximum.bound;
    if (is_unconditional(climb))
        climb->reached = maximum.reached;
}

/* The first leap is to the ceiling, which is often attained. A leap that is too hard to decide
 * gives way to a shorter one, and only a single step gets all the work that it needs. */
static bool climb_to_top(Climb *climb)
{
    consult_equation(climb);
    if (climb->reached == NO_VALUE && !try_value(climb, NO_VALUE, UNLIMITED_WORK))
        return false;
    int64_t leap = climb->ceiling == NO_CEILING ? 1 : INT32_MAX;
    for (uint64_t work = FIRST_LEAP_WORK;
         climb->reached < climb->ceiling && !climb->is_unbounded;) {
        int64_t before = climb->reached;
        leap = climb->ceiling < before + leap ? climb->ceiling - before : leap;
        bool is_answered = try_value(climb, before + leap, leap == 1 ? UNLIMITED_WORK : work);
        if (climb->total->path || budget_spent(climb->search->budget) ||
            (!is_answered && leap == 1))
            return false;
        work += is_answered ? 0 : work / 4;
        leap = climb->reached > before ? 2 * leap : MAX(leap / (is_answered ? 2 : 4), 1);
    }
    return true;
}

static Extreme extreme_of(const Climb *climb, bool is_supremum)
{
    if (climb->is_unbounded || climb->reached == NO_VALUE)
        return (Extreme){.kind = climb->is_unbounded ? EXTREME_UNBOUNDED : EXTREME_NONE};
    return (Extreme){EXTREME_ATTAINED, is_supremum ? climb->reached : -climb->reached};
}

void search_climb(const Search *search, const Method *method, bool is_supremum, const Term *terms,
                  uint32_t count, Solution *solution)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    solution->method = g_strdup("climbing");
    for (uint32_t i = 0; i < count; i++) {
        Climb climb = {search,
                       *method,
                       pool,
                       .reached = NO_VALUE,
                       .ceiling = NO_CEILING,
                       .total = &solution->finding};
        climb.method.takes_any_path = true;
        climb.method.wants_shortest = false;
        linear_sum_read(pool->arena, search->network, terms[i].expr, &climb.sum);
        climb.sum = is_supremum ? climb.sum : linear_sum_negated(pool->arena, climb.sum);
        if (!climb_to_top(&climb))
            return;
        solution->extremes[i] = extreme_of(&climb, is_supremum);
    }
    solution->finding.is_complete = true;
}
