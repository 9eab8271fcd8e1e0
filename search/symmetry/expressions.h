/* Paints expressions, so that two with isomorphic pictures do the same up to that renaming.
 * Operands whose order cannot matter get no order. */
#pragma once

#include "search/symmetry/painter.h"

Figure paint_expression(Painter *painter, const Expr *expr);

/* For an expression whose value counts as a number or a truth. */
Vertex paint_number(Painter *painter, const Expr *expr);

/* For one whose value is dropped. */
Vertex paint_statement(Painter *painter, const Expr *expr);

Vertex paint_guard(Painter *painter, const Guard *guard);
