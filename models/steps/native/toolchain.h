/* Turns C source into a loaded library with the system's compiler: `cc`, or the command in the
 * variable DOWSER_CC, which may be empty for none. Its files live in a private temporary folder
 * only while it runs. */
#pragma once

#include <glib.h>

typedef struct Toolchain Toolchain;

Toolchain *toolchain_new(void);
void toolchain_free(Toolchain *toolchain);

/* A handle for `dlsym`, or NULL if anything fails. */
void *toolchain_build(Toolchain *toolchain, const GString *source);

/* Makes a build on another thread, and any later one, fail soon. */
void toolchain_cancel(Toolchain *toolchain);
