/* Lowers syntax trees to expressions. The first error sticks: from then on every function returns
 * at once with a harmless value, so a caller need only ask `lowering_ok` when it is done. */
#pragma once

#include "models/reader.h"
#include "models/syntax/tree.h"

typedef enum {
    SYMBOL_VALUE, /* a constant, or a test of locations */
    SYMBOL_VARIABLE,
    SYMBOL_CLOCK,
} SymbolKind;

/* What a name stands for. */
typedef struct {
    SymbolKind kind;
    const char *name;
    const Expr *value;      /* of a SYMBOL_VALUE */
    Storage storage;        /* of a SYMBOL_VARIABLE */
    Interval range;         /* likewise */
    uint32_t first, length; /* its addresses, or its clocks */
    bool is_array;
} Symbol;

typedef struct Lowering Lowering;
struct Lowering {
    Network *network;

    /* Looks up a NODE_NAME, NODE_LABEL, NODE_AT or NODE_MEMBER, or sets the error and gives NULL.
     * `is_condition` says that the name stands alone, where a condition may. */
    const Symbol *(*resolve)(Lowering *lowering, const Node *name, bool is_condition);
    const void *scope; /* for `resolve` */

    bool allows_bare_arrays; /* an array without an index means its first element */
    GError **error;          /* never NULL */

    uint32_t depth;
    const Expr *small_numbers[256]; /* shared, for generated models repeat them endlessly */
};

static inline bool lowering_ok(const Lowering *lowering)
{
    return *lowering->error == NULL;
}

/* Goes one level deeper, unless there is an error or the limit is reached. The caller then leaves
 * the level with `depth--`. */
bool lowering_enter(Lowering *lowering, const Node *node);

/* A SYMBOL_VALUE, in the network's arena. */
const Symbol *symbol_of_value(Network *network, const char *name, const Expr *value);

/* The value of a variable, and an assignment to it that checks its range. */
const Expr *symbol_load(ExprPool *pool, const Symbol *variable, const Expr *address);
const Expr *symbol_store(ExprPool *pool, const Symbol *variable, const Expr *address,
                         const Expr *value, Position position);

/* A condition, which may test clocks and `deadlock`. */
const Expr *lower_condition(Lowering *lowering, const Node *node);

/* An integer, which depends on the data alone. */
const Expr *lower_number(Lowering *lowering, const Node *node);

/* An integer that is known before the model runs, and lies in `allowed`. */
int32_t lower_constant(Lowering *lowering, const Node *node, Interval allowed, const char *what);

/* What `Reader.read_term` gives. */
bool lower_term(Lowering *lowering, const Node *node, Term *term);

/* A variable or clock that can be assigned, with its address or number. NULL on an error. */
const Symbol *lower_place(Lowering *lowering, const Node *node, const Expr **address);

const Expr *lower_assignment(Lowering *lowering, const Node *node);

/* `expr_join` on an array of const Expr. */
const Expr *join_all(ExprPool *pool, ExprJoin *join, const GPtrArray *items, int32_t neutral);
