#include "search/shortest/refinement.h"

#include "search/guided.h"
#include "search/shortest/follow.h"
#include "search/shortest/partners.h"
#include "search/shortest/slice.h"
#include "search/timed/timed.h"

enum {
    MAX_SLICES = 48,           /* a ring of processes would take one for each */
    PRICE_OF_RELAXING = 200,   /* for each edge */
    PRICE_OF_COMPILING = 1500, /* likewise */
};

typedef struct {
    const Search *search;
    Method method;
    Relaxation *untimed;
    bool has_zones; /* the real network can be searched */
    Finding finding;
} Series;

static bool is_over(const Series *series)
{
    uint32_t known_length = series->method.length_bound;
    return finding_is_decisive(&series->finding) || budget_spent(series->search->budget) ||
           (known_length > 0 && series->finding.lower_bound >= known_length);
}

static Finding finding_of(Solution solution)
{
    g_free(solution.method);
    return solution.finding;
}

static Finding run_astar(Guide *guide, const Search *search)
{
    Solution solution = {0};
    guide_search(guide, search, ORDER_ASTAR, &solution);
    return finding_of(solution);
}

static Finding run_new_astar(const Series *series, const Search *search)
{
    g_autoptr(Guide) guide = guide_new(&series->method);
    return run_astar(guide, search);
}

static bool pay_for_compiling(const Series *series, const Relaxation *relaxation)
{
    return budget_count(series->search->budget,
                        (uint64_t)PRICE_OF_COMPILING * relaxation->network->edge_count, 0);
}

/* Takes over what also holds for the real network, and returns the relaxed path. */
static Path *learn(Series *series, Finding finding, bool keeps_faults)
{
    Path *path = g_steal_pointer(&finding.path);
    finding.is_complete &= keeps_faults;
    finding_absorb(&series->finding, finding);
    return path;
}

static void try_for_real(Series *series, const Path *untimed_path)
{
    g_autoptr(Path) outline = relaxation_original_path(series->untimed, untimed_path);
    if (series->has_zones)
        finding_absorb(&series->finding, search_following(series->search, outline));
}

/* False if a further slice would not help. */
static bool search_slice(Series *series, const Wiring *wiring, bool *is_kept)
{
    const Search *real = series->search;
    g_autoptr(Relaxation) slice = slice_new(wiring, series->untimed->goal, is_kept, real->budget);
    if (!slice || !pay_for_compiling(series, slice))
        return false;
    g_auto(Search) search = search_open(slice->network, slice->goal, real->budget);
    g_autoptr(Path) path = learn(series, run_new_astar(series, &search), !real->network->may_fault);
    if (!path)
        return false;
    if (keep_partners(wiring, slice->network, path, is_kept))
        return true;
    g_autoptr(Path) untimed_path = relaxation_original_path(slice, path);
    try_for_real(series, untimed_path);
    return false;
}

static void search_slices(Series *series)
{
    g_autoptr(Wiring) wiring = wiring_new(series->untimed->network, series->search->budget);
    g_autofree bool *is_kept = g_new0(bool, series->search->network->process_count);
    for (uint32_t i = 0; wiring && i < MAX_SLICES && !is_over(series); i++)
        if (!search_slice(series, wiring, is_kept))
            return;
}

/* The real network comes last, and inherits the databases of the untimed one. */
static void search_untimed(Series *series)
{
    Search search = *series->search;
    search.network = series->untimed->network;
    search.goal = series->untimed->goal;
    Rules *rules = rules_new(search.network, search.layout);
    search.rules = rules;
    Guide *guide = guide_new(&series->method);
    g_autoptr(Path) path = learn(series, run_astar(guide, &search), true);
    if (path)
        try_for_real(series, path);
    if (path && series->has_zones && !is_over(series)) {
        Solution solution = {0};
        guide_search_original(guide, series->search, &solution);
        finding_absorb(&series->finding, finding_of(solution));
    }
    guide_free(guide);
    rules_free(rules);
}

Finding search_by_refinement(const Search *search, const Path *known)
{
    const Network *network = search->network;
    if (!budget_count(search->budget, (uint64_t)PRICE_OF_RELAXING * network->edge_count, 0))
        return (Finding){0};
    g_autoptr(Relaxation) untimed =
        network->net ? NULL : relaxation_new(network, search->goal, NULL);
    Method method = {.search = SEARCH_ASTAR,
                     .reductions = search->reductions & REDUCE_STUBBORN,
                     .length_bound = known ? path_length(known) : 0};
    Series series = {search, method, untimed, .has_zones = !timed_refusal(network, search->goal)};
    if (untimed) /* a net has neither clocks nor processes to drop */
        search_slices(&series);
    if (is_over(&series))
        return series.finding;
    if (!network_is_timed(network))
        finding_absorb(&series.finding, run_new_astar(&series, search));
    else if (pay_for_compiling(&series, untimed))
        search_untimed(&series);
    return series.finding;
}
