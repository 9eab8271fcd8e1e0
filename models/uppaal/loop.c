#include "models/uppaal/loop.h"

#include "models/uppaal/changes.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/frame.h"
#include "models/uppaal/repeat.h"
#include "models/uppaal/statement.h"
#include "models/uppaal/typing.h"
#include "models/uppaal/value.h"

static const Expr *lower_round(Lowering *lowering, const Node *node)
{
    Loop *loop = lowering->frame->loop;
    loop->next_round = exit_new(lowering);
    const Expr *body = lower_statement(lowering, node->body, false);
    return exit_enclose(lowering, loop->next_round, body);
}

/* Lowers a part of `loop` with the name of `declaration` bound to `value`. */
static const Expr *lower_bound(Lowering *lowering, const Node *declaration, const Expr *value,
                               const Expr *lower(Lowering *, const Node *), const Node *part)
{
    Scope scope = scope_within(lowering->scope);
    Scope *former = lowering_open(lowering, &scope);
    lowering_bind(lowering, declaration, value_of_number(value));
    const Expr *expr = lower(lowering, part);
    lowering_close(lowering, former);
    return expr;
}

static const Expr *lower_iteration(Lowering *lowering, const Expr *index, const void *data)
{
    const Node *node = data;
    return lower_bound(lowering, node->binder, index, lower_round, node);
}

static const Expr *lower_do(Lowering *lowering, const Node *node)
{
    ExprPool *pool = lowering->pool;
    uint32_t goes_on = lowering_take_temps(lowering, node, 1);
    const Expr *round = lower_round(lowering, node);
    const Expr *test = expr_truth(pool, lower_test(lowering, node->test));
    round = expr_sequence(pool, round, temp_store(lowering, goes_on, test));
    return expr_sequence(
        pool, temp_store(lowering, goes_on, lowering_constant(lowering, 1)),
        expr_while(pool, temp_load(lowering, goes_on, INTERVAL_BOOLEAN), round, node->position));
}

/* A local variable that only the step of a `for` changes, from a constant and by a constant. */
typedef struct {
    const Symbol *symbol;
    int32_t first, step;
    uint32_t rounds; /* at most */
} Counter;

static const Symbol *find_counter(Lowering *lowering, const Node *node)
{
    const Node *start = node->start;
    const Node *step = node->step;
    if (!start || start->next || start->kind != NODE_ASSIGN || start->left->kind != NODE_NAME ||
        !step || step->next || (step->kind != NODE_COMPOUND && step->kind != NODE_POSTFIX) ||
        step->left->kind != NODE_NAME || !g_str_equal(start->left->name, step->left->name) ||
        step->right->kind != NODE_NUMBER || (step->op != OP_ADD && step->op != OP_SUBTRACT) ||
        !node->test || node->test->next)
        return NULL;
    const char *name = start->left->name;
    const Symbol *symbol = scope_find(lowering->scope, name);
    bool is_local = symbol && symbol->kind == SYMBOL_VALUE && symbol->value.is_place &&
                    symbol->value.storage == STORAGE_TEMP &&
                    symbol->value.type->kind == TYPE_INTEGER &&
                    !(symbol->node->flags & FLAG_REFERENCE);
    return is_local && !may_change(lowering, node->body, name) &&
                   !may_change(lowering, node->test, name)
               ? symbol
               : NULL;
}

static const Expr *counter_at(Lowering *lowering, const Counter *counter, uint32_t round)
{
    return lowering_constant(lowering, (int32_t)(counter->first + (int64_t)counter->step * round));
}

static const Expr *lower_test_at(Lowering *lowering, const Node *node, const Counter *counter,
                                 const Expr *value)
{
    return lower_bound(lowering, counter->symbol->node, value, lower_test, node->test);
}

static bool has_stopped(Lowering *lowering, const Node *node, const Counter *counter,
                        uint32_t round)
{
    Scratch scratch = scratch_begin(lowering);
    const Expr *test = lower_test_at(lowering, node, counter, counter_at(lowering, counter, round));
    scratch_end(lowering, scratch);
    return expr_is_constant(test) && !test->range.min;
}

/* Finds a round at which the loop surely stops, by doubling and then halving. That is the first
 * such round for the usual tests, and still a bound for any other. */
