#include "search/timed/timed.h"

#include "search/timed/sweep.h"

const char *timed_refusal(const Network *network, const Expr *goal)
{
    return timed_rules_refusal(network, goal);
}

static Census sweep_with(const Search *search, Observation observation, SweepPlan plan)
{
    g_autoptr(TimedRules) rules = timed_rules_new(search->network, search->layout, &observation);
    plan.rules = rules;
    return sweep_zones(search, &plan);
}

static Sight stop_at_doubt(G_GNUC_UNUSED void *data, Inspector *inspector)
{
    return inspector_test(inspector) == ZONE_MISSES ? SIGHT_NOTHING : SIGHT_ENOUGH;
}

/* Rules that keep deadlocks make many more zones, so a sweep first tries to do without them. */
static Finding seek_goal(const Search *search, bool is_layered)
{
    Observation exact = observation_of_goal(search->goal);
    Finding rough = {0};
    if (exact.keeps_deadlocks && !search->network->has_priorities) {
        rough = sweep_with(search, (Observation){.goal = search->goal},
                           (SweepPlan){.observer.look = stop_at_doubt})
                    .finding;
        if (rough.is_complete)
            return rough;
        g_clear_pointer(&rough.path, path_free);
    }
    Finding finding = sweep_with(search, exact, (SweepPlan){.is_layered = is_layered}).finding;
    finding.explored += rough.explored;
    finding.stored = MAX(finding.stored, rough.stored);
    return finding;
}

Finding timed_breadth_first(const Search *search)
{
    return seek_goal(search, true);
}

Finding timed_sweep(const Search *search)
{
    return seek_goal(search, false);
}

static Sight count_deadlock(G_GNUC_UNUSED void *data, Inspector *inspector)
{
    return inspector_may_deadlock(inspector) ? SIGHT_DEADLOCK : SIGHT_NOTHING;
}

static Sight stop_at_deadlock(G_GNUC_UNUSED void *data, Inspector *inspector)
{
    return inspector_may_deadlock(inspector) ? SIGHT_ENOUGH : SIGHT_NOTHING;
}

/* The count of zones that may simulate a deadlock stands only if there really is one. */
Census timed_census(const Search *search)
{
    Census census =
        sweep_with(search, (Observation){0}, (SweepPlan){.observer.look = count_deadlock});
    census.deadlocks = MIN(census.deadlocks, census.states);
    if (census.deadlocks == 0 || search->network->has_priorities)
        return census;
    Finding check = sweep_with(search, (Observation){.keeps_deadlocks = true},
                               (SweepPlan){.observer.look = stop_at_deadlock})
                        .finding;
    census.finding.explored += check.explored;
    census.finding.is_complete &= !budget_spent(search->budget);
    if (check.is_complete || !census.finding.is_complete)
        census.deadlocks = 0;
    g_clear_pointer(&check.path, path_free);
    return census;
}
