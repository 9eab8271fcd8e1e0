/* Bounds the values of expressions over all reachable states, or over those where one cell has a
 * known value. It uses the narrowed ranges of cells, so it is sharper than `Expr.range`. */
#pragma once

#include "models/network.h"

typedef struct Lens Lens;

Lens *lens_new(const Network *network);
void lens_free(Lens *lens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lens, lens_free)

/* Each focus replaces the one before. */
void lens_focus(Lens *lens, uint32_t cell, int32_t value);
void lens_unfocus(Lens *lens);

/* Empty if `expr` always faults. */
Interval lens_values(Lens *lens, const Expr *expr);

/* Whether `condition` may hold or fault. */
bool lens_may_pass(Lens *lens, const Expr *condition);

/* What `cell` may hold after the edge's update. Empty if that always faults. */
Interval lens_after(Lens *lens, const Edge *edge, uint32_t cell);
