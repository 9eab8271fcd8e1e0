#include "models/uppaal/call.h"

#include "models/uppaal/constant.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/frame.h"
#include "models/uppaal/local.h"
#include "models/uppaal/names.h"
#include "models/uppaal/operation.h"
#include "models/uppaal/repeat.h"
#include "models/uppaal/statement.h"
#include "models/uppaal/typing.h"
#include "models/uppaal/value.h"

bool call_has_all_arguments(Lowering *lowering, const Node *call, const Node *callee)
{
    uint32_t wanted = node_count(callee->parameters);
    uint32_t given = node_count(call->right);
    if (wanted != given)
        lowering_fail(lowering, call, "'%s' takes %u argument%s, not %u", callee->name, wanted,
                      wanted == 1 ? "" : "s", given);
    return !lowering->error;
}

bool passes_by_reference(Lowering *lowering, const Node *parameter, const Type *type,
                         const Node *node, Value *argument)
{
    bool is_reference = parameter->flags & FLAG_REFERENCE || !type_is_data(type);
    if (!is_reference || (type->is_const && !argument->is_place))
        return false;
    if (type_is_mixed(type) && !(parameter->flags & FLAG_REFERENCE))
        lowering_fail(lowering, parameter, "'%s' holds clocks, so it must be a reference: '&%s'",
                      parameter->name, parameter->name);
    else if (!type_same_shape(type, argument->type))
        lowering_fail(lowering, node, "the parameter '%s' is %s, and this is %s%s", parameter->name,
                      type_describe(type), type_describe(argument->type),
                      type->kind == argument->type->kind ? " of another shape" : "");
    else if (!argument->is_place || (argument->is_readonly && !type->is_const))
        lowering_fail(lowering, node, "the parameter '%s' is a reference, so it needs a variable",
                      parameter->name);
    argument->is_readonly |= type->is_const;
    argument->content = NULL;
    return !lowering->error;
}

static const Expr *bind_parameter(Lowering *lowering, const Node *parameter, const Node *node,
                                  Value argument)
{
    const Type *type = lower_declared_type(lowering, parameter);
    if (!passes_by_reference(lowering, parameter, type, node, &argument))
        return define_local(lowering, parameter, type, node, argument);
    const Expr *saving = value_pin_address(lowering, node, &argument);
    lowering_bind(lowering, parameter, argument);
    return saving;
}

static Frame frame_new(Lowering *lowering, const Node *function)
{
    const Type *type = lower_type(lowering, function->result);
    if (type->kind != TYPE_VOID && !type_is_data(type))
        lowering_fail(lowering, function->result, "a function cannot return %s",
                      type_describe(type));
    return (Frame){.function = function,
                   .result = value_new_local(lowering, function, type, function->name),
                   .returned = INTERVAL_EMPTY,
                   .exit = exit_new(lowering)};
}

/* Stands for the body while a caller is only being checked. Its work counts all the same, so calls
 * that multiply at each level are refused before any is inlined. */
static Value unknown_result(Lowering *lowering, const Frame *frame)
{
    lowering->work += GPOINTER_TO_UINT(g_hash_table_lookup(lowering->weights, frame->function));
    const Type *type = frame->result.type;
    Value result = value_of_place(lowering, type, STORAGE_CELL, 0, frame->function->name);
    result.is_readonly = true;
    return result;
}

static Value inline_call(Lowering *lowering, const Symbol *symbol, const Node *call,
                         const Value *arguments)
{
    Scope scope = scope_after(symbol);
    Scope *former = lowering_open(lowering, &scope);
    Frame frame = frame_new(lowering, symbol->node);
    Frame *caller = lowering->frame;
    bool was_bound = lowering->is_bound;
    lowering->frame = &frame;
    lowering->is_bound = true;

    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    const Node *node = call->right;
    for (const Node *parameter = symbol->node->parameters; parameter; parameter = parameter->next) {
        g_ptr_array_add(steps, (void *)bind_parameter(lowering, parameter, node, *arguments++));
        node = node->next;
    }
    Value result =
        lowering->is_checking ? unknown_result(lowering, &frame) : lower_function_body(lowering);
    g_ptr_array_add(steps, (void *)result.expr);
    result.expr = lowering_limit(lowering, call, fold_items(lowering, FOLD_SEQUENCE, steps));

    lowering->frame = caller;
    lowering->is_bound = was_bound;
    lowering_close(lowering, former);
    return result;
}

