#include "search/symmetry/symmetry.h"

#include "base/disjoint.h"
#include "search/symmetry/inside.h"

enum {
    MAX_PAINTING = 2000000000, /* work; the limit on arcs does not bound it, for most are shared */
};

Symmetry *symmetry_find(const Search *search)
{
    g_autoptr(Budget) effort = budget_fork(search->budget, MAX_PAINTING, 0);
    Meter painting = {.budget = effort};
    g_autoptr(Portrait) portrait = portrait_new(search->network, search->goal, &painting);
    if (!portrait)
        return NULL;
    Meter meter = {.budget = search->budget, .work = painting.work};
    g_autoptr(GArray) generators = picture_automorphisms(portrait->picture, &meter);
    if (generators->len == 0)
        return NULL;
    Action *action = action_new(portrait, generators, search->network, &meter);
    if (!action)
        return NULL;
    Symmetry *symmetry = g_new(Symmetry, 1);
    *symmetry =
        (Symmetry){search->network, search->goal, action, chain_make(generators, action, &meter)};
    if (symmetry->chain.rungs->len == 0 || budget_spent(search->budget))
        g_clear_pointer(&symmetry, symmetry_free);
    return symmetry;
}

void symmetry_free(Symmetry *symmetry)
{
    action_free(symmetry->action);
    chain_release(&symmetry->chain);
    g_free(symmetry);
}

bool symmetry_applies(const Symmetry *symmetry, const Network *network, const Expr *goal)
{
    return symmetry && symmetry->network == network &&
           (!goal || goal == symmetry->goal || goal->operand_count == 0);
}

void symmetry_spread_maxima(const Symmetry *symmetry, int32_t *numbers)
{
    const Action *action = symmetry->action;
    g_autofree uint32_t *leaders = disjoint_new(action_point_count(action));
    for (uint32_t g = 0; g < action->generator_count; g++)
        permutation_join_orbits(action->on_points[g], leaders);
    for (uint32_t i = 0; i < action->cell_count; i++) {
        int32_t *greatest = &numbers[action->cells[disjoint_find(leaders, i)]];
        *greatest = MAX(*greatest, numbers[action->cells[i]]);
    }
    for (uint32_t i = 0; i < action->cell_count; i++)
        numbers[action->cells[i]] = numbers[action->cells[disjoint_find(leaders, i)]];
}

double symmetry_order(const Symmetry *symmetry)
{
    return symmetry->chain.order;
}
