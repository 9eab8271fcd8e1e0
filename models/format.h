/* Chooses the reader for a model. */
#pragma once

#include "models/reader.h"

/* The reader that `--format` calls `name`. */
const Reader *format_by_name(const char *name, GError **error);

/* The reader for what the file holds. Extensions play no part, because formats share them. */
const Reader *format_by_content(const char *name, GBytes *bytes, GError **error);
