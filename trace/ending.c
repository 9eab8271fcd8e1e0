#include "trace/ending.h"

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
        inquiry.deadlock = moment_is_deadlock(moment);
    return evaluate_formula(&inquiry, formula);
}

const Condition *ending_in_goal(Moment *moment, const Expr *formula)
{
    return inquire(moment, formula).gives[true];
}

const Condition *ending_in_fault(Moment *moment, const Expr *formula)
{
    return inquire(moment, formula).faults;
}
