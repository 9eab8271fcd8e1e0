/* The names of nodes, as a query must spell them. */
#pragma once

#include <glib.h>

/* Appends `name`, in double quotes and with escapes if it needs them. */
void net_name_append(GString *out, const char *name);
