#include "search/structural.h"

Reduction *structural_reduction(const Search *search, const Method *method, Keeps keeps)
{
    if (!(search->reductions & REDUCE_STRUCTURE) || method->hint || method->abstraction.pattern)
        return NULL;
    return reduction_new(search->network, search->goal, keeps, search->budget);
}

Search structural_open(const Search *search, const Reduction *reduction)
{
    Search compiled = search_open(reduction->network, reduction->goal, search->budget);
    Search smaller = *search;
    smaller.network = compiled.network;
    smaller.layout = compiled.layout;
    smaller.rules = compiled.rules;
    smaller.goal = compiled.goal;
    return smaller;
}

void structural_absorb(const Reduction *reduction, Solution found, Budget *budget,
                       Solution *solution)
{
    g_autoptr(Path) path = found.finding.path;
    found.finding.path = path ? reduction_lift(reduction, path, budget) : NULL;
    finding_absorb(&solution->finding, found.finding);
    solution->finding.is_cut_off |= found.finding.is_cut_off;
    solution->initial_estimate = MAX(solution->initial_estimate, found.initial_estimate);
    solution->refusal = found.refusal;
    g_free(solution->method);
    solution->method = finding_is_decisive(&found.finding)
                           ? g_strconcat(found.method, ", reduced model", NULL)
                           : g_strdup(found.method);
    g_free(found.method);
}
