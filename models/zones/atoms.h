/* Visits the clock comparisons of a network and its goal: expressions of kind EXPR_CLOCK_BOUND. */
#pragma once

#include "models/network.h"

typedef void AtomVisitor(void *data, const Expr *atom);

void atoms_of_formula(const Expr *formula, AtomVisitor *visit, void *data);
void atoms_of_guard(const Guard *guard, AtomVisitor *visit, void *data);

/* Those of every guard and invariant. */
void atoms_of_network(const Network *network, AtomVisitor *visit, void *data);
