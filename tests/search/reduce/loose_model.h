/* Models whose processes have little to do with each other, so that a cone leaves something out. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The text of an XTA file, and of a query. The caller frees both. Its clock bounds are closed. */
char *loose_model(uint32_t seed, bool is_timed, char **query);
