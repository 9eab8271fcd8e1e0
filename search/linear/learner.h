/* Unit propagation by watched literals, and learning from conflicts, as in a SAT solver. */
#pragma once

#include "search/linear/literals.h"

typedef struct {
    Literals *literals;
    GPtrArray *learned; /* of LiteralList, which it owns */
    GArray *conflict;   /* of Literal: all false, and one must hold */
    GArray *lesson;     /* of Literal */
    uint64_t conflicts, next_restart, restarts;
    double bump; /* what a conflict adds to the activity of its literals */
} Learner;

void learner_init(Learner *learner, Literals *literals);
void learner_clear(Learner *learner);

/* Lets a clause, which the caller owns, propagate from now on. What it implies already is missed.
 */
void learner_attach(Learner *learner, LiteralList *clause);

/* Applies the trail and all that it implies, or gives false with a conflict. */
bool learner_propagate(Learner *learner);

/* These set the conflict: to the literals, and then give false; or to the simplex's proof. */
bool learner_fail(Learner *learner, const Literal *literals, uint32_t count);
void learner_explain_simplex(Learner *learner);

/* Learns a clause from the conflict and jumps back. False if it depends on no decision. */
bool learner_learn(Learner *learner);
