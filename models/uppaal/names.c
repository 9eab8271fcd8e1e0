#include "models/uppaal/names.h"

#include "models/uppaal/constant.h"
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

static uint32_t find_process(Lowering *lowering, const Template *template, const Node *node)
{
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
    uint32_t ordinal = 0;
    for (uint32_t i = 0; argument && !lowering->error; i++, argument = argument->next) {
        Interval range = template->arguments[i];
        int32_t value = lower_fixed_integer(lowering, argument);
        if (!interval_contains(range, value))
            lowering_fail(lowering, argument, "no such process: %d is outside %d..%d", value,
                          range.min, range.max);
        ordinal = ordinal * (uint32_t)interval_size(range) + (uint32_t)value - (uint32_t)range.min;
    }
    return template->first_process + ordinal;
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

const Symbol *find_member(Lowering *lowering, const Node *node, Symbol *scratch)
{
    const Template *template = find_template(lowering, node->left);
    uint32_t process = find_process(lowering, template, node->left);
    if (lowering->error)
        return NULL;
    const Node *location = find_location(lowering, template->root, node->name);
    if (location) {
        const Expr *is_there =
            network_at_location(lowering->network, process, (uint32_t)location->number);
        *scratch = (Symbol){.kind = SYMBOL_VALUE, .value = value_of_number(is_there)};
        return scratch;
    }
    const Scope *scope = lowering->process_scopes->pdata[process];
    const Symbol *symbol = scope_find_own(scope, node->name);
    if (symbol)
        return symbol;
    Suggestion suggestion = {.typed = node->name};
    for (location = template->root->node->locations; location; location = location->next)
        suggestion_consider(&suggestion, location->name);
    scope_suggest(scope, &suggestion);
    lowering_fail_unknown(lowering, node, "location or variable", &suggestion);
    return NULL;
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
