#include "models/syntax/names.h"

GHashTable *names_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

bool names_declare(GHashTable *names, const Phrase *name, const void *value, const char *what,
                   GError **error)
{
    return g_hash_table_insert(names, g_strdup(name->text), (void *)value) ||
           position_fail(name->position, error, DOWSER_ERROR_INPUT, "%s '%s' is declared twice",
                         what, name->text);
}

void *names_find(GHashTable *names, const Phrase *name, const char *what, GError **error)
{
    void *value = g_hash_table_lookup(names, name->text);
    if (!value) {
        Suggestion suggestion = {.typed = name->text};
        names_suggest(names, &suggestion);
        names_fail(name, what, &suggestion, error);
    }
    return value;
}

bool names_declare_number(GHashTable *names, const Phrase *name, uint32_t number, const char *what,
                          GError **error)
{
    return names_declare(names, name, GUINT_TO_POINTER(number + 1), what, error);
}

bool names_find_number(GHashTable *names, const Phrase *name, const char *what, uint32_t *number,
                       GError **error)
{
    return names_lookup_number(names, name->text, number) || names_find(names, name, what, error);
}

bool names_lookup_number(GHashTable *names, const char *name, uint32_t *number)
{
    void *value = g_hash_table_lookup(names, name);
    *number = GPOINTER_TO_UINT(value) - 1;
    return value != NULL;
}

void names_suggest(GHashTable *names, Suggestion *suggestion)
{
    GHashTableIter iterator;
    void *name = NULL;
    g_hash_table_iter_init(&iterator, names);
    while (g_hash_table_iter_next(&iterator, &name, NULL))
        suggestion_consider(suggestion, name);
}

bool names_fail(const Phrase *name, const char *what, const Suggestion *suggestion, GError **error)
{
    g_autofree char *advice = suggestion_text(suggestion);
    return position_fail(name->position, error, DOWSER_ERROR_INPUT, "unknown %s '%s'%s", what,
                         name->text, advice);
}
