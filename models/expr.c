#include "models/expr.h"

#include "base/integer.h"

#define NOWHERE ((Position){0})

ExprPool *expr_pool_new(void)
{
    ExprPool *pool = g_new0(ExprPool, 1);
    pool->arena = arena_new();
    pool->table = g_array_new(FALSE, FALSE, sizeof(int32_t));
    return pool;
}

void expr_pool_free(ExprPool *pool)
{
    arena_free(pool->arena);
    g_array_unref(pool->table);
    g_free(pool);
}

uint32_t expr_pool_add_table(ExprPool *pool, const int32_t *values, uint32_t count)
{
    g_array_append_vals(pool->table, values, count);
    return pool->table->len - count;
}

bool expr_within_limits(const Expr *expr, Position position, GError **error)
{
    if (expr->depth > MAX_EXPR_DEPTH)
        return position_fail(position, error, DOWSER_ERROR_INPUT,
                             "this is nested deeper than the limit of %d", MAX_EXPR_DEPTH);
    if (expr->size > MAX_EXPR_SIZE)
        return position_fail(position, error, DOWSER_ERROR_INPUT,
                             "this expands to more than the limit of %d operations", MAX_EXPR_SIZE);
    return true;
}

static Expr *node_new(ExprPool *pool, ExprKind kind, unsigned flags, Interval range,
                      const Expr *const *operands, unsigned count)
{
    Expr *node = arena_alloc(pool->arena, sizeof(Expr) + count * sizeof(const Expr *));
    *node = (Expr){.kind = kind,
                   .operand_count = count,
                   .flags = flags,
                   .depth = 1,
                   .size = 1,
                   .range = range,
                   .stride = 1};
    for (unsigned i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        node->flags |= operands[i]->flags;
        node->depth = MAX(node->depth, MIN(operands[i]->depth, MAX_EXPR_DEPTH) + 1);
        node->size = MIN(node->size + operands[i]->size, MAX_EXPR_SIZE + 1);
    }
    return node;
}

#define NODE(pool, kind, flags, range, ...)                                                        \
    node_new(pool, kind, flags, range, (const Expr *[]){__VA_ARGS__},                              \
             G_N_ELEMENTS(((const Expr *[]){__VA_ARGS__})))

const Expr *expr_constant(ExprPool *pool, int32_t value)
{
    return node_new(pool, EXPR_CONSTANT, 0, interval_point(value), NULL, 0);
}

static const Expr *folded(ExprPool *pool, const Expr *node)
{
    bool is_known = interval_is_point(node->range) && !(node->flags & (EXPR_ACTS | EXPR_SYMBOLIC));
    return is_known ? expr_constant(pool, node->range.min) : node;
}

static bool is_value(const Expr *expr, int32_t value)
{
    return expr_is_constant(expr) && expr->range.min == value;
}

static Expr *access_new(ExprPool *pool, Expr *node, Storage storage)
{
    node->storage = storage;
    if (storage == STORAGE_TEMP)
        pool->temp_count = MAX(pool->temp_count, (uint32_t)node->operands[0]->range.max + 1);
    return node;
}

const Expr *expr_load(ExprPool *pool, Storage storage, const Expr *address, Interval range)
{
    static const unsigned reads[] = {
        [STORAGE_CELL] = EXPR_READS_CELL, [STORAGE_TEMP] = EXPR_READS_TEMP, [STORAGE_TABLE] = 0};
    if (storage == STORAGE_TABLE) {
        range = INTERVAL_EMPTY;
        for (int64_t at = address->range.min; at <= address->range.max; at += address->stride)
            range = interval_join(range, interval_point(g_array_index(pool->table, int32_t, at)));
    }
    return folded(pool,
                  access_new(pool, NODE(pool, EXPR_LOAD, reads[storage], range, address), storage));
}

const Expr *expr_load_saved(ExprPool *pool, uint32_t temp, const Expr *value)
{
    const Expr *address = expr_constant(pool, (int32_t)temp);
    Expr *node = NODE(pool, EXPR_LOAD, EXPR_READS_TEMP, value->range, address);
    node->stride = value->stride;
    return folded(pool, access_new(pool, node, STORAGE_TEMP));
}

const Expr *expr_store(ExprPool *pool, Storage storage, const Expr *address, const Expr *value)
{
    unsigned writes = storage == STORAGE_CELL ? EXPR_WRITES_CELL : EXPR_WRITES_TEMP;
    return access_new(pool, NODE(pool, EXPR_STORE, writes, value->range, address, value), storage);
}

const Expr *expr_check(ExprPool *pool, const Expr *value, Check check)
{
    if (check_always_passes(&check, value->range))
        return value;
    Interval range = check_survivors(&check, value->range);
    /* A check that always fails gives no value, so any allowed one may stand for it. */
    if (interval_is_empty(range))
        range = interval_point(check.kind == CHECK_DIVISOR ? 1 : check.allowed.min);
    Expr *node = NODE(pool, EXPR_CHECK, EXPR_MAY_FAULT, range, value);
    node->check = arena_copy(pool->arena, &check, sizeof check);
    return node;
}

