/* Formulas of CTL, LTL and CTL* as one tree, whose atoms are conditions in the model's own syntax.
 * Nodes are immutable and live in the arena of their pool. */
#pragma once

#include "models/expr.h"

typedef enum {
    LOGIC_CTL,      /* each temporal operator stands right under a path quantifier */
    LOGIC_LTL,      /* the root is TEMPORAL_ALL, and there is no other quantifier */
    LOGIC_CTL_STAR, /* each temporal operator stands somewhere under one */
} Logic;

typedef enum {
    TEMPORAL_ATOM, /* as large as it can be: no connective has only atoms under it */
    TEMPORAL_NOT,
    TEMPORAL_AND,
    TEMPORAL_OR,
    TEMPORAL_IFF,
    TEMPORAL_ALL,
    TEMPORAL_EXISTS,
    TEMPORAL_NEXT,
    TEMPORAL_FINALLY,
    TEMPORAL_GLOBALLY,
    TEMPORAL_UNTIL,
    TEMPORAL_RELEASE,
} TemporalKind;

typedef struct Temporal Temporal;
struct Temporal {
    TemporalKind kind;
    const Expr *atom;             /* satisfies `expr_is_formula`, and gives 0 or 1 */
    const Temporal *left, *right; /* an operator with one operand has only `left` */
};

/* Reads the atom at `position`, or gives NULL. */
typedef const Expr *AtomReader(void *data, Position position, GError **error);

/* The text holds no comments. Fails unless the formula belongs to `logic`. */
const Temporal *temporal_read(ExprPool *pool, Position text, Logic logic, AtomReader *read_atom,
                              void *data, GError **error);

/* If the formula says only that some reachable state has a property (`is_possibility`) or that
 * none has, that property. Otherwise NULL. */
const Expr *temporal_goal(ExprPool *pool, const Temporal *formula, bool *is_possibility);
