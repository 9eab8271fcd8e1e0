#include "models/syntax/lower.h"

#include "models/clock_sum.h"

static ClockSum lower_sum(Lowering *lowering, const Node *node, bool is_condition);

static ExprPool *pool_of(const Lowering *lowering)
{
    return lowering->network->pool;
}

static const Expr *constant(Lowering *lowering, int32_t value)
{
    if ((uint32_t)value >= G_N_ELEMENTS(lowering->small_numbers))
        return expr_constant(pool_of(lowering), value);
    const Expr **shared = &lowering->small_numbers[value];
    if (!*shared)
        *shared = expr_constant(pool_of(lowering), value);
    return *shared;
}

static const Expr *refuse(Lowering *lowering, const Node *node, const char *message)
{
    position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT, "%s", message);
    return constant(lowering, 0);
}

bool lowering_enter(Lowering *lowering, const Node *node)
{
    if (lowering->depth == MAX_EXPR_DEPTH)
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      "this is nested deeper than the limit of %d", MAX_EXPR_DEPTH);
    if (!lowering_ok(lowering))
        return false;
    lowering->depth++;
    return true;
}

const Expr *join_all(ExprPool *pool, ExprJoin *join, const GPtrArray *items, int32_t neutral)
{
    return expr_join(pool, join, (const Expr *const *)items->pdata, items->len, neutral);
}

const Symbol *symbol_of_value(Network *network, const char *name, const Expr *value)
{
    Arena *arena = network->pool->arena;
    Symbol symbol = {.kind = SYMBOL_VALUE, .name = arena_strdup(arena, name), .value = value};
    return arena_copy(arena, &symbol, sizeof symbol);
}

const Expr *symbol_load(ExprPool *pool, const Symbol *variable, const Expr *address)
{
    return expr_load(pool, variable->storage, address, variable->range);
}

const Expr *symbol_store(ExprPool *pool, const Symbol *variable, const Expr *address,
                         const Expr *value, Position position)
{
    Check check = {CHECK_RANGE, variable->range, variable->name, position};
    return expr_store(pool, variable->storage, address, expr_check(pool, value, check));
}

/* A name with or without an index. A SYMBOL_VALUE has no address. */
static const Symbol *lower_reference(Lowering *lowering, const Node *node, bool is_condition,
                                     const Expr **address)
{
    bool has_index = node->kind == NODE_INDEX;
    const Symbol *symbol =
        lowering->resolve(lowering, has_index ? node->parts[0] : node, is_condition && !has_index);
    if (!symbol)
        return NULL;
    if (has_index ? !symbol->is_array : symbol->length > 1 && !lowering->allows_bare_arrays) {
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      has_index ? "'%s' is not an array" : "array '%s' needs an index",
                      symbol->name);
        return NULL;
    }
    *address = constant(lowering, (int32_t)symbol->first);
    if (has_index) {
        Check check = {CHECK_INDEX, {0, (int32_t)symbol->length - 1}, symbol->name, node->position};
        const Expr *index = lower_number(lowering, node->parts[1]);
        *address =
            expr_add(pool_of(lowering), expr_check(pool_of(lowering), index, check), *address);
    }
    return symbol;
}

static ClockSum lower_name(Lowering *lowering, const Node *node, bool is_condition)
{
    const Expr *address = NULL;
    const Symbol *symbol = lower_reference(lowering, node, is_condition, &address);
    if (!symbol || symbol->kind == SYMBOL_CLOCK)
        return (ClockSum){.plus = address, .number = constant(lowering, 0)};
    if (symbol->kind == SYMBOL_VALUE)
        return (ClockSum){.number = symbol->value};
    return (ClockSum){.number = symbol_load(pool_of(lowering), symbol, address)};
}

static const Expr *without_clocks(Lowering *lowering, const Node *node, ClockSum sum)
{
    if (clock_sum_has_clocks(sum))
        return refuse(lowering, node, "a clock has no value here; compare it with an integer");
    return sum.number;
}

static ClockSum lower_operand(Lowering *lowering, const Node *node)
{
    ClockSum sum = lower_sum(lowering, node, false);
    if (sum.number->flags & EXPR_SYMBOLIC)
        sum.number =
            refuse(lowering, node,
                   "a clock comparison or 'deadlock' cannot be used as a number, or to choose one");
    return sum;
}

const Expr *lower_number(Lowering *lowering, const Node *node)
{
    return without_clocks(lowering, node, lower_operand(lowering, node));
}

const Expr *lower_condition(Lowering *lowering, const Node *node)
{
    return without_clocks(lowering, node, lower_sum(lowering, node, true));
}

static const Expr *compare(Lowering *lowering, const Node *node, ClockSum left, ClockSum right)
{
    ExprPool *pool = pool_of(lowering);
    if (clock_sum_has_clocks(left) || clock_sum_has_clocks(right))
        return clock_sum_compare(pool, node->op, left, right, node->position, lowering->error);
    return expr_binary(pool, node->op, left.number, right.number, node->position);
}

static const Expr *lower_chain(Lowering *lowering, const Node *node)
{
    const Node *first = node->parts[0];
    ClockSum low = lower_operand(lowering, first->parts[0]);
    ClockSum middle = lower_operand(lowering, first->parts[1]);
    ClockSum high = lower_operand(lowering, node->parts[1]);
    const Expr *above = compare(lowering, first, low, middle);
    return expr_and(pool_of(lowering), above, compare(lowering, node, middle, high));
}

/* `a && b && c`, or the like with `||` or `+`. Such a run may have an operand for each of thousands
 * of processes, so it is walked without recursion and joined as a balanced tree. */
