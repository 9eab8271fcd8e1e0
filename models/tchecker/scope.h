/* The names of a TChecker model. Each kind has a table of its own, as in TChecker. */
#pragma once

#include "models/syntax/elaborate.h"

typedef struct {
    uint32_t number;
    GHashTable *locations; /* of numbers */
} TcheckerProcess;

typedef struct {
    GHashTable *variables; /* of Binding: integers, clocks, and the locals of the current edge */
    GHashTable *processes; /* of TcheckerProcess */
    GHashTable *events;    /* of channel numbers */
    GHashTable *labels;    /* of GPtrArray of Expr: a test for each location that has the label */
} TcheckerScope;

TcheckerScope *tchecker_scope_new(void);
void tchecker_scope_free(void *scope);

/* Declares a process that has no locations yet. */
bool tchecker_scope_add_process(TcheckerScope *scope, const Phrase *name, uint32_t number,
                                GError **error);

void tchecker_scope_add_label(TcheckerScope *scope, const char *label, const Expr *at_location);

/* For `Elaborator.resolve`. A model sees variables; a query also sees labels and locations. */
const Binding *tchecker_resolve_in_model(Elaborator *elaborator, const Phrase *name,
                                         bool is_condition);
const Binding *tchecker_resolve_in_query(Elaborator *elaborator, const Phrase *name,
                                         bool is_condition);
