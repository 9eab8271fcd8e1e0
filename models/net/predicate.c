#include "models/net/predicate.h"

#include "models/wrapping.h"

#include <stdlib.h>

#define NOWHERE ((Position){0})

static bool fits(int64_t value)
{
    return value >= -INT32_MAX && value <= INT32_MAX;
}

static int compare_summands(const void *left, const void *right)
{
    const Summand *a = left;
    const Summand *b = right;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

bool linear_sum_make(Arena *arena, const Summand *summands, uint32_t count, int64_t constant,
                     LinearSum *sum)
{
    Summand *merged = ARENA_NEW(arena, Summand, count);
    for (uint32_t i = 0; i < count; i++)
        merged[i] = summands[i];
    if (count > 1)
        qsort(merged, count, sizeof(Summand), compare_summands);
    *sum = (LinearSum){merged, 0, constant};
    for (uint32_t i = 0; i < count;) {
        uint32_t cell = merged[i].cell;
        int64_t factor = 0;
        while (i < count && merged[i].cell == cell)
            factor += merged[i++].factor;
        if (!fits(factor))
            return false;
        if (factor != 0)
            merged[sum->count++] = (Summand){cell, (int32_t)factor};
    }
    return true;
}

LinearSum linear_sum_negated(Arena *arena, LinearSum sum)
{
    Summand *summands = ARENA_NEW(arena, Summand, sum.count);
    for (uint32_t i = 0; i < sum.count; i++)
        summands[i] = (Summand){sum.summands[i].cell, -sum.summands[i].factor};
    return (LinearSum){summands, sum.count, -sum.constant};
}

Product linear_sum_value(LinearSum sum, const int32_t *cells)
{
    Product value = sum.constant;
    for (uint32_t i = 0; i < sum.count; i++)
        value += (int64_t)sum.summands[i].factor * cells[sum.summands[i].cell];
    return value;
}

typedef struct {
    const Network *network;
    GArray *summands;
    int64_t constant;
} Gathering;

/* Adds `factor` times `expr`. */
static bool gather(Gathering *gathering, const Expr *expr, int64_t factor)
{
    const Expr *const *operands = expr->operands;
    if (!fits(factor))
        return false;
    if (expr_is_constant(expr)) {
        gathering->constant += factor * expr->range.min;
        return llabs(gathering->constant) < INT64_MAX / 4;
    }
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL && expr_is_constant(operands[0])) {
        Summand summand = {(uint32_t)operands[0]->range.min, (int32_t)factor};
        g_array_append_val(gathering->summands, summand);
        return true;
    }
    bool may_wrap = !gathering->network->net && interval_includes(expr->range, INTERVAL_ALL);
    if (expr->kind != EXPR_BINARY || may_wrap)
        return false;
    if (expr->op == OP_MULTIPLY && expr_is_constant(operands[1]))
        return gather(gathering, operands[0], factor * operands[1]->range.min);
    return (expr->op == OP_ADD || expr->op == OP_SUBTRACT) &&
           gather(gathering, operands[0], factor) &&
           gather(gathering, operands[1], expr->op == OP_ADD ? factor : -factor);
}

/* `left - right + constant`, where either side may be NULL. */
static bool read_difference(Arena *arena, const Network *network, const Expr *left,
                            const Expr *right, int64_t constant, LinearSum *sum)
{
    g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
    Gathering gathering = {network, summands, constant};
    return (!left || gather(&gathering, left, 1)) && (!right || gather(&gathering, right, -1)) &&
           linear_sum_make(arena, (Summand *)summands->data, summands->len, gathering.constant,
                           sum);
}

bool linear_sum_read(Arena *arena, const Network *network, const Expr *expr, LinearSum *sum)
{
    return read_difference(arena, network, expr, NULL, 0, sum);
}

const Predicate *predicate_constant(bool value)
{
    static const Predicate constants[] = {{.kind = PREDICATE_ANY}, {.kind = PREDICATE_ALL}};
    return &constants[value];
}

static const Predicate *predicate_new(Arena *arena, Predicate predicate)
{
    return arena_copy(arena, &predicate, sizeof predicate);
}

const Predicate *predicate_at_most(Arena *arena, LinearSum sum)
{
    return sum.count == 0 ? predicate_constant(sum.constant <= 0)
                          : predicate_new(arena, (Predicate){PREDICATE_AT_MOST, .sum = sum});
}

const Predicate *predicate_at_least(Arena *arena, LinearSum sum, int64_t least)
{
    sum.constant -= least;
    return predicate_at_most(arena, linear_sum_negated(arena, sum));
}

const Predicate *predicate_join(Arena *arena, PredicateKind kind, const Predicate *const *operands,
                                uint32_t count)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (predicate_is(operands[i], kind == PREDICATE_ANY))
            return operands[i];
        total += operands[i]->kind == kind ? operands[i]->count : 1;
    }
    const Predicate **flat = ARENA_NEW(arena, const Predicate *, total);
    total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i]->kind != kind)
            flat[total++] = operands[i];
        for (uint32_t j = 0; operands[i]->kind == kind && j < operands[i]->count; j++)
            flat[total++] = operands[i]->operands[j];
    }
    return total == 1 ? flat[0] : predicate_new(arena, (Predicate){kind, total, .operands = flat});
}

