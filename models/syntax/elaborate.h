/* Elaborates syntax trees to expressions. The first error sticks: from then on every function
 * returns at once with a harmless value, so a caller need only ask `elaborator_ok` when it is done.
 */
#pragma once

#include "models/reader.h"
#include "models/syntax/phrase.h"

typedef enum {
    BINDING_VALUE, /* a constant, or a test of locations */
    BINDING_VARIABLE,
    BINDING_CLOCK,
} BindingKind;

/* What a name stands for. */
typedef struct {
    BindingKind kind;
    const char *name;
    const Expr *value;      /* of a BINDING_VALUE */
    Storage storage;        /* of a BINDING_VARIABLE */
    Interval range;         /* likewise */
    uint32_t first, length; /* its addresses, or its clocks */
    bool is_array;
    const Expr *whole; /* NULL, or the value of a variable of one integer, shared by its uses */
} Binding;

typedef struct Elaborator Elaborator;
struct Elaborator {
    Network *network;

    /* Looks up a PHRASE_NAME, PHRASE_LABEL, PHRASE_AT or PHRASE_MEMBER, or sets the error and gives
     * NULL. `is_condition` says that the name stands alone, where a condition may. */
    const Binding *(*resolve)(Elaborator *elaborator, const Phrase *name, bool is_condition);
    const void *scope; /* for `resolve` */

    bool allows_bare_arrays; /* an array without an index means its first element */
    bool refuses_wrapping;   /* constants must not wrap as they are folded */
    GError **error;          /* never NULL */

    uint32_t depth;
    const Expr *small_numbers[256]; /* shared, for generated models repeat them endlessly */
};

static inline bool elaborator_ok(const Elaborator *elaborator)
{
    return *elaborator->error == NULL;
}

/* Goes one level deeper, unless there is an error or the limit is reached. The caller then leaves
 * the level with `depth--`. */
bool elaborator_enter(Elaborator *elaborator, const Phrase *phrase);

/* A BINDING_VALUE, in the network's arena. */
const Binding *binding_of_value(Network *network, const char *name, const Expr *value);

/* The value of a variable, and an assignment to it that checks its range. */
const Expr *binding_load(ExprPool *pool, const Binding *variable, const Expr *address);
const Expr *binding_store(ExprPool *pool, const Binding *variable, const Expr *address,
                          const Expr *value, Position position);

/* A condition, which may test clocks and `deadlock`. */
const Expr *elaborate_condition(Elaborator *elaborator, const Phrase *phrase);

/* An integer, which depends on the data alone. */
const Expr *elaborate_number(Elaborator *elaborator, const Phrase *phrase);

/* An integer that is known before the model runs, and lies in `allowed`. */
int32_t elaborate_constant(Elaborator *elaborator, const Phrase *phrase, Interval allowed,
                           const char *what);

/* What `Reader.read_term` gives. */
bool elaborate_term(Elaborator *elaborator, const Phrase *phrase, Term *term);

/* A variable or clock that can be assigned, with its address or number. NULL on an error. */
const Binding *elaborate_place(Elaborator *elaborator, const Phrase *phrase, const Expr **address);

const Expr *elaborate_assignment(Elaborator *elaborator, const Phrase *phrase);

/* `expr_join` on an array of const Expr. */
const Expr *elaborate_join(ExprPool *pool, ExprJoin *join, const GPtrArray *items, int32_t neutral);
