#include "search/blind/hazard.h"

#include "models/wrapping.h"

void hazard_add(Hazard *hazard, const Network *network, const Expr *expr)
{
    const Layout *layout = hazard->layout;
    if (!network->net)
        return;
    g_autofree int32_t *none = g_new0(int32_t, layout->cell_count);
    hazard->cells = g_renew(int32_t, hazard->cells, layout->cell_count);
    for (uint32_t c = 0; c < layout->cell_count; c++)
        hazard->cells[c] = (int32_t)layout->fields[c].mask;
    if (expr_may_wrap(expr, none, hazard->cells))
        hazard->risky = g_slist_prepend(hazard->risky, (void *)expr);
}

void hazard_clear(Hazard *hazard)
{
    g_slist_free(hazard->risky);
    g_free(hazard->cells);
}

bool hazard_examine(Hazard *hazard, const Word *state)
{
    layout_unpack(hazard->layout, state, hazard->cells);
    for (const GSList *link = hazard->risky; link; link = link->next)
        if (expr_may_wrap(link->data, hazard->cells, hazard->cells))
            return true;
    return false;
}
