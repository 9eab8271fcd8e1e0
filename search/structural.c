#include "search/structural.h"

Reduction *structural_reduction(const Search *search, const Method *method, Keeps keeps)
{
    if (!(search->reductions & REDUCE_STRUCTURE) || method->hint || method->abstraction.pattern)
        return NULL;
    return reduction_new(search->network, search->goal, keeps, search->budget);
}

void structural_solve(const Search *search, const Reduction *reduction, Solving *solve,
                      const Method *method, Solution *solution)
{
    g_auto(Search) compiled = search_open(reduction->network, reduction->goal, search->budget);
    Search smaller = *search;
    smaller.network = compiled.network;
    smaller.layout = compiled.layout;
    smaller.rules = compiled.rules;
    smaller.goal = compiled.goal;
    Solution own = {.initial_estimate = NO_ESTIMATE};
    solve(&smaller, method, &own);

    g_autoptr(Path) path = own.finding.path;
    own.finding.path = path ? reduction_lift(reduction, path, search->budget) : NULL;
    finding_absorb(&solution->finding, own.finding);
    solution->finding.is_cut_off |= own.finding.is_cut_off;
    solution->initial_estimate = MAX(solution->initial_estimate, own.initial_estimate);
    solution->refusal = own.refusal;
    g_free(solution->method);
    solution->method = g_strconcat(own.method, ", reduced model", NULL);
    g_free(own.method);
}
