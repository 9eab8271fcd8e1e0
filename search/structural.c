#include "search/structural.h"

enum {
    LIFTING_EFFORT = 300000000, /* some million steps, on top of as much work as the search took */
};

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

bool structural_absorb(const Reduction *reduction, Solution found, Budget *budget,
                       Solution *solution)
{
    g_autoptr(Path) path = found.finding.path;
    g_autofree char *method = found.method;
    g_autoptr(Budget) lifting = budget_fork(budget, LIFTING_EFFORT + budget->work, 0);
    found.finding.path = path ? reduction_lift(reduction, path, lifting) : NULL;
    bool is_decisive = finding_is_decisive(&found.finding);
    if (!is_decisive && (path || found.finding.has_overflowed) && !budget_spent(budget)) {
        solution->finding.explored += found.finding.explored;
        return false;
    }
    finding_absorb(&solution->finding, found.finding);
    solution->finding.is_cut_off |= found.finding.is_cut_off;
    solution->initial_estimate = MAX(solution->initial_estimate, found.initial_estimate);
    solution->refusal = found.refusal;
    g_free(solution->method);
    solution->method = g_strconcat(method, is_decisive ? ", reduced model" : NULL, NULL);
    return true;
}
