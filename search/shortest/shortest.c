#include "search/shortest/shortest.h"

#include "heuristics/heuristic.h"
#include "search/blind/blind.h"
#include "search/portfolio/rota.h"
#include "search/shortest/refinement.h"
#include "search/timed/timed.h"
#include "search/widening.h"

typedef struct {
    Finding (*search)(const Search *search, const Path *known);
    uint32_t weight;
    bool is_exhaustive; /* needs zones, takes spare cores, and gives way if memory is short */
} Means;

typedef struct {
    const Means *means;
    Search search;
    const Path *known;
    Task *task;
    Finding finding;
} Prover;

static Finding search_by_layers(const Search *search, G_GNUC_UNUSED const Path *known)
{
    return search_breadth_first(search);
}

/* Where very many processes each have a little to do, merging only blurs this sum. */
static Finding add_own_distances(const Search *search, G_GNUC_UNUSED const Path *known)
{
    HeuristicRequest request = {search->network, search->layout, search->goal, search->budget};
    g_autoptr(Heuristic) fsm = fsm_heuristic_new(&request);
    return (Finding){.lower_bound = fsm && fsm->lower_bound != UNREACHABLE ? fsm->lower_bound : 0};
}

static const Means all_means[] = {
    {add_own_distances, 2, false},
    {search_by_layers, 1, true},
    {search_by_refinement, 2, false},
};

static void prove(void *data, Budget *budget)
{
    Prover *prover = data;
    prover->search.budget = budget;
    g_auto(Widening) widening = widening_make(&prover->search);
    do
        prover->finding = prover->means->search(&widening.search, prover->known);
    while (widening_retry(&widening, &prover->finding));
}

static bool is_settled(const Finding *finding, const Path *known)
{
    const Path *path = finding->path ? finding->path : known;
    return finding->is_complete ||
           (path && (path->end != PATH_TO_GOAL || finding->lower_bound >= path_length(path)));
}

static void enter(Prover *prover, Rota *rota)
{
    Search *search = &prover->search;
    bool is_exhaustive = prover->means->is_exhaustive;
    if (is_exhaustive && timed_refusal(search->network, search->goal))
        return;
    search->threads = is_exhaustive ? MAX(search->threads - 1, 1) : 1;
    search->forecast = NULL;
    TaskPlan plan = {prove, prover, prover->means->weight, .width = search->threads,
                     .memory = is_exhaustive ? search->budget->memory_limit / 2 : 0};
    prover->task = rota_add(rota, plan);
}

static void retire(Prover *prover, Finding *total)
{
    if (!prover->task)
        return;
    rota_dismiss(g_steal_pointer(&prover->task));
    finding_absorb(total, prover->finding);
}

void search_shortest(const Search *search, Finding *finding)
{
    if (is_settled(finding, NULL))
        return;
    g_autoptr(Rota) rota = rota_new(search->budget, search->threads);
    Prover provers[G_N_ELEMENTS(all_means)];
    for (size_t i = 0; i < G_N_ELEMENTS(provers); i++) {
        provers[i] = (Prover){&all_means[i], *search, .known = finding->path};
        enter(&provers[i], rota);
    }
    Finding news = {.lower_bound = finding->lower_bound};
    for (Prover *ended;
         !is_settled(&news, finding->path) && (ended = rota_run(rota, UNLIMITED_WORK));)
        retire(ended, &news);
    for (size_t i = 0; i < G_N_ELEMENTS(provers); i++)
        retire(&provers[i], &news);
    if (!is_settled(&news, finding->path) && !timed_refusal(search->network, search->goal))
        budget_stop(search->budget, STOP_MEMORY); /* unless it has stopped for another reason */
    if (news.path && news.path->end != PATH_TO_GOAL)
        g_clear_pointer(&finding->path, path_free);
    finding_absorb(finding, news);
}