static bool is_constant(Value value)
{
    bool is_fixed = !value.is_place || value.storage == STORAGE_TABLE;
    return is_fixed && type_is_data(value.type) && expr_is_constant(value.expr);
}

static Value call_function(Lowering *lowering, const Symbol *symbol, const Node *call)
{
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(Value));
    bool are_constant = true;
    const Node *parameter = symbol->node->parameters;
    for (const Node *node = call->right; node; node = node->next, parameter = parameter->next) {
        Value argument = parameter->flags & FLAG_REFERENCE ? lower_reference(lowering, node)
                                                           : lower_value(lowering, node);
        are_constant &= is_constant(argument);
        g_array_append_val(arguments, argument);
    }
    Scratch scratch = scratch_begin(lowering);
    Value result = inline_call(lowering, symbol, call, (const Value *)(void *)arguments->data);
    if (are_constant && !result.is_place)
        result.expr = constant_fold(lowering, result.expr);
    if (!result.is_place && !(result.expr->flags & (EXPR_READS_TEMP | EXPR_WRITES_TEMP)))
        scratch_end(lowering, scratch);
    return result;
}

static Value lower_absolute(Lowering *lowering, const Node *call)
{
    ExprPool *pool = lowering->pool;
    const Expr *number = lower_integer(lowering, call->right);
    const Expr *saving = temp_pin(lowering, call, &number);
    const Expr *negated =
        expr_binary(pool, OP_SUBTRACT, lowering_constant(lowering, 0), number, call->position);
    return value_of_number(expr_sequence(
        pool, saving, expr_binary(pool, OP_MAXIMUM, number, negated, call->position)));
}

static const Symbol *find_function(Lowering *lowering, const Node *callee, Symbol *scratch)
{
    const Symbol *symbol = NULL;
    if (callee->kind == NODE_NAME)
        symbol = lowering_find(lowering, callee, "function");
    else if (callee->kind == NODE_MEMBER && is_process_name(lowering, callee->left))
        symbol = find_member(lowering, callee, scratch);
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        lowering_fail(lowering, callee, "a process is not a value; name a location or variable");
    else if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        lowering_fail(lowering, callee, "this is not a function");
    else if (lowering->frame && lowering->frame->function == symbol->node)
        lowering_refuse(lowering, callee, "recursion is not supported");
    return lowering->error ? NULL : symbol;
}

Value lower_call(Lowering *lowering, const Node *node)
{
    const Node *callee = node->left;
    if (callee->kind == NODE_NAME && g_str_equal(callee->name, "abs") &&
        node_count(node->right) == 1 && !scope_find(lowering->scope, "abs"))
        return lower_absolute(lowering, node);
    const Symbol *symbol = find_function(lowering, callee, &(Symbol){0});
    if (!symbol || !call_has_all_arguments(lowering, node, symbol->node))
        return value_none(lowering);
    return call_function(lowering, symbol, node);
}

static void check_function(Lowering *lowering, const Symbol *symbol)
{
    Scope scope = scope_after(symbol);
    Scope *former = lowering_open(lowering, &scope);
    Scratch scratch = scratch_begin(lowering);
    lowering->is_checking = true;
    Frame frame = frame_new(lowering, symbol->node);
    lowering->frame = &frame;
    for (const Node *parameter = symbol->node->parameters; parameter; parameter = parameter->next) {
        const Type *type = lower_declared_type(lowering, parameter);
        Value value = value_of_place(lowering, type, STORAGE_CELL, 0, parameter->name);
        value.is_readonly = type->is_const;
        lowering_bind(lowering, parameter, value);
    }
    uint32_t work = lowering->work;
    lower_function_body(lowering);
    g_hash_table_insert(lowering->weights, (void *)symbol->node,
                        GUINT_TO_POINTER(lowering->work - work));
    lowering->work = work;
    lowering->frame = NULL;
    lowering->is_checking = false;
    scratch_end(lowering, scratch);
    lowering_close(lowering, former);
}

void declare_function(Lowering *lowering, const Node *node)
{
    const Symbol *symbol = lowering_declare(lowering, SYMBOL_FUNCTION, node);
    if (lowering_first_visit(lowering, node))
        check_function(lowering, symbol);
}
