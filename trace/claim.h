/* One atom of a condition, put back into the model's names, with the values that it reads.
 * Constants are folded and functions inlined by now, so the words may differ from the author's. */
#pragma once

#include "models/evaluate.h"
#include "models/network.h"

typedef struct {
    GString *text;     /* such as "x >= 3" or "not Gate.Closed" */
    GPtrArray *values; /* of char, such as "x = 7/2" or "Gate is in Closing" */
    bool holds;        /* the atom, whichever way the text puts it */
    bool is_evident;   /* the true form of the text tells the values too */
    bool is_opaque;    /* the text has a stand-in such as "f(...)" for what it cannot show */
} Claim;

/* Evaluates `atom` once, which must not fault. The text is the atom or its negation: the one that
 * is true or, if `is_wish`, the one that is false. */
Claim *claim_new(const Network *network, Valuation *valuation, const Expr *atom, bool is_wish);

/* The same for a `test` that is the guard of a net's transition, or its negation. */
Claim *claim_of_transition(const Net *net, Valuation *valuation, const Expr *test,
                           uint32_t transition, bool is_wish);

void claim_free(Claim *claim);
