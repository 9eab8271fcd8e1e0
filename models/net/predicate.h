/* A predicate is a formula in the form that structural methods reason about: conjunctions and
 * disjunctions of linear atoms over the cells, with no negation. It lives in an arena. */
#pragma once

#include "base/integer.h"
#include "models/network.h"

typedef struct {
    uint32_t cell;
    int32_t factor;
} Summand;

/* The summands, in order of cell, each cell once and no factor 0, plus the constant. */
typedef struct {
    const Summand *summands;
    uint32_t count;
    int64_t constant;
} LinearSum;

typedef enum {
    PREDICATE_ALL,     /* of the operands; with none it is true */
    PREDICATE_ANY,     /* with none it is false */
    PREDICATE_AT_MOST, /* sum <= 0, with at least one summand */
    PREDICATE_DEADLOCK,
    PREDICATE_NO_DEADLOCK,
    PREDICATE_OTHER, /* `expr`, which is not linear */
} PredicateKind;

typedef struct Predicate Predicate;
struct Predicate {
    PredicateKind kind;
    uint32_t count; /* of operands: never 1, and none is constant or of this one's kind */
    union {
        const Predicate *const *operands;
        LinearSum sum;
        const Expr *expr;
    };
};

/* False if `expr` is not linear in the cells. Sums of tokens are exact, but in other networks
 * arithmetic that may wrap is not linear. */
bool linear_sum_read(Arena *arena, const Network *network, const Expr *expr, LinearSum *sum);

/* Sorts and merges any summands. False if a factor grows past 32 bits. */
bool linear_sum_make(Arena *arena, const Summand *summands, uint32_t count, int64_t constant,
                     LinearSum *sum);

LinearSum linear_sum_negated(Arena *arena, LinearSum sum);
Product linear_sum_value(LinearSum sum, const int32_t *cells);

const Predicate *predicate_read(Arena *arena, const Network *network, const Expr *formula);

/* NULL if an atom cannot be said in 32 bits, or on a net within MAX_TOKENS. */
const Expr *predicate_write(ExprPool *pool, const Network *network, const Predicate *predicate);

/* These fold what is constant, and `kind` is PREDICATE_ALL or PREDICATE_ANY. */
const Predicate *predicate_constant(bool value);
const Predicate *predicate_at_most(Arena *arena, LinearSum sum);
const Predicate *predicate_at_least(Arena *arena, LinearSum sum, int64_t least);
const Predicate *predicate_join(Arena *arena, PredicateKind kind, const Predicate *const *operands,
                                uint32_t count);

static inline bool predicate_is(const Predicate *predicate, bool value)
{
    return predicate->kind == (value ? PREDICATE_ALL : PREDICATE_ANY) && predicate->count == 0;
}
