/* What each reader gives: a network, the formulas stored with it, and a way to read expressions in
 * the model's own syntax and names. */
#pragma once

#include "base/suggestion.h"
#include "models/network.h"

enum {
    MAX_WARNINGS = 20, /* finding the line of each takes a pass over the file */
};

/* `--set NAME=VALUE`. The reader marks the ones that it has used. */
typedef struct {
    const char *name;
    const char *value;
    bool is_used;
    Suggestion suggestion; /* among the constants that it was compared with */
} Setting;

/* A number that a query asks for: an integer expression, or the number of a clock. */
typedef struct {
    const Expr *expr;
    bool is_clock;
} Term;

typedef struct Model Model;

typedef struct {
    const char *name; /* for `--format` */

    /* Adds the parts of the network, but does not finish it, and sets `model->scope`. */
    bool (*read)(Model *model, const char *name, GBytes *bytes, GError **error);

    /* An expression of a query or hint. It may test locations, clocks and `deadlock`, and it is a
     * clock only if it is nothing but a clock's name. */
    bool (*read_term)(Model *model, const Source *text, Term *term, GError **error);

    GDestroyNotify free_scope;

    /* As `query_file_read`, for a format that has kinds of query file of its own; or NULL. */
    GPtrArray *(*read_formulas)(Model *model, const char *name, GBytes *bytes, uint32_t only,
                                GError **error);
} Reader;

struct Model {
    const Reader *reader;
    Network *network; /* its pool's arena also owns every Source */
    void *scope;      /* the reader's names */
    Setting *settings;
    uint32_t setting_count;
    GPtrArray *formulas; /* of const Source: those in the model's file, as written */
    GPtrArray *warnings; /* of char, owned: whole diagnostics */
};

extern const Reader uppaal_xml_reader, uppaal_xta_reader, tchecker_reader, dve_reader, pnml_reader,
    lola_reader;

/* Whether the setting is for the constant of this name. If so, it counts as used. */
bool setting_claim(Model *model, Setting *setting, const char *constant);
