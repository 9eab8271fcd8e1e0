#include "search/timed/timed.h"

#include "search/timed/sweep.h"

const char *timed_refusal(const Network *network, const Expr *goal)
{
    return timed_rules_refusal(network, goal);
}

static Finding seek_goal(const Search *search, bool is_layered)
{
    g_autoptr(TimedRules) rules =
        timed_rules_new(search->network, search->layout, &(Observation){.goal = search->goal});
    return sweep_zones(search, &(SweepPlan){rules, .is_layered = is_layered}).finding;
}

Finding timed_breadth_first(const Search *search)
{
    return seek_goal(search, true);
}

Finding timed_sweep(const Search *search)
{
    return seek_goal(search, false);
}

static Sight look_for_deadlock(G_GNUC_UNUSED void *data, ZoneStepper *stepper)
{
    return zone_stepper_deadlocks(stepper)->count > 0 ? SIGHT_DEADLOCK : SIGHT_NOTHING;
}

Census timed_census(const Search *search)
{
    g_autoptr(TimedRules) rules =
        timed_rules_new(search->network, search->layout, &(Observation){.tests_deadlock = true});
    return sweep_zones(search, &(SweepPlan){rules, .observer.look = look_for_deadlock});
}
