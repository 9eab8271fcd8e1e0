/* Queries, in the forms that all formats share. They live in the arena of their model. */
#pragma once

#include "models/reader.h"
#include "models/temporal.h"

typedef enum {
    QUERY_POSSIBLY,    /* E<> p: satisfied by a run to `goal`, which is p */
    QUERY_INVARIANTLY, /* A[] p: violated by a run to `goal`, which is not p */
    QUERY_SUPREMUM,    /* sup{p}: terms, over the states where `goal` holds */
    QUERY_INFIMUM,
    QUERY_UNSUPPORTED, /* `refusal` names the feature */
} QueryKind;

typedef struct {
    QueryKind kind;
    const char *text; /* on one line, without comments */
    const Expr *goal; /* satisfies `expr_is_formula` */
    const Term *terms;
    const char **term_texts;
    uint32_t term_count;
    const char *refusal;
    const Temporal *temporal; /* or NULL; given even if the formula is unsupported */
    const char *name;         /* the id of a contest property, or NULL */
} Query;

/* Fails on a malformed formula. One that is merely unsupported is a query of that kind. */
const Query *query_read(Model *model, const Source *formula, GError **error);

/* The formulas of a query file, as const Source, without the empty ones. Unless `only` is 0, just
 * the formula with that number, from 1, is needed: those before it may be NULL, and those after it
 * missing. */
GPtrArray *query_file_read(Model *model, const char *name, GBytes *bytes, uint32_t only,
                           GError **error);
GPtrArray *query_file_load(Model *model, const char *path, uint32_t only, GError **error);

/* A `--hint` as an integer expression on the data, where lower is closer. */
const Expr *query_read_hint(Model *model, const Source *hint, GError **error);
