/* Splits an action into cases, by running it on intervals and dividing those that leave doubt.
 * Cells that are left out can hold anything. With effort enough, and all cells kept, the cases are
 * exactly what the action does. */
#pragma once

#include "abstraction/action.h"
#include "abstraction/cases.h"

typedef enum {
    SPLIT_POSSIBLE, /* the cases cover all that the action can do */
    SPLIT_CERTAIN,  /* they change nothing, and the action is surely possible in each */
} SplitMode;

typedef struct Splitter Splitter;

Splitter *splitter_new(const CaseAlgebra *algebra);
void splitter_free(Splitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Splitter, splitter_free)

/* Gives the values of the choice cells for the actions that follow. */
void splitter_set_choices(Splitter *splitter, const GArray *choices);

/* An array of Case. `effort` bounds the operations spent on dividing. */
GArray *splitter_split(Splitter *splitter, const Action *action, SplitMode mode, int64_t effort);
