#include "models/uppaal/clocks.h"

#include "models/clock_sum.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/value.h"

static ClockSum as_sum(Lowering *lowering, const Node *node, Value value)
{
    if (value.type->kind != TYPE_CLOCK)
        return (ClockSum){.number = value_read(lowering, node, value)};
    if (value.is_place)
        return (ClockSum){.plus = value.expr, .number = lowering_constant(lowering, 0)};
    return (ClockSum){value.expr, value.subtrahend, value.offset};
}

Value lower_clock_operation(Lowering *lowering, const Node *node, Value left, Value right)
{
    ClockSum first = as_sum(lowering, node->left, left);
    ClockSum second = as_sum(lowering, node->right, right);
    if (operator_compares(node->op))
        return value_of_number(clock_sum_compare(lowering->pool, node->op, first, second,
                                                 node->position, &lowering->error));
    if (node->op != OP_ADD && node->op != OP_SUBTRACT) {
        lowering_refuse(lowering, node, "arithmetic on clocks is not supported, but for + and -");
        return value_none(lowering);
    }
    ClockSum sum = clock_sum_combine(lowering->pool, node->op, first, second, node->position,
                                     &lowering->error);
    return (Value){
        .type = &type_clock, .expr = sum.plus, .subtrahend = sum.minus, .offset = sum.number};
}

const Expr *lower_clock_assignment(Lowering *lowering, const Node *node, Value clock, Value source)
{
    return clock_sum_assign(lowering->pool, clock.expr, as_sum(lowering, node->right, source),
                            node->position, &lowering->error);
}

bool is_rate_equation(const Node *node)
{
    return node->op == OP_EQUAL &&
           (node->left->kind == NODE_RATE || node->right->kind == NODE_RATE);
}

const Expr *lower_rate_equation(Lowering *lowering, const Node *node)
{
    bool is_left = node->left->kind == NODE_RATE;
    const Node *subject = (is_left ? node->left : node->right)->left;
    Value clock = lower_value(lowering, subject);
    Value value = lower_value(lowering, is_left ? node->right : node->left);
    if (clock.type->kind != TYPE_CLOCK || !clock.is_place)
        lowering_fail(lowering, subject, "only a clock has a rate");
    if (value.type->kind == TYPE_CLOCK)
        lowering_refuse(lowering, node, "differential equations are not supported");
    const Expr *rate = value_read(lowering, node, value);
    if (interval_is_empty(interval_meet(rate->range, INTERVAL_BOOLEAN)))
        lowering_refuse(lowering, node, "clock rates other than 0 and 1 are not supported");
    if (lowering->error)
        return rate;
    const char *name = arena_printf(lowering->arena, "%s'", clock.name);
    Check check = {CHECK_RANGE, INTERVAL_BOOLEAN, name, node->position};
    return expr_clock_rate(lowering->pool, clock.expr, expr_check(lowering->pool, rate, check));
}
