/* Markings and weights, as all formats of nets write them. */
#pragma once

#include "base/source.h"

/* A number of tokens in decimal, with white space around it if need be. */
bool net_read_count(const char *text, const char *what, Position position, int32_t *count,
                    GError **error);
