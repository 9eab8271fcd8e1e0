/* Up-sets prune next to nothing if the goal concerns every process, or if they must hold every edge
 * that may fault. Depth first, patience avoids both. In other orders a search first follows the
 * goal alone, and then looks for a fault among the terminal components. */
#include "search/stubborn/reduced.h"

#include "search/stubborn/components.h"
#include "search/widening.h"

static bool may_postpone(const Search *search, const Dependence *dependence)
{
    return dependence && dependence_allows_keys(dependence) &&
           !(search->goal->flags & EXPR_MAY_FAULT) && search->depth_limit == 0;
}

static Census traverse_in_two_passes(const Search *search, Itinerary itinerary)
{
    const Dependence *dependence = itinerary.dependence;
    itinerary.ignores_faults = may_postpone(search, dependence) && dependence->faulting.count > 0;
    Census census = traverse(search, itinerary);
    if (itinerary.ignores_faults && census.finding.is_complete) {
        census.finding.is_complete = false;
        finding_absorb(&census.finding, search_terminal_components(
                                            search, &(TerminalVisitor){.dependence = dependence}));
    }
    return census;
}

/* For a mere deadlock, the up-set is a key already. */
static Finding run(const Search *search, Itinerary itinerary)
{
    const Dependence *dependence = itinerary.dependence;
    bool is_patient = itinerary.order == TRAVERSE_DEPTH_FIRST && may_postpone(search, dependence) &&
                      (search->goal->kind != EXPR_DEADLOCK || dependence->faulting.count > 0);
    return is_patient ? search_patiently(search, dependence, itinerary.needs_reduction)
                      : traverse_in_two_passes(search, itinerary).finding;
}

Finding search_reduced(const Search *search)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    if (!dependence)
        return (Finding){0};
    return run(search, (Itinerary){.dependence = dependence, .needs_reduction = true});
}

Finding search_reduced_in_order(const Search *search, TraversalOrder order)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    return run(search, (Itinerary){order, .dependence = dependence});
}

Census census_reduced(const Search *search)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    g_autoptr(Dependence) dependence = dependence_for(search, expr_deadlock(pool));
    g_auto(Widening) widening = widening_make(search);
    widening.search.goal = expr_constant(pool, 0);
    g_auto(Lookout) lookout = lookout_for_pumps(search->network);
    Itinerary itinerary = {TRAVERSE_BREADTH_FIRST, .dependence = dependence, .lookout = &lookout};
    Census census;
    do {
        census = traverse_in_two_passes(&widening.search, itinerary);
        lookout_look_back(&lookout, &census.finding);
    } while (widening_retry(&widening, &census.finding));
    lookout_report_pump(&lookout, &census);
    return census;
}
