/* Paints the arithmetic of an index as a table from its inputs to what it picks. So `a[id - 1]`
 * ties each value of `id` to a cell, and says nothing of the order of either. */
#pragma once

#include "search/symmetry/painter.h"

/* `brush` paints each number that `expr` can give, as one of `sort`. */
Vertex paint_look_up(Painter *painter, const Expr *expr, Brush *brush, Sort sort);
