#include "models/tchecker/scope.h"

#include "models/syntax/names.h"

#include <string.h>

static void process_free(void *process)
{
    g_hash_table_unref(((TcheckerProcess *)process)->locations);
    g_free(process);
}

TcheckerScope *tchecker_scope_new(void)
{
    TcheckerScope scope = {names_new(NULL), names_new(process_free), names_new(NULL),
                           names_new((GDestroyNotify)g_ptr_array_unref)};
    return g_memdup2(&scope, sizeof scope);
}

void tchecker_scope_free(void *scope)
{
    TcheckerScope *tables = scope;
    g_hash_table_unref(tables->variables);
    g_hash_table_unref(tables->processes);
    g_hash_table_unref(tables->events);
    g_hash_table_unref(tables->labels);
    g_free(tables);
}

bool tchecker_scope_add_process(TcheckerScope *scope, const Phrase *name, uint32_t number,
                                GError **error)
{
    TcheckerProcess process = {number, names_new(NULL)};
    return names_declare(scope->processes, name, g_memdup2(&process, sizeof process), "process",
                         error);
}

void tchecker_scope_add_label(TcheckerScope *scope, const char *label, const Expr *at_location)
{
    GPtrArray *tests = g_hash_table_lookup(scope->labels, label);
    if (!tests) {
        tests = g_ptr_array_new();
        g_hash_table_insert(scope->labels, g_strdup(label), tests);
    }
    g_ptr_array_add(tests, (void *)at_location);
}

const Binding *tchecker_resolve_in_model(Elaborator *elaborator, const Phrase *name,
                                         G_GNUC_UNUSED bool is_condition)
{
    const TcheckerScope *scope = elaborator->scope;
    return names_find(scope->variables, name, "variable or clock", elaborator->error);
}

static const Binding *label_binding(Network *network, const Phrase *name, const GPtrArray *tests)
{
    return tests ? binding_of_value(network, name->text,
                                    elaborate_join(network->pool, expr_or, tests, 0))
                 : NULL;
}

/* The names of processes and locations may hold dots, so any dot may be the one between them. */
static const Binding *find_location(Elaborator *elaborator, const Phrase *name)
{
    const TcheckerScope *scope = elaborator->scope;
    g_autofree char *text = g_strdup(name->text);
    for (char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.')) {
        *dot = '\0';
        const TcheckerProcess *process = g_hash_table_lookup(scope->processes, text);
        *dot = '.';
        uint32_t location = 0;
        if (process && names_lookup_number(process->locations, dot + 1, &location))
            return binding_of_value(
                elaborator->network, text,
                network_at_location(elaborator->network, process->number, location));
    }
    return NULL;
}

static void fail_in_query(Elaborator *elaborator, const Phrase *name)
{
    const TcheckerScope *scope = elaborator->scope;
    const Network *network = elaborator->network;
    g_autoptr(Arena) candidates = arena_new();
    Suggestion suggestion = {.typed = name->text};
    names_suggest(scope->variables, &suggestion);
    names_suggest(scope->labels, &suggestion);
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        for (uint32_t l = 0; l < process->location_count; l++)
            suggestion_consider(&suggestion, arena_printf(candidates, "%s.%s", process->name,
                                                          process->locations[l].name));
    }
    names_fail(name, "label, location or variable", &suggestion, elaborator->error);
}

const Binding *tchecker_resolve_in_query(Elaborator *elaborator, const Phrase *name,
                                         bool is_condition)
{
    const TcheckerScope *scope = elaborator->scope;
    Network *network = elaborator->network;
    if (name->kind == PHRASE_LABEL)
        return label_binding(network, name,
                             names_find(scope->labels, name, "label", elaborator->error));
    const Binding *variable = g_hash_table_lookup(scope->variables, name->text);
    if (variable && !is_condition)
        return variable;
    const Binding *binding =
        label_binding(network, name, g_hash_table_lookup(scope->labels, name->text));
    if (!binding)
        binding = variable ? variable : find_location(elaborator, name);
    if (binding)
        return binding;
    bool is_true = g_str_equal(name->text, "true");
    if (is_true || g_str_equal(name->text, "false"))
        return binding_of_value(network, name->text, expr_constant(network->pool, is_true));
    fail_in_query(elaborator, name);
    return NULL;
}
