/* Puts the things that expressions refer to into a picture: cells, temps, clocks, channels, values.
 *
 * Integers that flow into each other, or are compared for equality, are of one sort. A sort that
 * is used in any other way than that, or as an index, is SORT_NUMBER. The values of the other sorts
 * are mere names, and get vertices that an automorphism may exchange.
 *
 * So everything is painted twice, in the same order. The first pass has no picture, and only unites
 * sorts. */
#pragma once

#include "models/zones/lens.h"
#include "search/symmetry/order.h"
#include "search/symmetry/picture.h"

typedef uint32_t Sort;

enum {
    SORT_NUMBER = 0,
};

typedef struct {
    Vertex vertex;
    Sort sort;
} Figure;

typedef struct {
    const Network *network;
    Meter *meter;
    Picture *picture; /* NULL in the first pass */
    Lens *lens;
    Scheduler *scheduler;
    bool *is_pinned; /* by process: it can be exchanged with no other */
    bool has_given_up;

    GArray *leaders;  /* of Sort, as in `base/disjoint.h` */
    Sort *temp_sorts; /* by temp: its sort in the last scope that used it */
    Sort first_local, scope_start, next_sort;
    GArray *origins;    /* of the first pass: each value that something gives, with its sort */
    GArray *blocks;     /* of uint32_t: the labels around the expression at hand */
    GHashTable *tables; /* the vertices of look-up tables, by a GBytes of all that they depend on */
} Painter;

Painter *painter_new(const Network *network, Meter *meter);
void painter_free(Painter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)

void painter_start_pass(Painter *painter, Picture *picture);

/* False once the picture is incomplete, for the budget is spent or it is too large. */
bool painter_goes_on(Painter *painter);

/* From here on temps hold other values, except those that a `prepare` passes on. */
void painter_open_scope(Painter *painter);

Sort painter_new_sort(Painter *painter);
Sort painter_unite(Painter *painter, Sort left, Sort right);

/* The one sort that stands for all that have been united with this one. */
Sort painter_leader(Painter *painter, Sort sort);

/* Holds every value that `expr` gives in a run. */
Interval painter_bound(Painter *painter, const Expr *expr);

/* The sort of what is stored at an address. */
Sort painter_sort_at(Painter *painter, Storage storage, uint32_t address);

bool painter_has_used_temp(const Painter *painter, uint32_t temp);

/* In the second pass, false only if nothing of this sort can ever have this value. The first pass
 * must have painted all that can. */
bool painter_knows_value(Painter *painter, Sort sort, int32_t value);

/* Each gives the vertex of one thing. */
typedef Vertex Brush(Painter *painter, Sort sort, int32_t number);
Brush paint_value, paint_cell, paint_temp, paint_clock, paint_channel;
