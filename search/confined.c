#include "search/confined.h"

#include "search/best_first.h"

enum {
    FIRST_BOUND = 100,
    WORK_A_STATE = 200000, /* of the bound: what one search may take */
    ASTAR_SHARES = 8,      /* A* first gets one in so many of that */
    GROWTH = 4,
    MAX_ENLARGEMENTS = 2,
    MAX_WIDENINGS = 12,
};

static Finding search_for_a_while(const Search *search, Order order, const Heuristic *heuristic,
                                  uint64_t work)
{
    g_autoptr(Budget) budget = budget_fork(search->budget, work, 0);
    Search confined = *search;
    confined.budget = budget;
    confined.threads = 1;
    Progress unseen = {0}; /* its lower bounds hold only within the confines */
    budget->progress = &unseen;
    Finding finding = search_best_first(&confined, &(Guidance){order, .heuristic = heuristic});
    budget_count(search->budget, 0, unseen.explored);
    return finding;
}

/* It is complete if no run within the confines reaches the goal. */
static Finding attempt(const Search *search, const Groundwork *groundwork,
                       const AbstractionOptions *options)
{
    HeuristicRequest request = {search->network, search->layout, search->goal, search->budget};
    g_autoptr(Heuristic) heuristic = abstraction_heuristic_on(groundwork, &request, options);
    if (!heuristic || heuristic->lower_bound == UNREACHABLE)
        return (Finding){.is_complete = heuristic != NULL};
    /* Within the confines the estimate is often exact, and then A* runs straight to the goal. */
    uint64_t work = (uint64_t)WORK_A_STATE * options->bound;
    Finding finding =
        search_for_a_while(search, ORDER_ASTAR, heuristic->admissible, work / ASTAR_SHARES);
    if (!finding_is_decisive(&finding))
        finding_absorb(&finding, search_for_a_while(search, ORDER_GREEDY, heuristic, work));
    return finding;
}

Finding search_confined(const Search *search, const Groundwork *groundwork)
{
    g_autoptr(Core) core = groundwork_core(groundwork, search->budget);
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    g_autofree bool *frozen = core ? core_bystanders(core, 0, random) : NULL;
    AbstractionOptions options = {.bound = FIRST_BOUND, .omits_shares = true};
    Finding total = {0};
    for (uint32_t enlargements = 0, widenings = 0;
         frozen && !total.path && !budget_spent(search->budget) &&
         enlargements <= MAX_ENLARGEMENTS && widenings <= MAX_WIDENINGS;) {
        options.frozen = frozen;
        Finding found = attempt(search, groundwork, &options);
        finding_absorb(&total,
                       (Finding){found.path, .explored = found.explored, .stored = found.stored});
        if (found.is_complete) {
            widenings++;
            g_free(frozen);
            frozen = core_bystanders(core, widenings * (widenings + 1) / 2, random);
        } else {
            enlargements++;
            options.bound *= GROWTH;
        }
    }
    return total;
}
