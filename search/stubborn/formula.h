/* A formula, taken apart for one thread: which edges can change its atoms, and its up-sets, which
 * are edges of which one must fire before it can hold. */
#pragma once

#include "search/stubborn/closure.h"

typedef struct Formula Formula;

Formula *formula_new(const Dependence *dependence, const Expr *expr, Arena *arena);

/* Chooses an up-set that seems cheap in the state of `probe`, and avoids the atoms
 * of those already added in this state. False if the formula may hold already. Sets `needs_key` if
 * the up-set is one only together with a key. */
bool formula_choose_up_set(Formula *formula, Probe *probe, bool *needs_key);

/* Adds the last one chosen, and says whether it has an atom that no earlier one had. */
bool formula_add_up_set(Formula *formula, Closure *closure, const Probe *probe);

/* By edge, whether it may change the truth of an atom of `expr`, in a network without clocks. With
 * `is_harm`, only whether it may make one false. */
bool *formula_visible_edges(const Dependence *dependence, const Expr *expr, bool is_harm,
                            Arena *arena);
