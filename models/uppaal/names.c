#include "models/uppaal/names.h"

#include "models/uppaal/expression.h"
#include "models/uppaal/value.h"

static const Template *find_template(const Lowering *lowering, const Node *node)
{
    const Node *name = node->kind == NODE_CALL ? node->left : node;
    const Symbol *symbol = name->kind == NODE_NAME ? scope_find(lowering->scope, name->name) : NULL;
    return symbol ? symbol->template : NULL;
}

bool names_process(const Lowering *lowering, const Node *node)
{
    return find_template(lowering, node);
}

/* The ordinal of the process among those of its template. */
static const Expr *lower_ordinal(Lowering *lowering, const Template *template, const Node *node)
{
    ExprPool *pool = lowering->pool;
    const char *name = template->node->name;
    const Node *argument = node->kind == NODE_CALL ? node->right : NULL;
    if (!lowering->is_query)
        lowering_fail(lowering, node, "only a query can look inside a process");
    else if (!template->is_listed)
        lowering_fail(lowering, node, "'%s' is a template that the system line does not list",
                      name);
    else if (node_count(argument) != template->argument_count)
        lowering_fail(lowering, node, "a process of '%s' is named by %u argument%s", name,
                      template->argument_count, template->argument_count == 1 ? "" : "s");
    const Expr *ordinal = lowering_constant(lowering, 0);
    for (uint32_t i = 0; argument && !lowering->error; i++, argument = argument->next) {
        Interval range = template->arguments[i];
        const Expr *value = lower_integer(lowering, argument);
        if (expr_is_constant(value) && !interval_includes(range, value->range))
            lowering_fail(lowering, argument, "no such process: %d is outside %d..%d",
                          value->range.min, range.min, range.max);
        value = index_offset(lowering, argument, range, name, value);
        if (i > 0) {
            const Expr *size = lowering_constant(lowering, (int32_t)interval_size(range));
            value = expr_add(pool, expr_binary(pool, OP_MULTIPLY, ordinal, size, node->position),
                             value);
        }
        ordinal = value;
    }
    return ordinal;
}

static const Node *find_location(Lowering *lowering, Template *root, const char *name)
{
    if (!root->locations) {
        root->locations = lowering_new_table(lowering);
        for (const Node *location = root->node->locations; location; location = location->next)
            g_hash_table_insert(root->locations, (void *)location->name, (void *)location);
    }
    return g_hash_table_lookup(root->locations, name);
}

static const Symbol *find_local(Lowering *lowering, const Template *template, int32_t ordinal,
                                const Node *node)
{
    const Scope *scope = lowering->process_scopes->pdata[template->first_process + ordinal];
    const Symbol *symbol = scope_find_own(scope, node->name);
    if (symbol)
        return symbol;
    Suggestion suggestion = {.typed = node->name};
    for (const Node *other = template->root->node->locations; other; other = other->next)
        suggestion_consider(&suggestion, other->name);
    scope_suggest(scope, &suggestion);
    lowering_fail_unknown(lowering, node, "location or variable", &suggestion);
    return NULL;
}

/* `numbers` has one for each process of the template. */
static const Expr *look_up(Lowering *lowering, const Template *template, const int32_t *numbers,
                           const Expr *ordinal)
{
    ExprPool *pool = lowering->pool;
    uint32_t table = expr_pool_add_table(pool, numbers, template->process_count);
    const Expr *address = expr_add(pool, ordinal, lowering_constant(lowering, (int32_t)table));
    return expr_load(pool, STORAGE_TABLE, address, INTERVAL_ALL);
}

static Value lower_location_test(Lowering *lowering, const Template *template, const Expr *ordinal,
                                 const Node *location)
{
    const Network *network = lowering->network;
    if (expr_is_constant(ordinal))
        return value_of_number(network_at_location(
            network, template->first_process + ordinal->range.min, (uint32_t)location->number));
    const Process *processes = &network->processes[template->first_process];
    g_autofree int32_t *cells = g_new(int32_t, template->process_count);
    for (uint32_t i = 0; i < template->process_count; i++)
        cells[i] = (int32_t)processes[i].cell;
    const Expr *current =
        expr_load(lowering->pool, STORAGE_CELL, look_up(lowering, template, cells, ordinal),
                  (Interval){0, (int32_t)processes->location_count - 1});
    return value_of_number(expr_binary(lowering->pool, OP_EQUAL, current,
                                       lowering_constant(lowering, location->number),
                                       location->position));
}

/* A name in whichever process the state picks. Its value or address is a constant in each. */
static Value lower_varying_local(Lowering *lowering, const Template *template, const Expr *ordinal,
                                 const Node *node, const Symbol *first)
{
    Value value = first->value;
    g_autofree int32_t *numbers = g_new(int32_t, template->process_count);
    for (uint32_t i = 0; i < template->process_count; i++) {
        Value other = find_local(lowering, template, (int32_t)i, node)->value;
        if (first->kind != SYMBOL_VALUE || other.is_place != value.is_place ||
            other.storage != value.storage || !type_equal(other.type, value.type)) {
            lowering_refuse(lowering, node,
                            "a process that depends on the state is not supported here, as '%s' is "
                            "not a variable of one type in all of them",
                            node->name);
            return value;
        }
        numbers[i] = other.expr->range.min;
    }
    value.expr = look_up(lowering, template, numbers, ordinal);
    value.name = node->name;
    return value;
}

const Symbol *find_member(Lowering *lowering, const Node *node, Symbol *scratch)
{
    const Template *template = find_template(lowering, node->left);
    const Expr *ordinal = lower_ordinal(lowering, template, node->left);
    if (lowering->error)
        return NULL;
    scratch->kind = SYMBOL_VALUE;
    const Node *location = find_location(lowering, template->root, node->name);
    if (location) {
        scratch->value = lower_location_test(lowering, template, ordinal, location);
        return scratch;
    }
    const Symbol *symbol = find_local(lowering, template, ordinal->range.min, node);
    if (!symbol || expr_is_constant(ordinal))
        return symbol;
    scratch->value = lower_varying_local(lowering, template, ordinal, node, symbol);
    return lowering->error ? NULL : scratch;
}

typedef struct {
    const Scope *scope;
    bool is_found;
} Search;

static void look_at(const Node *node, void *data)
{
    Search *search = data;
    const Symbol *symbol = node->kind == NODE_NAME ? scope_find(search->scope, node->name) : NULL;
    if (node->kind == NODE_DEADLOCK || (symbol && symbol->kind == SYMBOL_TEMPLATE) ||
        (symbol && symbol->kind == SYMBOL_VALUE && symbol->value.type->leaf == TYPE_CLOCK))
        search->is_found = true;
}

bool mentions_clock_or_process(const Lowering *lowering, const Node *node)
{
    Search search = {.scope = lowering->scope};
    tree_visit(node, look_at, &search);
    return search.is_found;
}
