#include "search/stubborn/trend.h"

#include "models/access.h"

static Direction reversed(Direction direction)
{
    return direction == DIRECTION_ANY ? direction : direction ^ DIRECTION_ANY;
}

void cell_visit_trends(uint32_t cell, Direction direction, const TrendVisitor *visitor)
{
    if (direction & DIRECTION_UP)
        visitor->visit(trend_of(visitor->network, cell, false), visitor->data);
    if (direction & DIRECTION_DOWN)
        visitor->visit(trend_of(visitor->network, cell, true), visitor->data);
}

static bool may_wrap(const Expr *expr)
{
    return interval_includes(expr->range, INTERVAL_ALL);
}

/* A test for one end of a range is a threshold. */
static Direction direction_to_equality(const Expr *left, const Expr *right, Direction direction)
{
    if (expr_is_constant(right) && right->range.min == left->range.max)
        return direction;
    if (expr_is_constant(right) && right->range.min == left->range.min)
        return reversed(direction);
    return DIRECTION_ANY;
}

/* Which way an operand has to go to move the binary `expr` in `direction`. */
static Direction operand_direction(const Expr *expr, unsigned index, Direction direction)
{
    const Expr *left = expr->operands[0];
    const Expr *right = expr->operands[1];
    if (may_wrap(expr))
        return DIRECTION_ANY;
    switch (expr->op) {
    case OP_ADD:
    case OP_MINIMUM:
    case OP_MAXIMUM:
        return direction;
    case OP_MULTIPLY:
        return expr->operands[1 - index]->range.min >= 0 ? direction : DIRECTION_ANY;
    case OP_SUBTRACT:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
        return index == 0 ? direction : reversed(direction);
    case OP_LESS:
    case OP_LESS_EQUAL:
        return index == 0 ? reversed(direction) : direction;
    case OP_EQUAL:
        return direction_to_equality(left, right, direction);
    case OP_NOT_EQUAL:
        return direction_to_equality(left, right, reversed(direction));
    default:
        return DIRECTION_ANY;
    }
}

static void visit_value(const Expr *expr, Direction direction, const TrendVisitor *visitor)
{
    if (!(expr->flags & EXPR_READS_CELL))
        return;
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL)
        FOR_EACH_NUMBER (cell, expr->operands[0])
            cell_visit_trends((uint32_t)cell, direction, visitor);
    bool is_junction = expr->kind == EXPR_AND || expr->kind == EXPR_OR;
    for (unsigned i = 0; i < expr->operand_count; i++)
        visit_value(expr->operands[i],
                    is_junction                 ? direction
                    : expr->kind == EXPR_BINARY ? operand_direction(expr, i, direction)
                                                : DIRECTION_ANY,
                    visitor);
}

/* With temps, an operand also bears on those that are evaluated, or skipped, after it. So it does
 * with faults, whose callers therefore ask for any direction. */
void condition_visit_trends(const Expr *condition, Direction direction, const TrendVisitor *visitor)
{
    bool is_monotone = condition->range.min >= 0 && !(condition->flags & EXPR_WRITES_TEMP);
    visit_value(condition, is_monotone ? direction : DIRECTION_ANY, visitor);
}

bool statement_is_shift(const Network *network, const Expr *statement, uint32_t *cell,
                        int64_t *amount)
{
    if (statement->kind != EXPR_STORE || statement->storage != STORAGE_CELL ||
        !expr_is_constant(statement->operands[0]))
        return false;
    *cell = (uint32_t)statement->operands[0]->range.min;
    const Expr *sum = statement->operands[1];
    if (sum->kind == EXPR_CHECK && check_always_passes(sum->check, network->cells[*cell].range))
        sum = sum->operands[0];
    if (sum->kind != EXPR_BINARY || (sum->op != OP_ADD && sum->op != OP_SUBTRACT) ||
        may_wrap(sum) || !expr_is_constant(sum->operands[1]))
        return false;
    *amount = (sum->op == OP_ADD ? 1 : -1) * (int64_t)sum->operands[1]->range.min;
    return expr_fixed_cell(sum->operands[0]) == (int32_t)*cell;
}