/* NULL unless both sides are linear. A NULL side is 0. */
static const Predicate *read_comparison(Arena *arena, const Network *network, Operator op,
                                        const Expr *left, const Expr *right)
{
    if (op == OP_GREATER || op == OP_GREATER_EQUAL)
        return read_comparison(arena, network, operator_mirrored(op), right, left);
    if (op == OP_LESS || op == OP_LESS_EQUAL) {
        LinearSum sum;
        bool is_linear = read_difference(arena, network, left, right, op == OP_LESS, &sum);
        return is_linear ? predicate_at_most(arena, sum) : NULL;
    }
    Operator half = op == OP_EQUAL ? OP_LESS_EQUAL : OP_LESS;
    const Predicate *halves[] = {read_comparison(arena, network, half, left, right),
                                 read_comparison(arena, network, half, right, left)};
    if (!halves[0] || !halves[1])
        return NULL;
    return predicate_join(arena, op == OP_EQUAL ? PREDICATE_ALL : PREDICATE_ANY, halves, 2);
}

static const Predicate *read_junction(Arena *arena, const Network *network, const Expr *formula)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    expr_collect(parts, formula, formula->kind);
    for (uint32_t i = 0; i < parts->len; i++)
        parts->pdata[i] = (void *)predicate_read(arena, network, parts->pdata[i]);
    return predicate_join(arena, formula->kind == EXPR_AND ? PREDICATE_ALL : PREDICATE_ANY,
                          (const Predicate *const *)parts->pdata, parts->len);
}

const Predicate *predicate_read(Arena *arena, const Network *network, const Expr *formula)
{
    if (formula->kind == EXPR_AND || formula->kind == EXPR_OR)
        return read_junction(arena, network, formula);
    if (formula->kind == EXPR_DEADLOCK)
        return predicate_new(arena,
                             (Predicate){.kind = formula->op == OP_EQUAL ? PREDICATE_DEADLOCK
                                                                         : PREDICATE_NO_DEADLOCK});
    const Predicate *atom = formula->kind == EXPR_BINARY && operator_compares(formula->op)
                                ? read_comparison(arena, network, formula->op, formula->operands[0],
                                                  formula->operands[1])
                                : read_comparison(arena, network, OP_NOT_EQUAL, formula, NULL);
    return atom ? atom : predicate_new(arena, (Predicate){PREDICATE_OTHER, .expr = formula});
}

/* The summands whose factors have this sign, with the sign taken off. */
static const Expr *write_side(ExprPool *pool, const Network *network, LinearSum sum, int32_t sign)
{
    g_autofree const Expr **parts = g_new(const Expr *, sum.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sum.count; i++) {
        Summand summand = sum.summands[i];
        if (summand.factor * sign < 0)
            continue;
        const Expr *value =
            expr_load(pool, STORAGE_CELL, expr_constant(pool, (int32_t)summand.cell),
                      network->cells[summand.cell].range);
        parts[count++] = expr_binary(pool, OP_MULTIPLY, value,
                                     expr_constant(pool, summand.factor * sign), NOWHERE);
    }
    return expr_join(pool, expr_add, parts, count, 0);
}

/* Writes `p >= 1` as such, and not as `0 - p <= -1`, for the engines know that pattern. */
static const Expr *write_atom(ExprPool *pool, const Network *network, LinearSum sum)
{
    if (!fits(sum.constant))
        return NULL;
    bool has_positive = false;
    for (uint32_t i = 0; i < sum.count; i++)
        has_positive |= sum.summands[i].factor > 0;
    const Expr *left = write_side(pool, network, sum, -1);
    if (has_positive)
        left = expr_binary(pool, OP_SUBTRACT, write_side(pool, network, sum, 1), left, NOWHERE);
    const Expr *right = expr_constant(pool, (int32_t)(has_positive ? -sum.constant : sum.constant));
    const Expr *atom =
        expr_binary(pool, has_positive ? OP_LESS_EQUAL : OP_GREATER_EQUAL, left, right, NOWHERE);
    return comparison_is_misfolded(atom, left, right) ? NULL : atom;
}

const Expr *predicate_write(ExprPool *pool, const Network *network, const Predicate *predicate)
{
    switch (predicate->kind) {
    case PREDICATE_AT_MOST:
        return write_atom(pool, network, predicate->sum);
    case PREDICATE_DEADLOCK:
        return expr_deadlock(pool);
    case PREDICATE_NO_DEADLOCK:
        return expr_not(pool, expr_deadlock(pool));
    case PREDICATE_OTHER:
        return predicate->expr;
    default:
        break;
    }
    g_autofree const Expr **parts = g_new(const Expr *, predicate->count);
    for (uint32_t i = 0; i < predicate->count; i++) {
        parts[i] = predicate_write(pool, network, predicate->operands[i]);
        if (!parts[i])
            return NULL;
    }
    bool is_all = predicate->kind == PREDICATE_ALL;
    return expr_join(pool, is_all ? expr_and : expr_or, parts, predicate->count, is_all);
}
