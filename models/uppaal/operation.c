#include "models/uppaal/operation.h"

#include "models/uppaal/clocks.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/repeat.h"
#include "models/uppaal/value.h"

Value lower_binary(Lowering *lowering, const Node *node)
{
    Value left = lower_value(lowering, node->left);
    Value right = lower_value(lowering, node->right);
    if (left.type->kind == TYPE_CLOCK || right.type->kind == TYPE_CLOCK)
        return lower_clock_operation(lowering, node, left, right);
    if (type_is_aggregate(left.type) && (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL)) {
        const Expr *equal = value_compare(lowering, node, left, right);
        return value_of_number(node->op == OP_EQUAL ? equal : expr_not(lowering->pool, equal));
    }
    const Expr *first = value_read(lowering, node->left, left);
    const Expr *second = value_read(lowering, node->right, right);
    return value_of_number(expr_binary(lowering->pool, node->op, first, second, node->position));
}

/* By squaring, with one factor for each bit that the exponent may have. */
const Expr *lower_power(Lowering *lowering, const Node *node)
{
    ExprPool *pool = lowering->pool;
    Position position = node->position;
    const Expr *square = lower_integer(lowering, node->left);
    const Expr *exponent = expr_check(pool, lower_integer(lowering, node->right),
                                      (Check){CHECK_RANGE, {0, INT32_MAX}, "exponent", position});
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    g_ptr_array_add(steps, (void *)temp_pin(lowering, node, &square));
    g_ptr_array_add(steps, (void *)temp_pin(lowering, node, &exponent));
    const Expr *one = lowering_constant(lowering, 1);
    const Expr *power = one;
    for (int64_t bit = 1; bit <= exponent->range.max; bit *= 2) {
        if (bit > 1) {
            square = expr_binary(pool, OP_MULTIPLY, square, square, position);
            g_ptr_array_add(steps, (void *)temp_pin(lowering, node, &square));
        }
        const Expr *has_bit = expr_binary(pool, OP_BIT_AND, exponent,
                                          lowering_constant(lowering, (int32_t)bit), position);
        power =
            expr_binary(pool, OP_MULTIPLY, power, expr_if(pool, has_bit, square, one), position);
    }
    g_ptr_array_add(steps, (void *)power);
    return fold_items(lowering, FOLD_SEQUENCE, steps);
}

static const Expr *choose_number(Lowering *lowering, const Node *node, const Expr *condition,
                                 Value then, Value otherwise)
{
    ExprPool *pool = lowering->pool;
    const Expr *first = value_read(lowering, node->then, then);
    const Expr *second = value_read(lowering, node->otherwise, otherwise);
    if (!((condition->flags | first->flags | second->flags) & EXPR_SYMBOLIC))
        return expr_if(pool, condition, first, second);
    if (!interval_includes(INTERVAL_BOOLEAN, interval_join(first->range, second->range)))
        lowering_refuse(lowering, node, "a clock comparison cannot be used as a number");
    /* Clock bounds may stand only under `and` and `or`. */
    return expr_and(pool, expr_or(pool, expr_not(pool, condition), first),
                    expr_or(pool, condition, second));
}

static Value choose_copy(Lowering *lowering, const Node *node, const Expr *condition, Value then,
                         Value otherwise)
{
    Value copy = value_new_local(lowering, node, then.type, then.name);
    const Expr *first = value_store(lowering, node->then, copy, then);
    const Expr *second = value_store(lowering, node->otherwise, copy, otherwise);
    copy.expr =
        expr_sequence(lowering->pool, expr_if(lowering->pool, condition, first, second), copy.expr);
    copy.is_readonly = true;
    return copy;
}

static bool are_alike_places(Value left, Value right)
{
    return left.is_place && right.is_place && left.storage == right.storage &&
           type_equal(left.type, right.type) && !type_is_mixed(left.type);
}

