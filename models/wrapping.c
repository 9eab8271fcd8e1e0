#include "models/wrapping.h"

#include "models/net/net.h"

typedef struct {
    const int32_t *least, *most;
    bool wraps;
} Survey;

bool operator_wraps(Operator op, int64_t a, int64_t b)
{
    int64_t exact = op == OP_ADD        ? a + b
                    : op == OP_SUBTRACT ? a - b
                    : op == OP_MULTIPLY ? a * b
                                        : 0;
    return exact < INT32_MIN || exact > INT32_MAX;
}

static Interval values_of(Survey *survey, const Expr *expr);

static Interval values_of_operation(Survey *survey, const Expr *expr)
{
    Interval a = values_of(survey, expr->operands[0]);
    Interval b = values_of(survey, expr->operands[1]);
    survey->wraps |=
        operator_wraps(expr->op, a.min, b.min) || operator_wraps(expr->op, a.min, b.max) ||
        operator_wraps(expr->op, a.max, b.min) || operator_wraps(expr->op, a.max, b.max);
    return operator_range(expr->op, a, b);
}

static Interval values_of(Survey *survey, const Expr *expr)
{
    const Expr *const *operands = expr->operands;
    if (expr->kind == EXPR_BINARY)
        return values_of_operation(survey, expr);
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL && expr_is_constant(operands[0]))
        return (Interval){survey->least[operands[0]->range.min],
                          survey->most[operands[0]->range.min]};
    if (expr->kind == EXPR_CHECK)
        return values_of(survey, operands[0]);
    for (unsigned i = 0; i < expr->operand_count; i++)
        values_of(survey, operands[i]);
    return expr->range;
}

bool expr_may_wrap(const Expr *expr, const int32_t *least, const int32_t *most)
{
    Survey survey = {least, most, false};
    values_of(&survey, expr);
    return survey.wraps;
}

static OpenEnds open_ends_of_operation(const Expr *expr)
{
    const Expr *left = expr->operands[0], *right = expr->operands[1];
    if (operator_compares(expr->op))
        return (OpenEnds){0};
    if (interval_includes(expr->range, INTERVAL_ALL))
        return (OpenEnds){true, true};
    OpenEnds a = expr_open_ends(left), b = expr_open_ends(right);
    if (expr->op == OP_ADD)
        return (OpenEnds){a.below || b.below, a.above || b.above};
    if (expr->op == OP_SUBTRACT)
        return (OpenEnds){a.below || b.above, a.above || b.below};
    if (expr_is_constant(right) && (expr->op == OP_MULTIPLY || expr->op == OP_DIVIDE))
        return right->range.min > 0 ? a : (OpenEnds){a.above, a.below};
    if (expr_is_constant(right) && expr->op == OP_REMAINDER)
        return (OpenEnds){a.below && expr->range.min == left->range.min,
                          a.above && expr->range.max == left->range.max};
    bool is_open = a.below || a.above || b.below || b.above;
    return (OpenEnds){is_open, is_open};
}

OpenEnds expr_open_ends(const Expr *expr)
{
    if (expr->kind == EXPR_BINARY)
        return open_ends_of_operation(expr);
    if (expr->kind == EXPR_CHECK)
        return expr_open_ends(expr->operands[0]);
    return (OpenEnds){.above = expr->kind == EXPR_LOAD && expr->range.max == MAX_TOKENS};
}

bool comparison_is_misfolded(const Expr *comparison, const Expr *left, const Expr *right)
{
    if (!expr_is_constant(comparison))
        return false;
    OpenEnds a = expr_open_ends(left), b = expr_open_ends(right);
    return left->range.max <= right->range.min ? a.above || b.below : a.below || b.above;
}
