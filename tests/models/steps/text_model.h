/* A model for a test, from its text in any format. */
#pragma once

#include "models/model.h"

#include <criterion/criterion.h>

static inline Model *model_from_text(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    Model *model = model_read("test", bytes, NULL, NULL, &error);
    cr_assert_not_null(model, "%s", error ? error->message : "");
    return model;
}
