/* DVE's variables and constants, and the settings that override constants. */
#pragma once

#include "models/dve/scope.h"

/* Declares a DVE_VARIABLES or DVE_CONSTANTS in the current process, which is called `owner`, or
 * among the globals if `owner` is NULL. */
void dve_declare_variables(Elaborator *elaborator, Model *model, const char *owner,
                           const Phrase *declaration);
