/* The names of a DVE model. Variables, processes, states and channels do not clash. */
#pragma once

#include "models/syntax/elaborate.h"

typedef struct {
    int32_t number;     /* NO_PROCESS for the property process, which is not in the network */
    GHashTable *states; /* of numbers */
    GHashTable *locals; /* of Binding */
} DveProcess;

typedef struct {
    GHashTable *globals;       /* of Binding */
    GHashTable *processes;     /* of DveProcess */
    const DveProcess *current; /* the one that is being read, whose locals hide globals */
} DveScope;

DveScope *dve_scope_new(void);
void dve_scope_free(void *scope);

/* Declares a process that has no states or locals yet. NULL if its name is taken. */
DveProcess *dve_scope_add_process(DveScope *scope, const Phrase *name, int32_t number,
                                  GError **error);

/* A elaborator that sees the names in `model->scope`. */
Elaborator dve_elaborator(const Model *model, GError **error);

/* The values of a DVE_BYTE or DVE_INT. */
Interval dve_type_range(const Phrase *type);
