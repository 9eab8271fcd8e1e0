/* Visits the clock comparisons of a network and its goal. */
#pragma once

#include "models/zones/bound.h"
#include "models/zones/lens.h"

/* left - right is within some bound from `least` to `most`, which are equally strict. */
typedef struct {
    const Expr *left, *right;
    Bound least, most;
} Atom;

typedef struct {
    void (*visit)(void *data, Atom atom);
    void *data;
    Lens *lens; /* atoms that cannot count under it are left out */
} AtomVisitor;

void atoms_of_formula(const Expr *formula, const AtomVisitor *visitor);
void atoms_of_guard(const Guard *guard, const AtomVisitor *visitor);

/* Those of every guard and invariant. */
void atoms_of_network(const Network *network, const AtomVisitor *visitor);