/* Strides tell which cells `a[i].field` can be, so sums and products by constants keep them. */
static uint32_t binary_stride(const Expr *node)
{
    const Expr *left = node->operands[0];
    const Expr *right = node->operands[1];
    if (interval_is_point(node->range) || interval_includes(node->range, INTERVAL_ALL))
        return 1;
    uint32_t left_stride = interval_is_point(left->range) ? 0 : left->stride;
    uint32_t right_stride = interval_is_point(right->range) ? 0 : right->stride;
    if (node->op == OP_ADD || node->op == OP_SUBTRACT)
        return (uint32_t)integer_divisor(left_stride, right_stride);
    if (node->op == OP_MULTIPLY && !right_stride && right->range.min > 0)
        return left_stride * (uint32_t)right->range.min;
    return 1;
}

static bool is_right_identity(Operator op, const Expr *right)
{
    if (op == OP_ADD || op == OP_SUBTRACT)
        return is_value(right, 0);
    return (op == OP_MULTIPLY || op == OP_DIVIDE) && is_value(right, 1);
}

const Expr *expr_binary(ExprPool *pool, Operator op, const Expr *left, const Expr *right,
                        Position position)
{
    if (op == OP_DIVIDE || op == OP_REMAINDER)
        right = expr_check(pool, right, (Check){CHECK_DIVISOR, INTERVAL_ALL, NULL, position});
    else if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        right = expr_check(pool, right, (Check){CHECK_SHIFT, {0, 31}, NULL, position});
    /* Constants go on the right, so that later stages look for one pattern. */
    if (expr_is_constant(left) && !expr_is_constant(right)) {
        if (operator_compares(op))
            return expr_binary(pool, operator_mirrored(op), right, left, position);
        if (op == OP_ADD || op == OP_MULTIPLY)
            return expr_binary(pool, op, right, left, position);
    }
    if (is_right_identity(op, right))
        return left;
    Interval range = operator_range(op, left->range, right->range);
    Expr *node = NODE(pool, EXPR_BINARY, 0, range, left, right);
    node->op = op;
    node->stride = binary_stride(node);
    return folded(pool, node);
}

const Expr *expr_add(ExprPool *pool, const Expr *left, const Expr *right)
{
    return expr_binary(pool, OP_ADD, left, right, NOWHERE);
}

const Expr *expr_truth(ExprPool *pool, const Expr *condition)
{
    if (interval_includes(INTERVAL_BOOLEAN, condition->range))
        return condition;
    return expr_binary(pool, OP_NOT_EQUAL, condition, expr_constant(pool, 0), NOWHERE);
}

/* `decisive` is the value of an operand that settles the result: 0 for AND, 1 for OR. */
static const Expr *junction(ExprPool *pool, const Expr *left, const Expr *right, int32_t decisive)
{
    left = expr_truth(pool, left);
    right = expr_truth(pool, right);
    if (is_value(left, decisive) || is_value(right, !decisive))
        return left;
    if (is_value(left, !decisive) || (is_value(right, decisive) && !(left->flags & EXPR_ACTS)))
        return right;
    return NODE(pool, decisive ? EXPR_OR : EXPR_AND, 0, INTERVAL_BOOLEAN, left, right);
}

const Expr *expr_and(ExprPool *pool, const Expr *left, const Expr *right)
{
    return junction(pool, left, right, 0);
}

const Expr *expr_or(ExprPool *pool, const Expr *left, const Expr *right)
{
    return junction(pool, left, right, 1);
}

static const Expr *deadlock_new(ExprPool *pool, Operator op)
{
    Expr *node = node_new(pool, EXPR_DEADLOCK, EXPR_TESTS_DEADLOCK, INTERVAL_BOOLEAN, NULL, 0);
    node->op = op;
    return node;
}

const Expr *expr_deadlock(ExprPool *pool)
{
    return deadlock_new(pool, OP_EQUAL);
}

const Expr *expr_not(ExprPool *pool, const Expr *condition)
{
    const Expr *const *operands = condition->operands;
    if (!expr_within_limits(condition, NOWHERE, NULL))
        return condition; /* too large to walk, and it will be refused */
    switch (condition->kind) {
    case EXPR_AND:
        return expr_or(pool, expr_not(pool, operands[0]), expr_not(pool, operands[1]));
    case EXPR_OR:
        return expr_and(pool, expr_not(pool, operands[0]), expr_not(pool, operands[1]));
    case EXPR_DEADLOCK:
        return deadlock_new(pool, operator_negated(condition->op));
    case EXPR_CLOCK_BOUND:
        return expr_clock_compare(pool, operator_negated(condition->op), operands[0], operands[1],
                                  operands[2]);
    default:
        if (condition->kind == EXPR_BINARY && operator_compares(condition->op))
            return expr_binary(pool, operator_negated(condition->op), operands[0], operands[1],
                               NOWHERE);
        return expr_binary(pool, OP_EQUAL, condition, expr_constant(pool, 0), NOWHERE);
    }
}

