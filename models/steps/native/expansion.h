/* Writes one C function that does all of `stepper_expand`, for the states in which every process is
 * in a plain location: one that is not committed, and whose edges fire alone or in pairs on fixed
 * channels. A network with priorities or data invariants has no such function. */
#pragma once

#include "models/steps/rules.h"

typedef struct {
    bool exists;
    bool is_total; /* all locations are plain */
    size_t most_successors;
} Expansion;

/* Appends a NativeExpansion called `expand` to the translation of the rules' program. */
Expansion translate_expansion(GString *source, const Rules *rules);
