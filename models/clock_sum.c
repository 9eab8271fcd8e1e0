#include "models/clock_sum.h"

void clock_sum_include(ClockSum *sum, const Expr *plus, const Expr *minus, Position position,
                       GError **error)
{
    if ((plus && sum->plus) || (minus && sum->minus))
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "sums of clocks are not supported, only differences");
    sum->plus = plus ? plus : sum->plus;
    sum->minus = minus ? minus : sum->minus;
}

ClockSum clock_sum_combine(ExprPool *pool, Operator op, ClockSum left, ClockSum right,
                           Position position, GError **error)
{
    bool adds = op == OP_ADD;
    clock_sum_include(&left, adds ? right.plus : right.minus, adds ? right.minus : right.plus,
                      position, error);
    left.number = expr_binary(pool, op, left.number, right.number, position);
    return left;
}

static const Expr *or_zero_clock(ExprPool *pool, const Expr *clock)
{
    return clock ? clock : expr_constant(pool, ZERO_CLOCK);
}

const Expr *clock_sum_compare(ExprPool *pool, Operator op, ClockSum left, ClockSum right,
                              Position position, GError **error)
{
    if (!clock_sum_has_clocks(left)) {
        ClockSum clocks = right;
        right = left;
        left = clocks;
        op = operator_mirrored(op);
    }
    /* The clocks end up on the left and the numbers on the right. */
    ClockSum moved = clock_sum_combine(pool, OP_SUBTRACT, right, left, position, error);
    Check check = {
        CHECK_RANGE, {-MAX_CLOCK_CONSTANT, MAX_CLOCK_CONSTANT}, "a clock bound", position};
    if (interval_is_empty(interval_meet(moved.number->range, check.allowed)))
        position_fail(position, error, DOWSER_ERROR_INPUT,
                      "this clock bound is past the limit of %d", MAX_CLOCK_CONSTANT);
    return expr_clock_compare(pool, op, or_zero_clock(pool, moved.minus),
                              or_zero_clock(pool, moved.plus),
                              expr_check(pool, moved.number, check));
}

const Expr *clock_sum_assign(ExprPool *pool, const Expr *clock, ClockSum value, Position position,
                             GError **error)
{
    if (value.minus)
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock can be set only to a number, or to a clock plus a number");
    return expr_clock_set(pool, clock, or_zero_clock(pool, value.plus), value.number, position);
}
