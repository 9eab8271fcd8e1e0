/* What each edge does to the cells, and what it needs of them, by direction. An enabled edge can
 * move to the front of a run if it causes no trend that an edge of the run fears, and no edge of
 * the run causes one on which it depends. So shifts of one counter commute, and so do its tests. */
#pragma once

#include "base/budget.h"
#include "base/lists.h"
#include "search/stubborn/trend.h"

/* A condition that holds if a cell has come as far as `level` in the direction of `cure`. */
typedef struct {
    Trend cure;
    int32_t level;
} Threshold;

/* Any other part of a guard or goal that can be evaluated by itself. */
typedef struct {
    const Expr *expr;
    List cures; /* the trends of which one must occur to make it true */
} Premise;

/* The guard is false if one of these is. */
typedef struct {
    const Threshold *thresholds;
    const Premise *premises;
    uint32_t threshold_count, premise_count;
} Requirements;

typedef struct {
    uint32_t edge;
    int64_t amount;
} Shift;

typedef struct {
    /* By edge. Only `causes` has the edge's own location. */
    const Requirements *requirements;
    const List *causes;

    /* The trends that may change what it does. Those include the cells that it overwrites, and all
     * that its guard reads unless the requirements decide the guard. */
    const List *depends;
    const List *fears; /* those, and the trends that may disable it */

    const List *causers, *fearers; /* by trend */

    const Shift *shifts;
    const List *cell_shifts; /* by cell: indices of `shifts` */
    const bool *is_counter;  /* by cell: only shifts change it */
} Footprints;

/* They are incomplete if the budget is spent. */
Footprints footprints_of(const Network *network, Arena *arena, Budget *budget);

/* `expr` has no clock bound or `deadlock`. */
Premise premise_of(const Network *network, const Expr *expr, Arena *arena);
