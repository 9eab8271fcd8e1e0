/* Sets that must hold every edge that may fault prune next to nothing. So where it can, a search
 * first follows the goal alone, and then looks for a fault among the terminal components, whose
 * sets only have to ignore no step for ever. */
#include "search/stubborn/reduced.h"

#include "search/stubborn/components.h"
#include "search/widening.h"

static Advice go_on(void *data G_GNUC_UNUSED, const Terminal *terminal G_GNUC_UNUSED)
{
    return ADVICE_UNWANTED;
}

static bool may_defer_faults(const Search *search, const Dependence *dependence)
{
    return dependence && dependence->faulting.count > 0 && dependence_allows_keys(dependence) &&
           !(search->goal->flags & EXPR_MAY_FAULT) && search->depth_limit == 0;
}

static Census run(const Search *search, Itinerary itinerary)
{
    itinerary.ignores_faults = may_defer_faults(search, itinerary.dependence);
    Census census = traverse(search, itinerary);
    if (itinerary.ignores_faults && census.finding.is_complete) {
        TerminalVisitor visitor = {.judge = go_on,
                                   .dependence = itinerary.dependence,
                                   .needs_reduction = itinerary.needs_reduction};
        census.finding.is_complete = false;
        finding_absorb(&census.finding, search_terminal_components(search, &visitor));
    }
    return census;
}

Finding search_reduced(const Search *search)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    if (!dependence)
        return (Finding){0};
    return run(search, (Itinerary){.dependence = dependence, .needs_reduction = true}).finding;
}

Finding search_reduced_in_order(const Search *search, TraversalOrder order)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    return run(search, (Itinerary){order, .dependence = dependence}).finding;
}

Census census_reduced(const Search *search)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    g_autoptr(Dependence) dependence = dependence_for(search, expr_deadlock(pool));
    g_auto(Widening) widening = widening_make(search);
    widening.search.goal = expr_constant(pool, 0);
    Census census;
    do
        census =
            run(&widening.search, (Itinerary){TRAVERSE_BREADTH_FIRST, .dependence = dependence});
    while (widening_retry(&widening, &census.finding));
    return census;
}
