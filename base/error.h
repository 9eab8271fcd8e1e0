/* The one error domain. A message is complete: the command line prints it as it stands. */
#pragma once

#include <glib.h>

#define DOWSER_ERROR dowser_error_quark()

typedef enum {
    DOWSER_ERROR_INPUT,       /* a file or formula is missing or malformed */
    DOWSER_ERROR_UNSUPPORTED, /* it is well formed, but uses what dowser does not handle */
    DOWSER_ERROR_USAGE,       /* an option is wrong */
} DowserError;

GQuark dowser_error_quark(void);
