#include "search/portfolio/portfolio.h"

#include "base/haste.h"
#include "search/portfolio/race.h"
#include "search/shortest/shortest.h"
#include "search/structural.h"
#include "search/timed/timed.h"

/* How long walks go on alone, when nothing else can decide and there is no time limit. */
#define LAST_WALKS UINT64_C(60000000000)

typedef struct {
    const Search *search;
    const Method *method;
    const char *refusal; /* of zones */
    bool is_reduced;     /* the network is a reduction, or its reduction has been tried */
    Solution *solution;
    Race *race;
} Portfolio;

static void begin_phase(Portfolio *portfolio, Phase phase)
{
    Weights weights = weights_for(portfolio->search, phase, !portfolio->refusal);
    weights.of[ROLE_REDUCTION] *= !portfolio->is_reduced;
    race_weigh(portfolio->race, weights);
}

/* Walks never end by themselves. Once the others have run out of memory, they have had their share.
 */
static uint64_t patience(const Portfolio *portfolio)
{
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (role != ROLE_WALK && race_has(portfolio->race, role))
            return UNLIMITED_WORK;
    if (!portfolio->refusal)
        return 0;
    return portfolio->search->budget->deadline == INT64_MAX ? LAST_WALKS : UNLIMITED_WORK;
}

/* Ends early if it has found a smaller model. */
static void decide(Portfolio *portfolio)
{
    const Search *search = portfolio->search;
    Race *race = portfolio->race;
    Role starters = ROLE_GROUNDWORK + 1;
    Role first = UNLESS_HASTY(search->network->net ? ROLE_WALK : 0, search->seed % starters);
    begin_phase(portfolio, PHASE_DECIDING);
    for (Role i = 0; i < starters; i++)
        race_enter(race, (first + i) % starters);
    if (!race_has(race, ROLE_GROUNDWORK)) /* on a net it needs none at first */
        race_enter(race, ROLE_GREEDY);
    while (!finding_is_decisive(&portfolio->solution->finding) && !race_reduction(race))
        if (race_run(race, patience(portfolio)) == ROLE_COUNT)
            return;
}

static bool may_improve(const Finding *finding)
{
    const Path *path = finding->path;
    return path && (path->end != PATH_TO_GOAL || finding->lower_bound < path_length(path));
}

/* Lasts as long as shortening does. That starts again whenever another method brings a shorter
 * path. */
static void improve(Portfolio *portfolio)
{
    Race *race = portfolio->race;
    const Finding *finding = &portfolio->solution->finding;
    if (network_is_timed(portfolio->search->network))
        race_retire(race, ROLE_EXHAUSTIVE); /* its order favours no short path */
    begin_phase(portfolio, PHASE_IMPROVING);
    if (finding->path->end == PATH_TO_GOAL)
        race_enter(race, ROLE_COUNTING);
    race_enter(race, ROLE_PROOF);
    while (may_improve(finding)) {
        if (!race_has(race, ROLE_SHORTEN))
            race_enter(race, ROLE_SHORTEN);
        uint32_t length = path_length(finding->path);
        if (race_run(race, UNLIMITED_WORK) == ROLE_SHORTEN)
            return;
        if (path_length(finding->path) < length)
            race_retire(race, ROLE_SHORTEN);
    }
}

static void run_portfolio(const Search *search, const Method *method, Passengers passengers,
                          bool is_reduced, Solution *solution);

/* Says whether the path has been improved too. */
static bool change_to_reduction(Portfolio *portfolio, const Search *search, Passengers passengers)
{
    const Reduction *reduction = race_reduction(portfolio->race);
    race_weigh(portfolio->race, (Weights){0});
    if (finding_is_decisive(&portfolio->solution->finding))
        return false;
    Method method = *portfolio->method;
    method.takes_any_path |= !reduction->keeps_lengths;
    method.wants_shortest &= reduction->keeps_lengths;
    g_auto(Search) smaller = structural_open(search, reduction);
    if (search->network->net)
        passengers.count = 0;
    else
        smaller.goal = search->goal; /* it was reduced for the passengers' goals too */
    Passengers copies = passengers_transfer(passengers);
    Solution found = {.initial_estimate = NO_ESTIMATE};
    run_portfolio(&smaller, &method, copies, true, &found);
    passengers_return(passengers, copies, reduction, search->budget);
    if (structural_absorb(reduction, found, search->budget, portfolio->solution))
        return reduction->keeps_lengths;
    run_portfolio(search, portfolio->method, passengers, true, portfolio->solution);
    return true;
}

static void give_up(Budget *budget, const char *refusal, Solution *solution)
{
    solution->method = g_strdup("auto");
    if (refusal && !budget_spent(budget))
        solution->refusal = refusal;
    else if (!solution->finding.has_overflowed)
        budget_stop(budget, STOP_MEMORY);
}

static void run_portfolio(const Search *search, const Method *method, Passengers passengers,
                          bool is_reduced, Solution *solution)
{
    g_autoptr(Budget) budget = budget_fork(search->budget, UNLIMITED_WORK, 0);
    Search own = *search;
    own.budget = budget;
    Finding *finding = &solution->finding;
    Portfolio portfolio = {
        &own,       method,   timed_refusal(search->network, search->goal),
        is_reduced, solution, .race = race_new(&own, method, passengers, solution)};
    bool wants_improving = !method->takes_any_path;
    if (!finding_is_decisive(finding))
        decide(&portfolio);
    if (race_reduction(portfolio.race) && !finding_is_decisive(finding))
        wants_improving &= !change_to_reduction(&portfolio, search, passengers);
    budget_hurry(budget); /* a path must still be timed and replayed */
    if (may_improve(finding) && wants_improving)
        improve(&portfolio);
    race_free(portfolio.race);
    if (!finding_is_decisive(finding) && !solution->method)
        give_up(search->budget, portfolio.refusal, solution);
    else if (may_improve(finding) && method->wants_shortest)
        search_shortest(search, finding);
}

void search_portfolio(const Search *search, const Method *method, Passengers passengers,
                      Solution *solution)
{
    const Expr *goal = search->goal;
    if (finding_is_decisive(&solution->finding)) {
        solution->method = g_strdup("exhaustive, with an earlier query");
    } else if (expr_is_constant(goal) && !goal->range.min && !search->network->may_fault) {
        solution->method = g_strdup("ranges");
        solution->finding.is_complete = true;
    }
    run_portfolio(search, method, passengers, false, solution);
}
