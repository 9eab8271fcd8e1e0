/* What the users of Jansson share. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string, with U+FFFD for bytes that are not UTF-8, as a file's name may have. NULL gives null.
 */
json_t *json_text(const char *text);

/* Appends `value` on one line, and releases it. */
void json_append_and_release(GString *out, json_t *value);
