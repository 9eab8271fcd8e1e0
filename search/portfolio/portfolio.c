#include "search/portfolio/portfolio.h"

#include "base/haste.h"
#include "search/portfolio/race.h"
#include "search/shortest/shortest.h"
#include "search/timed/timed.h"

/* How long walks go on alone, when nothing else can decide and there is no time limit. */
#define LAST_WALKS UINT64_C(60000000000)

static const uint32_t finding_weights[ROLE_COUNT] = {
    [ROLE_EXHAUSTIVE] = 170, [ROLE_WALK] = 10,   [ROLE_GROUNDWORK] = 10,
    [ROLE_CONFINED] = 10,    [ROLE_GREEDY] = 10,
};

/* The others may yet find a shorter path, a lower bound, or databases for shortening. */
static const uint32_t improving_weights[ROLE_COUNT] = {
    [ROLE_EXHAUSTIVE] = 50, [ROLE_GROUNDWORK] = 50, [ROLE_CONFINED] = 50,
    [ROLE_GREEDY] = 50,     [ROLE_PROOF] = 50,      [ROLE_SHORTEN] = 100,
};

/* Walks never end by themselves. Once the others have run out of memory, they have had their share.
 */
static uint64_t patience(const Race *race, const Search *search, bool has_zones)
{
    if (race_has(race, ROLE_EXHAUSTIVE) || race_has(race, ROLE_GROUNDWORK) ||
        race_has(race, ROLE_GREEDY))
        return UNLIMITED_WORK;
    if (has_zones)
        return 0;
    return search->budget->deadline == INT64_MAX ? LAST_WALKS : UNLIMITED_WORK;
}

static void decide(Race *race, const Search *search, bool has_zones, const Finding *finding)
{
    static const Role starters[] = {ROLE_EXHAUSTIVE, ROLE_WALK, ROLE_GROUNDWORK};
    uint32_t count = has_zones ? G_N_ELEMENTS(starters) : 2;
    race_weigh(race, finding_weights);
    for (uint32_t i = 0; i < count; i++)
        race_enter(race, starters[(i + UNLESS_HASTY(0, search->seed % count)) % count]);
    while (!finding_is_decisive(finding))
        if (race_run(race, patience(race, search, has_zones)) == ROLE_COUNT)
            return;
}

static bool may_improve(const Finding *finding)
{
    const Path *path = finding->path;
    return path && (path->end != PATH_TO_GOAL || finding->lower_bound < path_length(path));
}

/* Lasts as long as shortening does. That starts again whenever another method brings a shorter
 * path. */
static void improve(Race *race, const Search *search, const Finding *finding)
{
    if (network_is_timed(search->network))
        race_retire(race, ROLE_EXHAUSTIVE); /* its order favours no short path */
    race_weigh(race, improving_weights);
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

static void give_up(Budget *budget, const char *refusal, Solution *solution)
{
    solution->method = g_strdup("auto");
    if (refusal && !budget_spent(budget))
        solution->refusal = refusal;
    else
        budget_stop(budget, STOP_MEMORY);
}

void search_portfolio(const Search *search, const Method *method, Passengers passengers,
                      Solution *solution)
{
    const char *refusal = timed_refusal(search->network, search->goal);
    g_autoptr(Budget) budget = budget_fork(search->budget, UNLIMITED_WORK, 0);
    Search own = *search;
    own.budget = budget;
    Finding *finding = &solution->finding;
    Race *race = race_new(&own, method, passengers, solution);
    if (finding_is_decisive(finding))
        solution->method = g_strdup("exhaustive, with an earlier query");
    else
        decide(race, &own, !refusal, finding);
    budget_hurry(budget); /* a path must still be timed and replayed */
    if (may_improve(finding) && !method->takes_any_path)
        improve(race, &own, finding);
    race_free(race);
    if (!finding_is_decisive(finding))
        give_up(search->budget, refusal, solution);
    else if (may_improve(finding) && method->wants_shortest)
        search_shortest(search, finding);
}
