/* A temporary folder that is removed however the program ends, short of SIGKILL. */
#pragma once

#include <glib.h>

/* The path of a new folder, which the caller frees. This returns in a child process; the original
 * one waits, removes the folder and ends as the child did. Call it before any thread or output. */
char *scratch_new(GError **error);
