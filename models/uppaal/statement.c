#include "models/uppaal/statement.h"

#include "models/uppaal/expression.h"
#include "models/uppaal/frame.h"
#include "models/uppaal/local.h"
#include "models/uppaal/loop.h"
#include "models/uppaal/repeat.h"
#include "models/uppaal/value.h"

const Expr *lower_test(Lowering *lowering, const Node *list)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (const Node *node = list; node; node = node->next)
        g_ptr_array_add(steps, (void *)(node->next ? lower_effect : lower_integer)(lowering, node));
    const Expr *test = list ? fold_items(lowering, FOLD_SEQUENCE, steps) : NULL;
    if (test && test->flags & EXPR_SYMBOLIC)
        lowering_refuse(lowering, list, "a function cannot test clocks; use a guard");
    return test ? test : lowering_constant(lowering, 1);
}

/* The statements from `first` up to, but without, `end`. */
static const Expr *lower_statements(Lowering *lowering, const Node *first, const Node *end,
                                    bool is_last)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (const Node *node = first; node != end && !lowering->error; node = node->next) {
        const Expr *step = lower_statement(lowering, node, is_last && !node->next);
        g_ptr_array_add(steps, (void *)step);
    }
    return fold_items(lowering, FOLD_SEQUENCE, steps);
}

static const Expr *lower_block(Lowering *lowering, const Node *node, bool is_last)
{
    Scope scope = scope_within(lowering->scope);
    Scope *former = lowering_open(lowering, &scope);
    const Expr *block = lower_statements(lowering, node->left, NULL, is_last);
    lowering_close(lowering, former);
    return block;
}

static const Expr *lower_if(Lowering *lowering, const Node *node, bool is_last)
{
    const Expr *test = lower_test(lowering, node->condition);
    const Expr *then = lowering_constant(lowering, 0);
    const Expr *otherwise = then;
    if (!lowering_skips(lowering, test, true))
        then = lower_statement(lowering, node->then, is_last);
    if (node->otherwise && !lowering_skips(lowering, test, false))
        otherwise = lower_statement(lowering, node->otherwise, is_last);
    return expr_if(lowering->pool, test, then, otherwise);
}

static const Expr *store_result(Lowering *lowering, const Node *node)
{
    Frame *frame = lowering->frame;
    bool is_void = frame->result.type->kind == TYPE_VOID;
    if (!node->left && !is_void)
        lowering_fail(lowering, node, "'%s' must return a value", frame->function->name);
    if (!node->left)
        return lowering_constant(lowering, 0);
    Value value = lower_value(lowering, node->left);
    if (is_void && value.type->kind != TYPE_VOID)
        lowering_fail(lowering, node->left, "'%s' is void", frame->function->name);
    if (is_void)
        return value.expr;
    const Expr *store = value_store(lowering, node->left, frame->result, value);
    frame->returned = interval_join(frame->returned, store->range);
    return store;
}

static const Expr *lower_return(Lowering *lowering, const Node *node, bool is_last)
{
    const Expr *store = store_result(lowering, node);
    if (is_last)
        return store;
    return expr_sequence(lowering->pool, store, exit_take(lowering, &lowering->frame->exit));
}

static const Expr *lower_jump(Lowering *lowering, const Node *node)
{
    Loop *loop = lowering->frame->loop;
    if (loop)
        return exit_take(lowering, node->kind == NODE_BREAK ? &loop->out : &loop->next_round);
    lowering_fail(lowering, node, "this is not inside a loop");
    return lowering_constant(lowering, 0);
}

static const Expr *lower_assertion(Lowering *lowering, const Node *node)
{
    const Expr *holds = expr_truth(lowering->pool, lower_test(lowering, node->left));
    return expr_check(lowering->pool, holds,
                      check_assertion("an assertion is false", node->position));
}

static const Expr *dispatch(Lowering *lowering, const Node *node, bool is_last)
{
    switch (node->kind) {
    case NODE_VARIABLE:
        return declare_local(lowering, node);
    case NODE_TYPEDEF:
        declare_type(lowering, node);
        return lowering_constant(lowering, 0);
    case NODE_BLOCK:
        return lower_block(lowering, node, is_last);
    case NODE_IF:
        return lower_if(lowering, node, is_last);
    case NODE_FOR:
    case NODE_DO:
    case NODE_ITERATE:
        return lower_loop(lowering, node);
    case NODE_RETURN:
        return lower_return(lowering, node, is_last);
    case NODE_BREAK:
    case NODE_CONTINUE:
        return lower_jump(lowering, node);
    case NODE_ASSERT:
        return lower_assertion(lowering, node);
    default:
        return lower_effect(lowering, node);
    }
}

const Expr *lower_statement(Lowering *lowering, const Node *node, bool is_last)
{
    if (!lowering_descend(lowering, node))
        return lowering_constant(lowering, 0);
    const Expr *statement = dispatch(lowering, node, is_last);
    lowering_ascend(lowering);
    return lowering->error ? lowering_constant(lowering, 0) : statement;
}

static bool always_returns(const Node *node)
{
    if (node->kind == NODE_IF)
        return node->otherwise && always_returns(node->then) && always_returns(node->otherwise);
    if (node->kind == NODE_BLOCK)
        for (const Node *statement = node->left; statement; statement = statement->next)
            if (always_returns(statement))
                return true;
    return node->kind == NODE_RETURN;
}

/* A function that may end without a result faults there. */
static const Expr *lower_missing_return(Lowering *lowering, const Node *function)
{
    const char *message =
        arena_printf(lowering->arena, "'%s' ended without returning a value", function->name);
    return expr_check(lowering->pool, lowering_constant(lowering, 0),
                      check_assertion(message, function->position));
}

static Value read_result(Lowering *lowering, const Expr *body)
{
    const Frame *frame = lowering->frame;
    Value result = frame->result;
    result.is_readonly = true;
    if (type_is_number(result.type)) {
        Interval range = interval_is_empty(frame->returned) ? result.type->range : frame->returned;
        result = value_of_number(expr_load(lowering->pool, STORAGE_TEMP, result.expr, range));
    } else if (result.type->kind == TYPE_VOID) {
        return (Value){.type = &type_void, .expr = body};
    }
    result.expr = expr_sequence(lowering->pool, body, result.expr);
    return result;
}

Value lower_function_body(Lowering *lowering)
{
    ExprPool *pool = lowering->pool;
    Frame *frame = lowering->frame;
    const Node *block = frame->function->body;
    const Node *last = block->left;
    while (last && last->next)
        last = last->next;
    bool falls_off = frame->result.type->kind != TYPE_VOID && !always_returns(block);

    Scope scope = scope_within(lowering->scope);
    Scope *former = lowering_open(lowering, &scope);
    const Expr *before = lower_statements(lowering, block->left, last, false);
    const Expr *end = last ? lower_statement(lowering, last, !falls_off) : before;
    lowering_close(lowering, former);

    /* With one `return`, at the end, the result needs no variable. */
    if (last && last->kind == NODE_RETURN && type_is_number(frame->result.type) &&
        !frame->exit.is_used && !lowering->error)
        return value_of_number(expr_sequence(pool, before, end->operands[1]));
    const Expr *body = expr_sequence(pool, before, end);
    if (falls_off)
        body = expr_sequence(pool, body, lower_missing_return(lowering, frame->function));
    return read_result(lowering, exit_enclose(lowering, frame->exit, body));
}
