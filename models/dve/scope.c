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

DveProcess *dve_scope_add_process(DveScope *scope, const Phrase *name, int32_t number,
                                  GError **error)
{
    DveProcess *process = g_new(DveProcess, 1);
    *process = (DveProcess){number, names_new(NULL), names_new(NULL)};
    return names_declare(scope->processes, name, process, "process", error) ? process : NULL;
}

/* How to write `name` if it is a local or a state of some process, or else NULL. The caller frees
 * it. */
static char *qualified(const Elaborator *elaborator, const char *name)
{
    const DveScope *scope = elaborator->scope;
    for (uint32_t p = 0; p < elaborator->network->process_count; p++) {
        const char *owner = elaborator->network->processes[p].name;
        const DveProcess *process = g_hash_table_lookup(scope->processes, owner);
        if (g_hash_table_contains(process->locals, name))
            return g_strconcat(owner, "->", name, NULL);
        if (g_hash_table_contains(process->states, name))
            return g_strconcat(owner, ".", name, NULL);
    }
    return NULL;
}

static const Binding *find_variable(Elaborator *elaborator, const Phrase *name)
{
    const DveScope *scope = elaborator->scope;
    GHashTable *locals = scope->current ? scope->current->locals : scope->globals;
    const Binding *binding = g_hash_table_lookup(locals, name->text);
    if (!binding)
        binding = g_hash_table_lookup(scope->globals, name->text);
    if (binding || !elaborator_ok(elaborator))
        return binding;
    g_autofree char *elsewhere = qualified(elaborator, name->text);
    Suggestion suggestion = {.typed = name->text, .best = elsewhere};
    if (!elsewhere) {
        names_suggest(locals, &suggestion);
        names_suggest(scope->globals, &suggestion);
    }
    names_fail(name, "variable", &suggestion, elaborator->error);
    return NULL;
}

static const Binding *find_state(Elaborator *elaborator, const DveProcess *process,
                                 const Phrase *phrase)
{
    const char *owner = phrase->parts[0]->text;
    const Phrase *name = phrase->parts[1];
    uint32_t state = 0;
    if (process->number == NO_PROCESS)
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_UNSUPPORTED,
                      "a test on the state of the property process is not supported");
    else if (!g_hash_table_contains(process->states, name->text) &&
             g_hash_table_contains(process->locals, name->text))
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "'%s' is a variable of %s, not a state; write '%s->%s'", name->text, owner,
                      owner, name->text);
    else if (names_find_number(process->states, name, "state", &state, elaborator->error))
        return binding_of_value(elaborator->network, name->text,
                                network_at_location(elaborator->network, process->number, state));
    return NULL;
}

static const Binding *resolve(Elaborator *elaborator, const Phrase *phrase,
                              G_GNUC_UNUSED bool is_condition)
{
    const DveScope *scope = elaborator->scope;
    if (phrase->kind == PHRASE_NAME)
        return find_variable(elaborator, phrase);
    const DveProcess *process =
        names_find(scope->processes, phrase->parts[0], "process", elaborator->error);
    if (!process)
        return NULL;
    if (phrase->kind == PHRASE_AT)
        return find_state(elaborator, process, phrase);
    return names_find(process->locals, phrase->parts[1], "local variable", elaborator->error);
}

Elaborator dve_elaborator(const Model *model, GError **error)
{
    return (Elaborator){model->network, resolve, model->scope, .allows_bare_arrays = true,
                        .error = error};
}

Interval dve_type_range(const Phrase *type)
{
    return type->kind == DVE_BYTE ? (Interval){0, UINT8_MAX} : (Interval){INT16_MIN, INT16_MAX};
}