const Expr *expr_sequence(ExprPool *pool, const Expr *first, const Expr *second)
{
    if (!(first->flags & (EXPR_ACTS | EXPR_SYMBOLIC)))
        return second;
    Expr *node = NODE(pool, EXPR_SEQUENCE, 0, second->range, first, second);
    node->stride = second->stride;
    return node;
}

const Expr *expr_join(ExprPool *pool, ExprJoin *join, const Expr *const *items, size_t count,
                      int32_t neutral)
{
    if (count == 0)
        return expr_constant(pool, neutral);
    if (count == 1)
        return join(pool, expr_constant(pool, neutral), items[0]);
    const Expr *left = expr_join(pool, join, items, count / 2, neutral);
    return join(pool, left, expr_join(pool, join, items + count / 2, count - count / 2, neutral));
}

void expr_collect(GPtrArray *parts, const Expr *expr, ExprKind kind)
{
    if (expr->kind != kind) {
        g_ptr_array_add(parts, (void *)expr);
        return;
    }
    expr_collect(parts, expr->operands[0], kind);
    expr_collect(parts, expr->operands[1], kind);
}

const Expr *expr_if(ExprPool *pool, const Expr *condition, const Expr *then, const Expr *otherwise)
{
    if (expr_is_constant(condition))
        return condition->range.min ? then : otherwise;
    Interval range = interval_join(then->range, otherwise->range);
    return folded(pool, NODE(pool, EXPR_IF, 0, range, condition, then, otherwise));
}

const Expr *expr_while(ExprPool *pool, const Expr *condition, const Expr *body, Position position)
{
    if (is_value(condition, 0))
        return condition;
    Expr *node = NODE(pool, EXPR_WHILE, EXPR_JUMPS, interval_point(0), condition, body);
    if (position.source) {
        Check check = {CHECK_LOOP, {0, MAX_LOOP_ROUNDS}, NULL, position};
        node->check = arena_copy(pool->arena, &check, sizeof check);
        node->flags |= EXPR_MAY_FAULT;
    }
    return node;
}

const Expr *expr_block(ExprPool *pool, uint32_t label, const Expr *body)
{
    if (!(body->flags & EXPR_JUMPS))
        return expr_sequence(pool, body, expr_constant(pool, 0));
    Expr *node = NODE(pool, EXPR_BLOCK, 0, interval_point(0), body);
    node->label = label;
    return node;
}

const Expr *expr_exit(ExprPool *pool, uint32_t label)
{
    Expr *node = node_new(pool, EXPR_EXIT, EXPR_JUMPS, interval_point(0), NULL, 0);
    node->label = label;
    return node;
}

const Expr *expr_clock_set(ExprPool *pool, const Expr *clock, const Expr *source,
                           const Expr *offset, Position position)
{
    offset =
        expr_check(pool, offset, (Check){CHECK_CLOCK, {0, MAX_CLOCK_CONSTANT}, NULL, position});
    return NODE(pool, EXPR_CLOCK_SET, EXPR_SETS_CLOCK, interval_point(0), clock, source, offset);
}

const Expr *expr_clock_compare(ExprPool *pool, Operator op, const Expr *left, const Expr *right,
                               const Expr *bound)
{
    switch (op) {
    case OP_EQUAL:
        return expr_and(pool, expr_clock_compare(pool, OP_LESS_EQUAL, left, right, bound),
                        expr_clock_compare(pool, OP_GREATER_EQUAL, left, right, bound));
    case OP_NOT_EQUAL:
        return expr_not(pool, expr_clock_compare(pool, OP_EQUAL, left, right, bound));
    case OP_GREATER:
    case OP_GREATER_EQUAL:
        bound = expr_binary(pool, OP_SUBTRACT, expr_constant(pool, 0), bound, NOWHERE);
        return expr_clock_compare(pool, operator_mirrored(op), right, left, bound);
    default:
        break;
    }
    Expr *node =
        NODE(pool, EXPR_CLOCK_BOUND, EXPR_TESTS_CLOCK, INTERVAL_BOOLEAN, left, right, bound);
    node->op = op;
    return node;
}

const Expr *expr_clock_rate(ExprPool *pool, const Expr *clock, const Expr *rate)
{
    if (is_value(rate, 1))
        return rate;
    return NODE(pool, EXPR_CLOCK_RATE, EXPR_TESTS_CLOCK, INTERVAL_BOOLEAN, clock, rate);
}

bool expr_is_formula(const Expr *expr)
{
    if (expr->flags & EXPR_CHANGES_STATE)
        return false;
    if (!(expr->flags & EXPR_SYMBOLIC) || expr->kind == EXPR_DEADLOCK)
        return true;
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR)
        return expr_is_formula(expr->operands[0]) && expr_is_formula(expr->operands[1]);
    for (unsigned i = 0; i < expr->operand_count; i++)
        if (expr->operands[i]->flags & EXPR_SYMBOLIC)
            return false;
    return expr->kind == EXPR_CLOCK_BOUND;
}
