#include "models/uppaal/clocks.h"

#include "models/uppaal/expression.h"
#include "models/uppaal/value.h"

/* A clock or a number, in the form `expr - subtrahend + offset`. */
static Value as_sum(Lowering *lowering, const Node *node, Value value)
{
    if (value.type->kind != TYPE_CLOCK)
        return (Value){.type = &type_clock, .offset = value_read(lowering, node, value)};
    if (!value.is_place)
        return value;
    return (Value){
        .type = &type_clock, .expr = value.expr, .offset = lowering_constant(lowering, 0)};
}

static const Expr *only_clock(Lowering *lowering, const Node *node, const Expr *a, const Expr *b)
{
    if (a && b)
        lowering_refuse(lowering, node, "sums of clocks are not supported, only differences");
    return a ? a : b;
}

static const Expr *or_zero_clock(Lowering *lowering, const Expr *clock)
{
    return clock ? clock : lowering_constant(lowering, ZERO_CLOCK);
}

static const Expr *checked_bound(Lowering *lowering, const Node *node, const Expr *bound)
{
    Check check = {
        CHECK_RANGE, {-MAX_CLOCK_CONSTANT, MAX_CLOCK_CONSTANT}, "a clock bound", node->position};
    if (expr_is_constant(bound) && !check_passes(&check, bound->range.min))
        lowering_fail(lowering, node, "this clock bound is past the limit of %d",
                      MAX_CLOCK_CONSTANT);
    return expr_check(lowering->pool, bound, check);
}

Value lower_clock_operation(Lowering *lowering, const Node *node, Value left, Value right)
{
    ExprPool *pool = lowering->pool;
    left = as_sum(lowering, node->left, left);
    right = as_sum(lowering, node->right, right);
    bool adds = node->op == OP_ADD;
    if (!adds && node->op != OP_SUBTRACT && !operator_compares(node->op)) {
        lowering_refuse(lowering, node, "arithmetic on clocks is not supported, but for + and -");
        return value_none(lowering);
    }
    Value sum = {
        .type = &type_clock,
        .expr = only_clock(lowering, node, left.expr, adds ? right.expr : right.subtrahend),
        .subtrahend =
            only_clock(lowering, node, left.subtrahend, adds ? right.subtrahend : right.expr),
    };
    if (!operator_compares(node->op)) {
        sum.offset = expr_binary(pool, node->op, left.offset, right.offset, node->position);
        return sum;
    }
    const Expr *bound = checked_bound(
        lowering, node, expr_binary(pool, OP_SUBTRACT, right.offset, left.offset, node->position));
    return value_of_number(expr_clock_compare(pool, node->op, or_zero_clock(lowering, sum.expr),
                                              or_zero_clock(lowering, sum.subtrahend), bound));
}

const Expr *lower_clock_assignment(Lowering *lowering, const Node *node, Value clock, Value source)
{
    source = as_sum(lowering, node->right, source);
    if (source.subtrahend)
        lowering_refuse(lowering, node->right,
                        "a clock can be set only to a number, or to a clock plus a number");
    return expr_clock_set(lowering->pool, clock.expr, or_zero_clock(lowering, source.expr),
                          source.offset, node->position);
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
