#include "search/timed/timed.h"

#include "search/timed/sweep.h"

const char *timed_refusal(const Network *network, const Expr *goal)
{
    return timed_rules_refusal(network, goal);
}

Finding timed_sweep(const Search *search)
{
    g_autoptr(TimedRules) rules =
        timed_rules_new(search->network, search->layout, &(Observation){.goal = search->goal});
    return sweep_run(search, rules, NULL).finding;
}

static Sight look_for_deadlock(G_GNUC_UNUSED void *data, ZoneStepper *stepper)
{
    return zone_stepper_deadlocks(stepper)->count > 0 ? SIGHT_DEADLOCK : SIGHT_NOTHING;
}

Census timed_census(const Search *search)
{
    g_autoptr(TimedRules) rules =
        timed_rules_new(search->network, search->layout, &(Observation){.tests_deadlock = true});
    return sweep_run(search, rules, &(Observer){.look = look_for_deadlock});
}
