/* Loads a model from a file of any format. */
#pragma once

#include "models/reader.h"

/* The content picks the reader if `format` is NULL. `settings` is NULL or a NULL-terminated list of
 * "NAME=VALUE"; one that names no constant is an error. The network is finished. */
Model *model_read(const char *name, GBytes *bytes, const char *format, const char *const *settings,
                  GError **error);

/* Where the name in "NAME=VALUE" ends. A place's name may have a '=' in brackets. */
size_t setting_name_length(const char *text);

void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)
