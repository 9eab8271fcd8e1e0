/* Sets that must hold every edge that may fault prune next to nothing. So where it can, the search
 * first follows the goal alone, which is right if there is no fault, and then looks for a fault
 * among the terminal components, whose sets only have to ignore no step for ever. */
#include "search/stubborn/reduced.h"

#include "search/blind/traversal.h"
#include "search/stubborn/components.h"

static Advice go_on(void *data G_GNUC_UNUSED, const Terminal *terminal G_GNUC_UNUSED)
{
    return ADVICE_UNWANTED;
}

Finding search_reduced(const Search *search)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    if (!dependence)
        return (Finding){0};
    bool defers_faults = dependence->faulting.count > 0 && dependence_allows_keys(dependence) &&
                         !(search->goal->flags & EXPR_MAY_FAULT);
    Finding finding = traverse_by(search, (Itinerary){.dependence = dependence,
                                                      .ignores_faults = defers_faults,
                                                      .needs_reduction = true});
    if (defers_faults && finding.is_complete) {
        TerminalVisitor visitor = {
            .judge = go_on, .dependence = dependence, .needs_reduction = true};
        finding.is_complete = false;
        finding_absorb(&finding, search_terminal_components(search, &visitor));
    }
    return finding;
}
