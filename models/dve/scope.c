#include "models/dve/scope.h"

#include "models/dve/parse.h"
#include "models/syntax/names.h"

static void process_free(void *process)
{
    DveProcess *tables = process;
    g_hash_table_unref(tables->states);
    g_hash_table_unref(tables->locals);
    g_free(tables);
}

DveScope *dve_scope_new(void)
{
    DveScope scope = {names_new(NULL), names_new(process_free), NULL};
    return g_memdup2(&scope, sizeof scope);
}

void dve_scope_free(void *scope)
{
    DveScope *tables = scope;
    g_hash_table_unref(tables->globals);
    g_hash_table_unref(tables->processes);
    g_free(tables);
}

DveProcess *dve_scope_add_process(DveScope *scope, const Node *name, int32_t number, GError **error)
{
    DveProcess *process = g_new(DveProcess, 1);
    *process = (DveProcess){number, names_new(NULL), names_new(NULL)};
    return names_declare(scope->processes, name, process, "process", error) ? process : NULL;
}

/* How to write `name` if it is a local or a state of some process, or else NULL. The caller frees
 * it. */
static char *qualified(const Lowering *lowering, const char *name)
{
    const DveScope *scope = lowering->scope;
    for (uint32_t p = 0; p < lowering->network->process_count; p++) {
        const char *owner = lowering->network->processes[p].name;
        const DveProcess *process = g_hash_table_lookup(scope->processes, owner);
        if (g_hash_table_contains(process->locals, name))
            return g_strconcat(owner, "->", name, NULL);
        if (g_hash_table_contains(process->states, name))
            return g_strconcat(owner, ".", name, NULL);
    }
    return NULL;
}

static const Symbol *find_variable(Lowering *lowering, const Node *name)
{
    const DveScope *scope = lowering->scope;
    GHashTable *locals = scope->current ? scope->current->locals : scope->globals;
    const Symbol *symbol = g_hash_table_lookup(locals, name->text);
    if (!symbol)
        symbol = g_hash_table_lookup(scope->globals, name->text);
    if (symbol || !lowering_ok(lowering))
        return symbol;
    g_autofree char *elsewhere = qualified(lowering, name->text);
    Suggestion suggestion = {.typed = name->text, .best = elsewhere};
    if (!elsewhere) {
        names_suggest(locals, &suggestion);
        names_suggest(scope->globals, &suggestion);
    }
    names_fail(name, "variable", &suggestion, lowering->error);
    return NULL;
}

static const Symbol *find_state(Lowering *lowering, const DveProcess *process, const Node *node)
{
    const char *owner = node->parts[0]->text;
    const Node *name = node->parts[1];
    uint32_t state = 0;
    if (process->number == NO_PROCESS)
        position_fail(node->position, lowering->error, DOWSER_ERROR_UNSUPPORTED,
                      "a test on the state of the property process is not supported");
    else if (!g_hash_table_contains(process->states, name->text) &&
             g_hash_table_contains(process->locals, name->text))
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      "'%s' is a variable of %s, not a state; write '%s->%s'", name->text, owner,
                      owner, name->text);
    else if (names_find_number(process->states, name, "state", &state, lowering->error))
        return symbol_of_value(lowering->network, name->text,
                               network_at_location(lowering->network, process->number, state));
    return NULL;
}

static const Symbol *resolve(Lowering *lowering, const Node *node, G_GNUC_UNUSED bool is_condition)
{
    const DveScope *scope = lowering->scope;
    if (node->kind == NODE_NAME)
        return find_variable(lowering, node);
    const DveProcess *process =
        names_find(scope->processes, node->parts[0], "process", lowering->error);
    if (!process)
        return NULL;
    if (node->kind == NODE_AT)
        return find_state(lowering, process, node);
    return names_find(process->locals, node->parts[1], "local variable", lowering->error);
}

Lowering dve_lowering(const Model *model, GError **error)
{
    return (Lowering){model->network, resolve, model->scope, .allows_bare_arrays = true,
                      .error = error};
}

Interval dve_type_range(const Node *type)
{
    return type->kind == DVE_BYTE ? (Interval){0, UINT8_MAX} : (Interval){INT16_MIN, INT16_MAX};
}
