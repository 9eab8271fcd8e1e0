/* Bounds, changes of heuristic and early stops, against the oracle. */
#include "search/best_first.h"
#include "tests/tester/judge.h"

#include <criterion/criterion.h>

typedef struct {
    Search search;
    Judge judge;
    const Heuristic *heuristic; /* admissible */
    uint32_t shortest;
} Occasion;

static void for_each_sample(void (*check)(Occasion *occasion))
{
    uint32_t reachable = 0;
    for (uint32_t seed = 1; seed <= sample_count(120); seed++) {
        Features features = seed % 2 ? FEATURES_UNTIMED : FEATURES_CLOSED;
        g_autoptr(Sample) sample = sample_new(seed, features & ~FEATURE_FAULTS);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        g_autoptr(Budget) budget = budget_new(0, 0);
        g_auto(Search) search = search_open(sample->network, sample->query.goal, budget);
        HeuristicRequest request = {search.network, search.layout, search.goal, budget};
        g_autoptr(Heuristic) heuristic =
            abstraction_heuristic_new(&request, &(AbstractionOptions){.bound = 4});
        Occasion occasion = {search, judge_new(sample, oracle), heuristic->admissible,
                             oracle->shortest};
        for (occasion.search.threads = 1; occasion.search.threads <= 3;
             occasion.search.threads += 2)
            check(&occasion);
        reachable += oracle->shortest != ORACLE_NEVER;
    }
    cr_expect_gt(reachable, 20);
}

/* The length of the path, or ORACLE_NEVER. Frees the path. */
static uint32_t judge(Occasion *occasion, Finding *finding)
{
    char *objection = judge_stopped_finding(&occasion->judge, finding);
    if (objection)
        cr_assert_fail("%s\n%s", objection, sample_describe(occasion->judge.sample));
    uint32_t length = finding->path ? path_length(finding->path) : ORACLE_NEVER;
    g_clear_pointer(&finding->path, path_free);
    return length;
}

static void check_length_bound(Occasion *occasion)
{
    uint32_t shortest = occasion->shortest;
    if (shortest == 0 || shortest == ORACLE_NEVER)
        return;
    for (Order order = ORDER_GREEDY; order <= ORDER_ASTAR; order++) {
        Guidance guidance = {order, occasion->heuristic, .length_bound = shortest};
        Finding finding = search_best_first(&occasion->search, &guidance);
        cr_assert_eq(judge(occasion, &finding), ORACLE_NEVER);
        cr_assert_eq(finding.lower_bound, shortest);
        guidance.length_bound++;
        finding = search_best_first(&occasion->search, &guidance);
        cr_assert_eq(judge(occasion, &finding), shortest);
    }
}

Test(best_first, a_length_bound_is_met_or_proved)
{
    for_each_sample(check_length_bound);
}

static const Heuristic *alternate(void *data)
{
    const Heuristic **pair = data;
    const Heuristic *next = pair[1];
    pair[1] = pair[0];
    return pair[0] = next;
}

static void check_review(Occasion *occasion)
{
    g_autoptr(Heuristic) blind = blind_heuristic_new();
    for (Order order = ORDER_GREEDY; order <= ORDER_ASTAR; order++) {
        const Heuristic *pair[] = {occasion->heuristic, blind};
        Guidance guidance = {order, pair[0], .review = alternate, .review_data = pair};
        Finding finding = search_best_first(&occasion->search, &guidance);
        cr_assert(finding.path || finding.is_complete);
        uint32_t length = judge(occasion, &finding);
        cr_assert(order == ORDER_GREEDY || length == occasion->shortest);
    }
}

Test(best_first, a_change_of_heuristic_loses_no_state)
{
    for_each_sample(check_review);
}

static void check_stop(Occasion *occasion)
{
    Search search = occasion->search;
    g_autoptr(Budget) budget = search.budget = budget_fork(search.budget, 1, 0);
    Finding finding =
        search_best_first(&search, &(Guidance){ORDER_ASTAR, .heuristic = occasion->heuristic});
    cr_assert_leq(budget->progress->lower_bound, occasion->shortest);
    judge(occasion, &finding);
}

Test(best_first, a_stopped_search_claims_only_what_it_has_proved)
{
    for_each_sample(check_stop);
}
