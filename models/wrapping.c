#include "models/wrapping.h"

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
