#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

static Net *two_places_and_a_transition(void)
{
    Net *net = net_new();
    net_add_place(net, "p", 3);
    net_add_place(net, "q", 0);
    net_add_transition(net, "t", (Position){0});
    return net;
}

Test(net, parallel_arcs_merge)
{
    g_autoptr(Net) net = two_places_and_a_transition();
    net_add_arc(net, ARC_OUTPUT, 1, 0, 1);
    net_add_arc(net, ARC_INPUT, 0, 0, 1);
    net_add_arc(net, ARC_INHIBITOR, 1, 0, 4);
    net_add_arc(net, ARC_OUTPUT, 0, 0, 3);
    net_add_arc(net, ARC_INPUT, 0, 0, 2);
    net_add_arc(net, ARC_INHIBITOR, 1, 0, 2);
    cr_assert(net_finish(net));
    const NetTransition *transition = &net->transitions[0];
    cr_expect_eq(arcs_weight(transition->inputs, 0), 3);
    cr_expect_eq(arcs_weight(transition->inputs, 1), 0);
    cr_expect_eq(arcs_weight(net->places[1].inhibited, 0), 2);
    cr_expect_eq(transition->effects.count, 1);
    cr_expect_eq(arcs_weight(net->places[1].effects, 0), 1);
    cr_expect(net->has_inhibitors && net->has_weights);
}

Test(net, parallel_arcs_may_be_too_heavy)
{
    g_autoptr(Net) net = two_places_and_a_transition();
    net_add_arc(net, ARC_INPUT, 0, 0, MAX_TOKENS);
    net_add_arc(net, ARC_INPUT, 0, 0, 1);
    cr_expect_not(net_finish(net));
}

Test(net, the_network_has_the_steps_of_the_token_game)
{
    for (uint32_t seed = 0; seed < sample_count(50); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        const Net *net = sample->network->net;
        uint64_t enabled = 0;
        for (uint32_t s = 0; s < oracle->state_count; s++)
            for (uint32_t t = 0; t < net->transition_count; t++)
                enabled +=
                    transition_is_enabled(&net->transitions[t], oracle->states[s].state->cells);
        cr_assert_eq(enabled, oracle->transitions, "%s", sample_describe(sample));
    }
}
