#include "search/blind/goal.h"

#include "models/steps/masks.h"
#include "models/steps/prices.h"
#include "models/steps/program.h"
#include "search/blind/hazard.h"

/* The formula under one value of `deadlock`. */
typedef struct {
    GArray *filters;
    bool has_rest;
    Routine rest;
} Case;

struct Goal {
    ExprPool *pool;
    Program *program;
    Machine *machine;
    Case cases[2];
    Hazard hazard;
};

static const Expr *assume(ExprPool *pool, const Expr *formula, bool is_deadlock)
{
    if (!(formula->flags & EXPR_TESTS_DEADLOCK))
        return formula;
    if (formula->kind == EXPR_DEADLOCK)
        return expr_constant(pool, is_deadlock == (formula->op == OP_EQUAL));
    ExprJoin *join = formula->kind == EXPR_AND ? expr_and : expr_or;
    return join(pool, assume(pool, formula->operands[0], is_deadlock),
                assume(pool, formula->operands[1], is_deadlock));
}

Goal *goal_new(const Network *network, const Layout *layout, const Expr *formula)
{
    Goal *goal = g_new0(Goal, 1);
    goal->hazard.layout = layout;
    hazard_add(&goal->hazard, network, formula);
    goal->pool = expr_pool_new();
    goal->program = program_new(network, layout);
    for (int is_deadlock = 0; is_deadlock < 2; is_deadlock++) {
        GArray *filters = g_array_new(FALSE, FALSE, sizeof(Filter));
        const Expr *rest =
            filters_extract(layout, goal->pool, assume(goal->pool, formula, is_deadlock), filters);
        goal->cases[is_deadlock] =
            (Case){filters, rest != NULL, rest ? program_add(goal->program, rest) : 0};
    }
    goal->machine = machine_new(goal->program);
    return goal;
}

void goal_free(Goal *goal)
{
    g_array_unref(goal->cases[0].filters);
    g_array_unref(goal->cases[1].filters);
    machine_free(goal->machine);
    program_free(goal->program);
    expr_pool_free(goal->pool);
    hazard_clear(&goal->hazard);
    g_free(goal);
}

GoalTest goal_test(Goal *goal, const Word *state, bool is_deadlock)
{
    if (hazard_strikes(&goal->hazard, state))
        return GOAL_FAULTS;
    const Case *chosen = &goal->cases[is_deadlock];
    for (uint32_t i = 0; i < chosen->filters->len; i++)
        if (!filter_passes(&g_array_index(chosen->filters, Filter, i), state))
            return GOAL_FAILS;
    if (!chosen->has_rest || machine_read(goal->machine, chosen->rest, state))
        return GOAL_HOLDS;
    return goal->machine->fault.check ? GOAL_FAULTS : GOAL_FAILS;
}

uint64_t goal_take_work(Goal *goal)
{
    uint64_t work = PRICE_OF_INSTRUCTION * goal->machine->executed;
    goal->machine->executed = 0;
    return work;
}
