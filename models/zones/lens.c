#include "models/zones/lens.h"

#include "models/ranges/approximation.h"

enum {
    EFFORT = 1 << 12, /* for one expression */
};

struct Lens {
    Approximation *approximation;
    BoxMark focused;
};

Lens *lens_new(const Network *network)
{
    Lens *lens = g_new0(Lens, 1);
    lens->approximation =
        approximation_new(network->pool, network->cell_count, network->pool->temp_count);
    for (uint32_t c = 0; c < network->cell_count; c++)
        lens->approximation->box->slots[c].values = network->cells[c].range;
    return lens;
}

void lens_free(Lens *lens)
{
    approximation_free(lens->approximation);
    g_free(lens);
}

void lens_unfocus(Lens *lens)
{
    lens->focused = 0;
    box_undo(lens->approximation->box, 0);
}

void lens_focus(Lens *lens, uint32_t cell, int32_t value)
{
    lens_unfocus(lens);
    box_narrow(lens->approximation->box, cell, interval_point(value));
    lens->focused = box_mark(lens->approximation->box);
}

/* Leaves the effects in the box until the next run. */
static Interval run(Lens *lens, const Expr *expr)
{
    box_undo(lens->approximation->box, lens->focused);
    lens->approximation->effort = EFFORT;
    lens->approximation->may_fault = false;
    return approximate(lens->approximation, expr);
}

Interval lens_values(Lens *lens, const Expr *expr)
{
    return expr_is_constant(expr) ? expr->range : run(lens, expr);
}

bool lens_may_pass(Lens *lens, const Expr *condition)
{
    return interval_may_hold(run(lens, condition)) || lens->approximation->may_fault;
}

Interval lens_after(Lens *lens, const Edge *edge, uint32_t cell)
{
    if (interval_is_empty(run(lens, edge->update)))
        return INTERVAL_EMPTY;
    return lens->approximation->box->slots[cell].values;
}
