/* The XML properties of the Model Checking Contest. */
#pragma once

#include "models/reader.h"

/* As `Reader.read_formulas`. */
GPtrArray *properties_read(Model *model, const char *name, GBytes *bytes, uint32_t only,
                           GError **error);
