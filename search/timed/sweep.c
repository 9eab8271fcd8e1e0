#include "search/timed/sweep.h"

#include "base/haste.h"
#include "base/team.h"
#include "search/timed/sweeper.h"

enum {
    /* Threads only hinder each other on a small or narrow graph. So one thread tries first, and all
     * start afresh once this many nodes wait for each. */
    WAITING_PER_THREAD = UNLESS_HASTY(128, 1),

    PRICE_OF_TIMED_RULES = 600, /* for each edge; a sweep pays for those of its plan */
};

typedef struct {
    Commission commission;
    Sweeper *sweepers[MAX_TEAM];
} Team;

static void work(void *data, uint32_t number)
{
    Team *team = data;
    team->sweepers[number] = sweeper_new(&team->commission, number);
    sweeper_run(team->sweepers[number]);
}

/* Once a round has begun, the goal has been missed in all layers before the one that it expands. */
static uint32_t proved_distance(const Team *team, const Path *path)
{
    if (!team->commission.plan->is_layered)
        return 0;
    if (path && path->end == PATH_TO_GOAL)
        return path_length(path);
    return MAX(team->sweepers[0]->rounds, 1) - 1;
}

static Census sum_up(const Team *team)
{
    ZoneStore *stores[MAX_TEAM];
    for (uint32_t i = 0; i < team->commission.threads; i++)
        stores[i] = team->sweepers[i]->store;
    Census census = {.finding.is_complete = true};
    Finding *finding = &census.finding;
    for (uint32_t i = 0; i < team->commission.threads; i++) {
        const Sweeper *sweeper = team->sweepers[i];
        census.states += zone_store_count(sweeper->store);
        census.transitions += sweeper->census.transitions;
        census.deadlocks += sweeper->census.deadlocks;
        census.depth = MAX(census.depth, sweeper->census.depth);
        finding->explored += sweeper->census.finding.explored;
        finding->is_complete &= !sweeper_is_stopped(sweeper) && !sweeper_is_outgrown(sweeper) &&
                                !sweeper_gives_up(sweeper);
        if (!finding->path)
            finding->path = explorer_path(&sweeper->explorer, stores);
    }
    finding->stored = census.states;
    finding->lower_bound = proved_distance(team, finding->path);
    return census;
}

static Census run_team(const Search *search, const SweepPlan *plan, uint32_t threads,
                       uint32_t agenda_limit)
{
    Post *post = post_new(threads);
    Forecast forecast = forecast_make(search);
    Team team = {.commission = {search, plan, threads, agenda_limit, post, &forecast}};
    team_run("zones", threads, work, &team);
    Census census = sum_up(&team);
    for (uint32_t i = 0; i < threads; i++)
        sweeper_free(team.sweepers[i]);
    post_free(post);
    return census;
}

Census sweep_zones(const Search *search, const SweepPlan *plan)
{
    budget_count(search->budget, (uint64_t)PRICE_OF_TIMED_RULES * search->network->edge_count, 0);
    uint32_t threads = MIN(search->threads, MAX_TEAM);
    Census alone =
        run_team(search, plan, 1, threads > 1 ? WAITING_PER_THREAD * threads : UINT32_MAX);
    if (threads == 1 || alone.finding.is_complete || alone.finding.path ||
        budget_spent(search->budget))
        return alone;
    Census together = run_team(search, plan, threads, UINT32_MAX);
    together.finding.explored += alone.finding.explored;
    return together;
}
