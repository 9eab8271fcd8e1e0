/* An update cannot test clocks, so an edge whose `if` does becomes one edge for each case: an
 * outcome for every such comparison, which the guard then demands. That is exact as long as the
 * comparison means the same in the old state, and any other is refused. */
#pragma once

#include "models/expr.h"

typedef struct {
    uint32_t outcomes;   /* a bit for each comparison, in the order of the text */
    uint32_t count;      /* of the comparisons so far */
    const Expr *assumed; /* that they have those outcomes */
    bool follows_others; /* another process may run its statements first, or stay out */

    /* What the statements so far may have changed. */
    bool has_set_cells;
    Interval set_clocks;
} Cases;

Cases cases_start(ExprPool *pool, uint32_t outcomes, bool follows_others);

void cases_note_assignment(Cases *cases, const Expr *assignment);

/* `condition` with this case's outcome in place of each clock comparison. */
const Expr *cases_decide(Cases *cases, ExprPool *pool, const Expr *condition, Position position,
                         GError **error);
