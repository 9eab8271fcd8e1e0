/* Families of benchmark models that grow with one number. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The model and its query as UPPAAL XML, which the caller frees. The same arguments always give the
 * same text, and only `random` uses the seed. An unknown family or size is DOWSER_ERROR_USAGE. */
char *generate_model(const char *family, uint32_t size, uint32_t seed, GError **error);
