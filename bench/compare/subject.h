/* A subject is one row of a comparison: a model, and what to ask of it. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Any part but the name and the model may be NULL. */
typedef struct {
    const char *name, *model;
    const char *queries; /* a file */
    const char *query;   /* a formula or its number; NULL asks the model's first */
    const char *verdict; /* the known answer to the query */
    const char *states;  /* the known size of the state space */
    const char *promela, *spin_flags, *pan_flags; /* the model's twin for Spin */
} Subject;

static inline bool subject_asks_deadlock(const Subject *subject)
{
    return g_strcmp0(subject->query, "E<> deadlock") == 0;
}

typedef struct {
    Arena *arena;        /* owns the subjects */
    const char *scratch; /* a folder for generated models */
    const char *query;   /* for families and model files, or NULL */
    const GRegex *match; /* picks the rows of tables by name */
    uint32_t seed;
} SubjectOptions;

/* Appends what `argument` names: FAMILY:SIZE, FAMILY:FIRST-LAST, a table (.tsv) or a model file. */
bool subjects_add(GPtrArray *subjects, const char *argument, const SubjectOptions *options,
                  GError **error);
