#include "models/tchecker/cases.h"

enum {
    MAX_COMPARISONS = 8,
};

Cases cases_start(ExprPool *pool, uint32_t outcomes, bool follows_others)
{
    return (Cases){.outcomes = outcomes,
                   .assumed = expr_constant(pool, 1),
                   .follows_others = follows_others,
                   .set_clocks = INTERVAL_EMPTY};
}

void cases_note_assignment(Cases *cases, const Expr *assignment)
{
    cases->has_set_cells |= (assignment->flags & EXPR_WRITES_CELL) != 0;
    if (assignment->kind == EXPR_CLOCK_SET)
        cases->set_clocks = interval_join(cases->set_clocks, assignment->operands[0]->range);
}

static bool may_be_set(const Cases *cases, const Expr *clock)
{
    return !interval_is_empty(interval_meet(cases->set_clocks, clock->range));
}

/* Why the guard cannot stand in for `bound`, or NULL if it can. */
static const char *find_obstacle(const Cases *cases, const Expr *bound)
{
    if (cases->follows_others)
        return "on an event that a sync lists as weak, or after another";
    if (bound->flags & (EXPR_READS_TEMP | EXPR_MAY_FAULT))
        return "that reads a local, or may divide by zero or leave an array";
    if (may_be_set(cases, bound->operands[0]) || may_be_set(cases, bound->operands[1]) ||
        (cases->has_set_cells && bound->flags & EXPR_READS_CELL))
        return "after an assignment that may change it";
    return NULL;
}

static const Expr *decide_bound(Cases *cases, ExprPool *pool, const Expr *bound, Position position,
                                GError **error)
{
    const char *obstacle = find_obstacle(cases, bound);
    if (obstacle)
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock comparison in 'if' %s is not supported", obstacle);
    if (cases->count == MAX_COMPARISONS)
        position_fail(position, error, DOWSER_ERROR_INPUT,
                      "these statements have more than the limit of %d clock comparisons",
                      MAX_COMPARISONS);
    if (*error)
        return expr_constant(pool, 0);
    bool holds = cases->outcomes >> cases->count++ & 1;
    cases->assumed = expr_and(pool, cases->assumed, holds ? bound : expr_not(pool, bound));
    return expr_constant(pool, holds);
}

const Expr *cases_decide(Cases *cases, ExprPool *pool, const Expr *condition, Position position,
                         GError **error)
{
    if (!(condition->flags & EXPR_TESTS_CLOCK))
        return condition;
    if (condition->kind == EXPR_CLOCK_BOUND)
        return decide_bound(cases, pool, condition, position, error);
    if (condition->kind != EXPR_AND && condition->kind != EXPR_OR) {
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock comparison cannot be used as a number");
        return expr_constant(pool, 0);
    }
    const Expr *left = cases_decide(cases, pool, condition->operands[0], position, error);
    const Expr *right = cases_decide(cases, pool, condition->operands[1], position, error);
    return (condition->kind == EXPR_AND ? expr_and : expr_or)(pool, left, right);
}