static ClockSum lower_run(Lowering *lowering, const Node *run, ExprJoin *join)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    const Node *node = run;
    for (; node->kind == run->kind && node->op == run->op; node = node->parts[0])
        g_ptr_array_add(operands, node->parts[1]);
    g_ptr_array_add(operands, (void *)node);

    g_autoptr(GPtrArray) numbers = g_ptr_array_sized_new(operands->len);
    ClockSum sum = {0};
    for (guint i = operands->len; i-- > 0;) {
        node = operands->pdata[i];
        ClockSum term = join == expr_add ? lower_operand(lowering, node)
                                         : (ClockSum){.number = lower_condition(lowering, node)};
        clock_sum_include(&sum, term.plus, term.minus, run->position, lowering->error);
        g_ptr_array_add(numbers, (void *)term.number);
    }
    sum.number = join_all(pool_of(lowering), join, numbers, join == expr_and);
    return sum;
}

static ClockSum lower_binary(Lowering *lowering, const Node *node)
{
    ClockSum left = lower_operand(lowering, node->parts[0]);
    ClockSum right = lower_operand(lowering, node->parts[1]);
    if (node->op == OP_SUBTRACT)
        return clock_sum_combine(pool_of(lowering), OP_SUBTRACT, left, right, node->position,
                                 lowering->error);
    if (operator_compares(node->op))
        return (ClockSum){.number = compare(lowering, node, left, right)};
    const Expr *a = without_clocks(lowering, node->parts[0], left);
    const Expr *b = without_clocks(lowering, node->parts[1], right);
    return (ClockSum){.number = expr_binary(pool_of(lowering), node->op, a, b, node->position)};
}

static const Expr *lower_choice(Lowering *lowering, const Node *node)
{
    const Expr *condition = lower_number(lowering, node->parts[0]);
    const Expr *then = lower_number(lowering, node->parts[1]);
    return expr_if(pool_of(lowering), condition, then, lower_number(lowering, node->parts[2]));
}

static ClockSum lower_by_kind(Lowering *lowering, const Node *node, bool is_condition)
{
    ExprPool *pool = pool_of(lowering);
    switch (node->kind) {
    case NODE_NUMBER:
        return (ClockSum){.number = constant(lowering, node->value)};
    case NODE_DEADLOCK:
        return (ClockSum){.number = expr_deadlock(pool)};
    case NODE_NOT:
        return (ClockSum){.number = expr_not(pool, lower_condition(lowering, node->parts[0]))};
    case NODE_AND:
        return lower_run(lowering, node, expr_and);
    case NODE_OR:
        return lower_run(lowering, node, expr_or);
    case NODE_BINARY:
        return node->op == OP_ADD ? lower_run(lowering, node, expr_add)
                                  : lower_binary(lowering, node);
    case NODE_CHAIN:
        return (ClockSum){.number = lower_chain(lowering, node)};
    case NODE_CHOICE:
        return (ClockSum){.number = lower_choice(lowering, node)};
    default:
        return lower_name(lowering, node, is_condition);
    }
}

static ClockSum lower_sum(Lowering *lowering, const Node *node, bool is_condition)
{
    if (!lowering_enter(lowering, node))
        return (ClockSum){.number = constant(lowering, 0)};
    ClockSum sum = lower_by_kind(lowering, node, is_condition);
    lowering->depth--;
    return sum;
}

int32_t lower_constant(Lowering *lowering, const Node *node, Interval allowed, const char *what)
{
    const Expr *expr = lower_number(lowering, node);
    if (!expr_is_constant(expr))
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      expr->flags & (EXPR_READS_CELL | EXPR_READS_TEMP)
                          ? "%s must be a constant"
                          : "%s divides by zero, or has an index or shift out of range",
                      what);
    else if (!interval_contains(allowed, expr->range.min))
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      "%s is %d, but must be from %d to %d", what, expr->range.min, allowed.min,
                      allowed.max);
    return lowering_ok(lowering) ? expr->range.min : allowed.min;
}

bool lower_term(Lowering *lowering, const Node *node, Term *term)
{
    ClockSum sum = lower_sum(lowering, node, true);
    term->is_clock = sum.plus && node->kind != NODE_BINARY;
    term->expr = term->is_clock ? sum.plus : without_clocks(lowering, node, sum);
    return lowering_ok(lowering) && expr_within_limits(term->expr, node->position, lowering->error);
}

const Symbol *lower_place(Lowering *lowering, const Node *node, const Expr **address)
{
    const Symbol *symbol =
        lowering_ok(lowering) ? lower_reference(lowering, node, false, address) : NULL;
    if (!symbol || (symbol->kind != SYMBOL_VALUE && symbol->storage != STORAGE_TABLE))
        return symbol;
    position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                  "'%s' is a constant, so it cannot be assigned", symbol->name);
    return NULL;
}

static const Expr *lower_clock_assignment(Lowering *lowering, const Node *node, const Expr *clock)
{
    ClockSum sum = lower_operand(lowering, node->parts[1]);
    if (sum.number->range.max < 0)
        return refuse(lowering, node->parts[1],
                      "a clock can only be set to 'n' or to 'clock + n', where n is not negative");
    return clock_sum_assign(pool_of(lowering), clock, sum, node->position, lowering->error);
}

const Expr *lower_assignment(Lowering *lowering, const Node *node)
{
    const Expr *address = NULL;
    const Symbol *symbol = lower_place(lowering, node->parts[0], &address);
    if (!symbol)
        return constant(lowering, 0);
    if (symbol->kind == SYMBOL_CLOCK)
        return lower_clock_assignment(lowering, node, address);
    return symbol_store(pool_of(lowering), symbol, address, lower_number(lowering, node->parts[1]),
                        node->position);
}