static bool count_rounds(Lowering *lowering, const Node *node, const Expr *start, Counter *counter)
{
    counter->symbol = lowering->is_checking ? NULL : find_counter(lowering, node);
    if (!counter->symbol || start->kind != EXPR_STORE || !expr_is_constant(start->operands[1]))
        return false;
    counter->first = start->range.min;
    counter->step = operator_apply(node->step->op, 0, node->step->right->number);
    Interval range = counter->symbol->value.type->range;
    int64_t room = (int64_t)(counter->step > 0 ? range.max : range.min) - counter->first;
    uint32_t most = counter->step ? (uint32_t)MIN(room / counter->step, MAX_LOOP_ROUNDS) : 0;
    uint32_t low = 0;
    uint32_t high = 0;
    for (; !has_stopped(lowering, node, counter, high); high = MIN(2 * low, most)) {
        if (high == most || lowering->error)
            return false;
        low = high + 1;
    }
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (has_stopped(lowering, node, counter, middle))
            high = middle;
        else
            low = middle + 1;
    }
    counter->rounds = high;
    return true;
}

static const Expr *store_counter(Lowering *lowering, const Counter *counter, const Expr *value)
{
    return expr_store(lowering->pool, STORAGE_TEMP, counter->symbol->value.expr, value);
}

/* The counter, as it may be in any round up to `last`. */
static const Expr *load_counter(Lowering *lowering, const Counter *counter, uint32_t last)
{
    Interval range =
        interval_join(interval_point(counter->first), counter_at(lowering, counter, last)->range);
    return expr_load(lowering->pool, STORAGE_TEMP, counter->symbol->value.expr, range);
}

static const Expr *counted_loop(Lowering *lowering, const Node *node, const Counter *counter)
{
    ExprPool *pool = lowering->pool;
    const Expr *inside = load_counter(lowering, counter, counter->rounds - 1);
    uint64_t outer = rounds_begin(lowering, counter->rounds);
    const Expr *test =
        lower_test_at(lowering, node, counter, load_counter(lowering, counter, counter->rounds));
    const Expr *round = lower_bound(lowering, counter->symbol->node, inside, lower_round, node);
    const Expr *next = expr_add(pool, inside, lowering_constant(lowering, counter->step));
    return expr_while(pool, test,
                      expr_sequence(pool, round, store_counter(lowering, counter, next)),
                      rounds_end(lowering, node, outer));
}

static const Expr *unroll_for(Lowering *lowering, const Node *node, const Counter *counter)
{
    ExprPool *pool = lowering->pool;
    Exit *out = &lowering->frame->loop->out;

    uint64_t copies = lowering->copies;
    lowering->copies *= MAX(counter->rounds, 1);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (uint32_t i = 0; i < counter->rounds && !lowering->error; i++) {
        const Expr *value = counter_at(lowering, counter, i);
        const Expr *test = lower_test_at(lowering, node, counter, value);
        const Expr *round = lower_bound(lowering, counter->symbol->node, value, lower_round, node);
        if (!expr_is_constant(test) || !test->range.min)
            round = expr_if(pool, test, round, exit_take(lowering, out));
        /* The variable itself matters only to what runs after the loop. */
        if (out->is_used)
            round = expr_sequence(pool, store_counter(lowering, counter, value), round);
        g_ptr_array_add(steps, (void *)round);
    }
    const Expr *end = counter_at(lowering, counter, counter->rounds);
    g_ptr_array_add(steps, (void *)store_counter(lowering, counter, end));
    lowering->copies = copies;
    return fold_items(lowering, FOLD_SEQUENCE, steps);
}

static const Expr *lower_for(Lowering *lowering, const Node *node)
{
    ExprPool *pool = lowering->pool;
    const Expr *start = lower_effects(lowering, node->start);
    Counter counter = {0};
    if (count_rounds(lowering, node, start, &counter))
        return counter.rounds <= 1 || is_worth_unrolling(lowering, counter.rounds)
                   ? unroll_for(lowering, node, &counter)
                   : expr_sequence(pool, start, counted_loop(lowering, node, &counter));
    const Expr *test = lower_test(lowering, node->test);
    if (lowering_skips(lowering, test, true))
        return start;
    const Expr *round = lower_round(lowering, node);
    round = expr_sequence(pool, round, lower_effects(lowering, node->step));
    return expr_sequence(pool, start, expr_while(pool, test, round, node->position));
}

const Expr *lower_loop(Lowering *lowering, const Node *node)
{
    Loop loop = {.out = exit_new(lowering)};
    Loop *outer = lowering->frame->loop;
    lowering->frame->loop = &loop;
    const Expr *expr = NULL;
    if (node->kind == NODE_ITERATE) {
        Interval range = lower_binder_range(lowering, node->binder);
        expr = lower_repetition(lowering, (Repetition){node, range, FOLD_SEQUENCE, UNROLL_IF_SMALL,
                                                       lower_iteration, node});
    } else {
        expr = node->kind == NODE_DO ? lower_do(lowering, node) : lower_for(lowering, node);
    }
    lowering->frame->loop = outer;
    return lowering_limit(lowering, node, exit_enclose(lowering, loop.out, expr));
}
