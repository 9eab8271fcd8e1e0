#include "models/operator.h"

int32_t operator_apply(Operator op, int32_t a, int32_t b)
{
    switch (op) {
#define OPERATOR_CASE(name, definition)                                                            \
    case OP_##name:                                                                                \
        return (definition);
        OPERATORS(OPERATOR_CASE)
#undef OPERATOR_CASE
    }
    g_assert_not_reached();
}

/* A result that may wrap can be anything. */
static Interval unless_wrapped(int64_t min, int64_t max)
{
    return min < INT32_MIN || max > INT32_MAX ? INTERVAL_ALL
                                              : (Interval){(int32_t)min, (int32_t)max};
}

static Interval corner_range(Interval a, int64_t low, int64_t high, bool divides)
{
    int64_t min = INT64_MAX;
    int64_t max = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t left = corner & 1 ? a.min : a.max;
        int64_t right = corner & 2 ? low : high;
        int64_t result = divides ? left / right : left * right;
        min = MIN(min, result);
        max = MAX(max, result);
    }
    return unless_wrapped(min, max);
}

static Interval quotient_range(Interval a, Interval b)
{
    Interval positive = b.max > 0 ? corner_range(a, MAX(b.min, 1), b.max, true) : INTERVAL_EMPTY;
    Interval negative = b.min < 0 ? corner_range(a, b.min, MIN(b.max, -1), true) : INTERVAL_EMPTY;
    return b.min || b.max ? interval_join(positive, negative) : interval_point(0);
}

static Interval remainder_range(Interval a, Interval b)
{
    if (a.min >= 0 && a.max < b.min)
        return a;
    int64_t largest = MAX(MAX(-(int64_t)b.min, (int64_t)b.max) - 1, 0);
    return unless_wrapped(MAX(MIN(a.min, 0), -largest), MIN(MAX(a.max, 0), largest));
}

static Interval shift_range(Operator op, Interval a, Interval b)
{
    int low = CLAMP(b.min, 0, 31);
    int high = CLAMP(b.max, 0, 31);
    if (op == OP_SHIFT_LEFT)
        return corner_range(a, INT64_C(1) << low, INT64_C(1) << high, false);
    return (Interval){a.min >> (a.min < 0 ? low : high), a.max >> (a.max < 0 ? high : low)};
}

static Interval bitwise_range(Operator op, Interval a, Interval b)
{
    if (op == OP_BIT_AND && (a.min >= 0 || b.min >= 0))
        return (Interval){0, MIN(a.min >= 0 ? a.max : INT32_MAX, b.min >= 0 ? b.max : INT32_MAX)};
    if (a.min < 0 || b.min < 0)
        return INTERVAL_ALL;
    return (Interval){0, (int32_t)((1U << g_bit_storage(MAX(a.max, b.max))) - 1)};
}

static bool may_compare(Operator op, Interval a, Interval b)
{
    switch (op) {
    case OP_EQUAL:
        return !interval_is_empty(interval_meet(a, b));
    case OP_NOT_EQUAL:
        return !interval_is_point(interval_join(a, b));
    case OP_LESS:
    case OP_LESS_EQUAL:
        return operator_apply(op, a.min, b.max);
    default:
        return operator_apply(op, a.max, b.min);
    }
}

Interval operator_range(Operator op, Interval a, Interval b)
{
    bool is_total = op == OP_DIVIDE || op == OP_REMAINDER         ? b.min != 0
                    : op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ? b.min >= 0 && b.min < 32
                                                                  : true;
    if (interval_is_point(a) && interval_is_point(b) && is_total)
        return interval_point(operator_apply(op, a.min, b.min));
    switch (op) {
    case OP_ADD:
        return unless_wrapped((int64_t)a.min + b.min, (int64_t)a.max + b.max);
    case OP_SUBTRACT:
        return unless_wrapped((int64_t)a.min - b.max, (int64_t)a.max - b.min);
    case OP_MULTIPLY:
        return corner_range(a, b.min, b.max, false);
    case OP_DIVIDE:
        return quotient_range(a, b);
    case OP_REMAINDER:
        return remainder_range(a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift_range(op, a, b);
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return bitwise_range(op, a, b);
    case OP_MINIMUM:
    case OP_MAXIMUM:
        return (Interval){operator_apply(op, a.min, b.min), operator_apply(op, a.max, b.max)};
    default:
        return interval_truth(may_compare(operator_negated(op), a, b), may_compare(op, a, b));
    }
}

Operator operator_negated(Operator op)
{
    static const Operator negated[] = {
        [OP_EQUAL] = OP_NOT_EQUAL,    [OP_NOT_EQUAL] = OP_EQUAL,    [OP_LESS] = OP_GREATER_EQUAL,
        [OP_LESS_EQUAL] = OP_GREATER, [OP_GREATER] = OP_LESS_EQUAL, [OP_GREATER_EQUAL] = OP_LESS,
    };
    return negated[op];
}

Operator operator_mirrored(Operator op)
{
    static const Operator mirrored[] = {
        [OP_EQUAL] = OP_EQUAL,  [OP_NOT_EQUAL] = OP_NOT_EQUAL,
        [OP_LESS] = OP_GREATER, [OP_LESS_EQUAL] = OP_GREATER_EQUAL,
        [OP_GREATER] = OP_LESS, [OP_GREATER_EQUAL] = OP_LESS_EQUAL,
    };
    return mirrored[op];
}
