#include "search/linear/skeleton/token_goal.h"

#include "models/access.h"

/* A sum of tokens that is never above the terms that were added to it. */
typedef struct {
    Tokens *tokens;
    GArray *summands;
    int64_t constant;
} Underestimate;

/* The least of `sign` times the expression, or its truth, in the box. */
static int64_t least_value(Tokens *tokens, const Expr *expr, int sign, bool is_condition)
{
    Approximation *approximation = tokens->approximation;
    BoxMark mark = box_mark(approximation->box);
    Interval values = approximate(approximation, expr);
    box_undo(approximation->box, mark);
    tokens_count_effort(tokens);
    if (interval_is_empty(values))
        values = expr->range;
    if (is_condition)
        values = interval_truth(interval_may_fail(values), interval_may_hold(values));
    return sign > 0 ? values.min : -(int64_t)values.max;
}

/* Goes through the values of one cell that it depends on, if there is one with places for them. */
static void add_by_values(Underestimate *sum, const Expr *expr, int sign, bool is_condition)
{
    Tokens *tokens = sum->tokens;
    Approximation *approximation = tokens->approximation;
    approximation->doubt.cell = NO_DOUBT;
    int64_t least = least_value(tokens, expr, sign, is_condition);
    int32_t cell = approximation->doubt.cell;
    if (cell == NO_DOUBT || !interval_includes((Interval){-MAX_TOKENS, MAX_TOKENS}, expr->range)) {
        sum->constant += least;
        return;
    }
    Interval range = tokens->network->cells[cell].range;
    for (int64_t value = range.min; value <= range.max; value++) {
        BoxMark mark = box_mark(approximation->box);
        box_narrow(approximation->box, (uint32_t)cell, interval_point((int32_t)value));
        Summand summand = {tokens_value_place(tokens, (uint32_t)cell, value),
                           (int32_t)least_value(tokens, expr, sign, is_condition)};
        box_undo(approximation->box, mark);
        if (summand.factor != 0)
            g_array_append_val(sum->summands, summand);
    }
}

static void add_term(Underestimate *sum, const Expr *expr, int sign)
{
    const Tokens *tokens = sum->tokens;
    int32_t cell = expr_fixed_cell(expr);
    if (cell != NO_CELL && tokens->tracking[cell] == TRACK_COUNTER) {
        g_array_append_val(sum->summands, ((Summand){tokens->first_place[cell], sign}));
        sum->constant += sign * (int64_t)tokens->network->cells[cell].range.min;
    } else if (expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT) &&
               !interval_includes(expr->range, INTERVAL_ALL) && !(expr->flags & EXPR_ACTS)) {
        add_term(sum, expr->operands[0], sign);
        add_term(sum, expr->operands[1], expr->op == OP_ADD ? sign : -sign);
    } else {
        add_by_values(sum, expr, sign, false);
    }
}

/* `left - right + constant <= 0`. Without `left`, it is that `right` holds. */
static const Predicate *at_most(Tokens *tokens, Arena *arena, const Expr *left, const Expr *right,
                                int64_t constant)
{
    g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
    Underestimate sum = {tokens, summands, constant};
    if (left) {
        add_term(&sum, left, 1);
        add_term(&sum, right, -1);
    } else {
        add_by_values(&sum, right, -1, true);
    }
    LinearSum linear;
    return linear_sum_make(arena, (Summand *)summands->data, summands->len, sum.constant, &linear)
               ? predicate_at_most(arena, linear)
               : predicate_constant(true);
}

static const Predicate *translate_comparison(Tokens *tokens, Arena *arena, Operator op,
                                             const Expr *left, const Expr *right)
{
    if (op == OP_LESS || op == OP_LESS_EQUAL)
        return at_most(tokens, arena, left, right, op == OP_LESS);
    if (op == OP_GREATER || op == OP_GREATER_EQUAL)
        return at_most(tokens, arena, right, left, op == OP_GREATER);
    const Predicate *halves[] = {at_most(tokens, arena, left, right, op == OP_NOT_EQUAL),
                                 at_most(tokens, arena, right, left, op == OP_NOT_EQUAL)};
    return predicate_join(arena, op == OP_EQUAL ? PREDICATE_ALL : PREDICATE_ANY, halves, 2);
}

static const Predicate *translate(Tokens *tokens, Arena *arena, const Expr *formula)
{
    if (budget_spent(tokens->meter.budget))
        return predicate_constant(true);
    if (formula->kind == EXPR_AND || formula->kind == EXPR_OR) {
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        expr_collect(parts, formula, formula->kind);
        for (uint32_t i = 0; i < parts->len; i++)
            parts->pdata[i] = (void *)translate(tokens, arena, parts->pdata[i]);
        return predicate_join(arena, formula->kind == EXPR_AND ? PREDICATE_ALL : PREDICATE_ANY,
                              (const Predicate *const *)parts->pdata, parts->len);
    }
    int32_t cell = expr_compared_cell(formula);
    if (formula->kind != EXPR_BINARY || !operator_compares(formula->op) ||
        (cell != NO_CELL && tokens->has_values[cell]))
        return at_most(tokens, arena, NULL, formula, 1);
    return translate_comparison(tokens, arena, formula->op, formula->operands[0],
                                formula->operands[1]);
}

const Predicate *token_goal(Tokens *tokens, const Expr *goal)
{
    Arena *arena = tokens->net->arena;
    uint32_t count = tokens->transients->len;
    g_autofree const Predicate **parts = g_new(const Predicate *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Summand *summand = ARENA_NEW(arena, Summand, 1);
        *summand = (Summand){g_array_index(tokens->transients, uint32_t, i), 1};
        parts[i] = predicate_at_most(arena, (LinearSum){summand, .count = 1});
    }
    parts[count] = translate(tokens, arena, goal);
    return predicate_join(arena, PREDICATE_ALL, parts, count + 1);
}