Value lower_choice(Lowering *lowering, const Node *node)
{
    const Expr *condition = lower_integer(lowering, node->condition);
    if (lowering_skips(lowering, condition, true))
        return lower_value(lowering, node->otherwise);
    Value then = lower_value(lowering, node->then);
    if (lowering_skips(lowering, condition, false))
        return then;
    Value otherwise = lower_value(lowering, node->otherwise);
    bool is_void = then.type->kind == TYPE_VOID || otherwise.type->kind == TYPE_VOID;
    if (is_void && then.expr && otherwise.expr)
        return (Value){.type = &type_void,
                       .expr = expr_if(lowering->pool, condition, then.expr, otherwise.expr)};
    if (!are_alike_places(then, otherwise))
        return type_is_aggregate(then.type)
                   ? choose_copy(lowering, node, condition, then, otherwise)
                   : value_of_number(choose_number(lowering, node, condition, then, otherwise));
    if (then.type->is_urgent != otherwise.type->is_urgent ||
        then.type->is_broadcast != otherwise.type->is_broadcast)
        lowering_fail(lowering, node, "the two channels are of different kinds");
    Value place = then;
    place.expr = expr_if(lowering->pool, condition, then.expr, otherwise.expr);
    place.is_readonly |= otherwise.is_readonly;
    if (type_is_number(then.type))
        place.content = choose_number(lowering, node, condition, then, otherwise);
    return place;
}

static Value lower_target(Lowering *lowering, const Node *node)
{
    Value target = lower_reference(lowering, node);
    if (!target.is_place || target.is_readonly || target.type->leaf == TYPE_CHANNEL)
        lowering_fail(lowering, node, "this is not a variable, so it cannot be changed");
    return lowering->error ? value_none(lowering) : target;
}

/* In `x = y = 0`, both clocks are set to the number. */
static Value assign_clock(Lowering *lowering, const Node *node, Value clock, Value source,
                          bool is_used)
{
    if (!is_used || source.type->kind == TYPE_CLOCK)
        return (Value){.type = &type_void,
                       .expr = lower_clock_assignment(lowering, node, clock, source)};
    const Expr *number = value_read(lowering, node->right, source);
    const Expr *saving = temp_pin(lowering, node, &number);
    const Expr *set = lower_clock_assignment(lowering, node, clock, value_of_number(number));
    return value_of_number(
        expr_sequence(lowering->pool, expr_sequence(lowering->pool, saving, set), number));
}

static Value assign(Lowering *lowering, const Node *node, Value target, bool is_used)
{
    ExprPool *pool = lowering->pool;
    Value source = lower_value(lowering, node->right);
    if (lowering->error)
        return value_none(lowering);
    if (type_is_number(target.type))
        return value_of_number(value_store(lowering, node, target, source));
    if (target.type->kind == TYPE_CLOCK)
        return assign_clock(lowering, node, target, source, is_used);
    const Expr *saving = temp_pin(lowering, node, &target.expr);
    const Expr *copy = expr_sequence(pool, saving, value_store(lowering, node, target, source));
    target.expr = expr_sequence(pool, copy, target.expr);
    return target;
}

Value lower_plain_assignment(Lowering *lowering, const Node *node, bool is_used)
{
    return assign(lowering, node, lower_target(lowering, node->left), is_used);
}

static const Expr *modify(Lowering *lowering, const Node *node, Value target, bool gives_old_value)
{
    ExprPool *pool = lowering->pool;
    const Expr *operand = lower_integer(lowering, node->right);
    const Expr *saving = lowering_constant(lowering, 0);
    if (target.expr->flags & (EXPR_CHANGES_STATE | EXPR_WRITES_TEMP)) {
        saving = temp_pin(lowering, node, &target.expr);
        target.content = NULL;
    }
    const Expr *old = value_read(lowering, node->left, target);
    if (lowering->error)
        return old;
    if (gives_old_value)
        saving = expr_sequence(pool, saving, temp_pin(lowering, node, &old));
    Value result = value_of_number(expr_binary(pool, node->op, old, operand, node->position));
    const Expr *store = expr_sequence(pool, saving, value_store(lowering, node, target, result));
    return gives_old_value ? expr_sequence(pool, store, old) : store;
}

const Expr *lower_compound_assignment(Lowering *lowering, const Node *node, bool gives_old_value)
{
    return modify(lowering, node, lower_target(lowering, node->left), gives_old_value);
}

Value lower_reference(Lowering *lowering, const Node *node)
{
    if (node->kind != NODE_ASSIGN && node->kind != NODE_COMPOUND)
        return lower_value(lowering, node);
    if (!lowering_descend(lowering, node))
        return value_none(lowering);
    ExprPool *pool = lowering->pool;
    Value target = lower_target(lowering, node->left);
    const Expr *saving = value_pin_address(lowering, node, &target);
    const Expr *store = node->kind == NODE_ASSIGN ? assign(lowering, node, target, false).expr
                                                  : modify(lowering, node, target, false);
    lowering_ascend(lowering);
    if (lowering->error)
        return value_none(lowering);
    target.expr = expr_sequence(pool, expr_sequence(pool, saving, store), target.expr);
    return target;
}
