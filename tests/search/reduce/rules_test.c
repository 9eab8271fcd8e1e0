/* Checks the columns of the table of rules that are not about goals. */
#include "search/reduce/rules.h"
#include "tests/search/reduce/markings.h"
#include "tests/support/sample_reducible.h"

#include <criterion/criterion.h>

typedef struct {
    const Markings *markings;
    uint32_t places[2]; /* the watched ones */
} Side;

typedef bool Agreement(Side before, Side after);

/* Every rule that claims to keep `keeps` must come into it, but for `spared` of them. */
static void check_column(Keeps keeps, Wants wants, Agreement *agrees, uint32_t spared)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autofree uint32_t *counts = g_new0(uint32_t, net_rule_count);
    for (uint32_t seed = 1; seed <= sample_count(500); seed++) {
        g_autoptr(Sample) sample = sample_reducible_new(seed, NET_TRAITS_ALL);
        const Net *net = sample->network->net;
        uint32_t places[] = {seed % net->place_count, seed / 64 % 2 ? seed % net->place_count : 0};
        g_autofree Wants *watched = g_new0(Wants, net->place_count);
        watched[places[0]] = watched[places[1]] = wants;
        g_autoptr(NetReduction) reduction =
            net_reduce(net, (NetQuestion){keeps, .watched = watched}, budget);
        if (!reduction)
            continue;
        g_auto(Markings) before = markings_explore(net);
        g_auto(Markings) after = markings_explore(reduction->net);
        if (!agrees((Side){&before, {places[0], places[1]}},
                    (Side){&after, {reduction->places[places[0]], reduction->places[places[1]]}}))
            cr_assert_fail("watching %u and %u\n%s", places[0], places[1], sample_describe(sample));
        for (uint32_t r = 0; r < net_rule_count; r++)
            counts[r] += before.is_complete && reduction->counts[r] > 0;
    }
    for (uint32_t r = 0; r < net_rule_count; r++) {
        if (counts[r] > 0)
            cr_log_info("%s: %u samples", net_rules[r].name, counts[r]);
        else if (net_rules[r].keeps & keeps)
            cr_assert(spared-- > 0, "%s never applies", net_rules[r].name);
    }
}

static bool agrees_on_liveness(Side before, Side after)
{
    if (!before.markings->is_complete)
        return !after.markings->is_complete || !before.markings->has_covering ||
               before.markings->net->has_inhibitors;
    return after.markings->is_complete &&
           markings_are_live(before.markings) == markings_are_live(after.markings);
}

Test(rules, keep_liveness_and_boundedness)
{
    check_column(KEEPS_LIVENESS, 0, agrees_on_liveness, 0);
}

static bool agrees_on_runs(Side before, Side after)
{
    return !before.markings->is_complete || markings_linear_view(before.markings, before.places) ==
                                                markings_linear_view(after.markings, after.places);
}

Test(rules, keep_linear_time)
{
    check_column(KEEPS_LINEAR, WANTS_BOTH, agrees_on_runs, 1);
}

static bool agrees_on_branching(Side before, Side after)
{
    return !before.markings->is_complete ||
           markings_branching_view(before.markings, before.places) ==
               markings_branching_view(after.markings, after.places);
}

Test(rules, keep_branching_time)
{
    check_column(KEEPS_BRANCHING, WANTS_BOTH, agrees_on_branching, 1);
}

static bool agrees_on_bounds(Side before, Side after)
{
    return !before.markings->is_complete ||
           markings_most_tokens(before.markings, before.places[0]) ==
               markings_most_tokens(after.markings, after.places[0]);
}

Test(rules, keep_the_bounds_of_watched_places)
{
    check_column(KEEPS_GOAL, WANTS_MORE, agrees_on_bounds, 1);
}
