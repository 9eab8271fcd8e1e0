/* Tables of declared names. They own their keys, and no value is NULL. `what` names the kind of
 * thing in a diagnostic, such as "process". */
#pragma once

#include "base/suggestion.h"
#include "models/syntax/phrase.h"

GHashTable *names_new(GDestroyNotify free_value);

/* Fails if `name` is taken. The table owns `value` either way. */
bool names_declare(GHashTable *names, const Phrase *name, const void *value, const char *what,
                   GError **error);

/* The value of `name`, or NULL with an error that suggests a similar name. */
void *names_find(GHashTable *names, const Phrase *name, const char *what, GError **error);

/* The same two for tables of numbers, such as those of locations. */
bool names_declare_number(GHashTable *names, const Phrase *name, uint32_t number, const char *what,
                          GError **error);
bool names_find_number(GHashTable *names, const Phrase *name, const char *what, uint32_t *number,
                       GError **error);

/* Whether a table of numbers has `name`, where its absence is no error. */
bool names_lookup_number(GHashTable *names, const char *name, uint32_t *number);

/* For a name that several tables could have held: consider each, then fail. */
void names_suggest(GHashTable *names, Suggestion *suggestion);
bool names_fail(const Phrase *name, const char *what, const Suggestion *suggestion, GError **error);
