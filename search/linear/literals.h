/* Literals, and the trail of those that are assumed or implied. A literal says that an integer
 * variable of the simplex is at least some number, or that a gate holds, or the opposite. The
 * bounds in the simplex are always those of the trail. */
#pragma once

#include "search/linear/simplex.h"

/* Twice the number of its proposition, plus 1 if it is negated. */
typedef uint32_t Literal;

enum {
    LITERAL_TRUE,
    LITERAL_FALSE,
};

#define LITERAL_NONE UINT32_MAX

static inline Literal literal_not(Literal literal)
{
    return literal ^ 1;
}

/* A disjunction, or the operands of a gate. */
typedef struct {
    uint32_t count;
    Literal literals[];
} LiteralList;

typedef enum {
    PROPOSITION_AT_LEAST,
    PROPOSITION_ALL,
    PROPOSITION_ANY,
} PropositionKind;

typedef struct {
    PropositionKind kind;
    uint32_t variable, sibling; /* the next proposition on the same variable, or 0 */
    union {
        int64_t threshold;
        const LiteralList *operands;
    };
    int8_t truth;  /* 1, -1, or 0 while it is open */
    uint8_t marks; /* scratch; 0 between uses */
    uint32_t level;

    /* What implied it: a clause, or if that is NULL, `cause`. Neither counts for a decision. */
    const LiteralList *reason;
    Literal cause;

    /* What it replaced, if it has tightened a bound. */
    int64_t old_bound;
    Literal old_source;

    double activity;
    GPtrArray *watchers[2]; /* by literal: NULL, or clauses to visit when it becomes false */
} Proposition;

typedef struct {
    uint32_t first;     /* proposition on it, or 0 */
    Literal sources[2]; /* of its lower and upper bound; LITERAL_TRUE if that is given */
} BoundedVariable;

typedef struct {
    Simplex *simplex;
    GArray *propositions; /* of Proposition */
    GArray *variables;    /* of BoundedVariable; it may be shorter than those of the simplex */
    GArray *trail;        /* of Literal */
    GArray *decisions;    /* of uint32_t: where each level above 0 starts on the trail */
    uint32_t applied;     /* this much of the trail has been applied to the simplex */
    uint64_t work;
} Literals;

void literals_init(Literals *literals, Simplex *simplex);

/* Gives the simplex the bounds back that it had. */
void literals_clear(Literals *literals);

static inline Proposition *literals_proposition(const Literals *literals, Literal literal)
{
    return &g_array_index(literals->propositions, Proposition, literal / 2);
}

/* 1, -1, or 0 while it is open. */
static inline int literals_truth(const Literals *literals, Literal literal)
{
    int truth = literals_proposition(literals, literal)->truth;
    return literal & 1 ? -truth : truth;
}

/* `multiple >= least`, rounded as integers allow. A threshold that is too large for the simplex
 * makes it LITERAL_TRUE, so it must not be negated unless `least` is small. */
Literal literals_at_least(Literals *literals, Multiple multiple, int64_t least);

Literal literals_gate(Literals *literals, PropositionKind kind, const LiteralList *operands);

/* Puts an open literal on the trail, at the present level. */
void literals_imply(Literals *literals, Literal literal, const LiteralList *reason);
void literals_decide(Literals *literals, Literal literal);

/* Applies the next literal of the trail, and implies the weaker bounds on its variable. Gives a
 * literal on the trail that contradicts it, which may be LITERAL_TRUE, or else LITERAL_NONE. */
Literal literals_apply_next(Literals *literals);

void literals_backtrack(Literals *literals, uint32_t level);

/* The literal on the trail, or LITERAL_TRUE, that gives a variable its upper or lower bound. */
Literal literals_source(const Literals *literals, uint32_t variable, bool is_upper);

/* How far the solution of the simplex is from making it true; 0 if it does. */
double literals_distance(Literals *literals, Literal literal);
