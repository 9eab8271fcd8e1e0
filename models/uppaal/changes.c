#include "models/uppaal/changes.h"

typedef struct {
    const Scope *scope;
    GHashTable *functions; /* those declared in the text so far: names to Node */
    GHashTable *changed;
} Survey;

static void note_place(Survey *survey, const Node *place)
{
    while (place->kind == NODE_INDEX || place->kind == NODE_MEMBER)
        place = place->left;
    if (place->kind == NODE_NAME) {
        g_hash_table_add(survey->changed, (void *)place->name);
    } else if (place->kind == NODE_CHOICE) {
        note_place(survey, place->then);
        note_place(survey, place->otherwise);
    }
}

static const Node *find_parameters(const Survey *survey, const Node *callee)
{
    if (callee->kind != NODE_NAME)
        return NULL;
    const Node *function = g_hash_table_lookup(survey->functions, callee->name);
    if (function)
        return function->parameters;
    const Symbol *symbol = scope_find(survey->scope, callee->name);
    return symbol && symbol->kind == SYMBOL_FUNCTION ? symbol->node->parameters : NULL;
}

static void note_call(Survey *survey, const Node *call)
{
    const Node *parameter = find_parameters(survey, call->left);
    for (const Node *argument = call->right; argument && parameter; argument = argument->next) {
        if (parameter->flags & FLAG_REFERENCE && !(parameter->type->flags & FLAG_CONST))
            note_place(survey, argument);
        parameter = parameter->next;
    }
}

static void note_node(const Node *node, void *data)
{
    Survey *survey = data;
    if (node->kind == NODE_ASSIGN || node->kind == NODE_COMPOUND || node->kind == NODE_POSTFIX)
        note_place(survey, node->left);
    else if (node->kind == NODE_CALL)
        note_call(survey, node);
    else if (node->kind == NODE_FUNCTION)
        g_hash_table_insert(survey->functions, (void *)node->name, (void *)node);
}

bool may_change(Lowering *lowering, const Node *node, const char *name)
{
    GHashTable *changed = g_hash_table_lookup(lowering->changes, node);
    if (!changed) {
        g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
        changed = lowering_new_table(lowering);
        Survey survey = {lowering->scope, functions, changed};
        Node alone = *node;
        alone.next = NULL;
        tree_visit(&alone, note_node, &survey);
        g_hash_table_insert(lowering->changes, (void *)node, changed);
    }
    return g_hash_table_contains(changed, name);
}
