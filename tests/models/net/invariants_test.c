#include "models/net/invariants.h"

#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

static void check_invariant(const Net *net, const Invariant *invariant)
{
    int64_t tokens = 0;
    FOR_EACH_NET_ARC (arc, invariant->weights)
        tokens += (int64_t)arc->weight * net->places[arc->node].initial;
    cr_assert_eq(tokens, invariant->tokens);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        int64_t change = 0;
        FOR_EACH_NET_ARC (arc, net->transitions[t].effects)
            change += (int64_t)arc->weight * arcs_weight(invariant->weights, arc->node);
        cr_assert_eq(change, 0);
    }
}

static void check_flows(const Net *net, const Invariants *invariants)
{
    for (uint32_t i = 0; i < invariants->flow_count; i++) {
        check_invariant(net, &invariants->flows[i]);
        for (uint32_t j = 0; j < invariants->flow_count; j++) {
            int32_t weight = arcs_weight(invariants->flows[j].weights, invariants->flows[i].place);
            cr_assert(i == j ? weight > 0 : weight == 0);
        }
    }
}

/* By dense elimination modulo a prime. */
static uint32_t rank_of(const Net *net)
{
    const int64_t prime = 1000000007;
    uint32_t width = net->place_count, rank = 0;
    g_autofree int64_t *rows = g_new0(int64_t, (size_t)net->transition_count * width);
    for (uint32_t t = 0; t < net->transition_count; t++)
        FOR_EACH_NET_ARC (arc, net->transitions[t].effects)
            rows[t * width + arc->node] = arc->weight;
    for (uint32_t t = 0; t < net->transition_count; t++) {
        const int64_t *row = &rows[t * width];
        uint32_t pivot = 0;
        while (pivot < width && row[pivot] == 0)
            pivot++;
        rank += pivot < width;
        for (uint32_t u = t + 1; pivot < width && u < net->transition_count; u++) {
            int64_t *other = &rows[u * width], factor = other[pivot];
            for (uint32_t p = 0; p < width; p++)
                other[p] = (other[p] * row[pivot] - row[p] * factor) % prime;
        }
    }
    return rank;
}

Test(invariants, flows_are_a_basis_and_semiflows_are_positive)
{
    for (uint32_t seed = 0; seed < sample_count(200); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_ALL);
        const Net *net = sample->network->net;
        const Invariants *invariants = net->invariants;
        check_flows(net, invariants);
        cr_assert(invariants->is_complete);
        cr_assert_eq(invariants->flow_count, net->place_count - rank_of(net));
        for (uint32_t i = 0; i < invariants->semiflow_count; i++) {
            check_invariant(net, &invariants->semiflows[i]);
            FOR_EACH_NET_ARC (arc, invariants->semiflows[i].weights)
                cr_assert_gt(arc->weight, 0);
        }
    }
}

Test(invariants, a_token_game_keeps_within_the_bounds)
{
    for (uint32_t seed = 0; seed < sample_count(200); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_ALL);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Net *net = sample->network->net;
        g_autofree int32_t *marking = g_new(int32_t, sample->network->cell_count);
        network_first_initial(sample->network, marking);
        for (int i = 0; i < 300 && net->transition_count > 0; i++) {
            const NetTransition *transition =
                &net->transitions[g_rand_int(random) % net->transition_count];
            if (transition_is_enabled(transition, marking))
                transition_fire(transition, marking);
            FOR_EACH_NET_ARC (arc, transition->effects)
                if (marking[arc->node] > net->places[arc->node].bound)
                    cr_assert_fail("%s", sample_describe(sample));
        }
    }
}

Test(invariants, too_little_effort_leaves_only_true_flows)
{
    uint32_t partial = 0;
    for (uint32_t seed = 0; seed < sample_count(100); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_ALL);
        g_autoptr(Arena) arena = arena_new();
        Invariants invariants = invariants_find_flows(sample->network->net, 10 * seed, arena);
        check_flows(sample->network->net, &invariants);
        partial += !invariants.is_complete && invariants.flow_count > 0;
    }
    cr_expect_gt(partial, 0);
}

/* Each transition turns a token into `factor` on the next place. */
static Net *multiplying_chain(uint32_t length, int32_t factor)
{
    Net *net = net_new();
    net_add_place(net, "p", 1);
    for (uint32_t t = 0; t < length; t++) {
        net_add_transition(net, "t", (Position){0});
        net_add_arc(net, ARC_INPUT, t, t, 1);
        net_add_arc(net, ARC_OUTPUT, net_add_place(net, "p", 0), t, factor);
    }
    net_finish(net);
    net_find_invariants(net);
    return net;
}

Test(invariants, weights_give_exact_bounds_until_they_overflow)
{
    g_autoptr(Net) small = multiplying_chain(5, 10);
    cr_expect_eq(small->places[5].bound, 100000);
    g_autoptr(Net) large = multiplying_chain(30, 1000);
    cr_expect_not(large->invariants->is_complete);
    cr_expect_eq(large->invariants->flow_count, 0);
    cr_expect_eq(large->places[30].bound, MAX_TOKENS);
}

Test(invariants, a_long_chain_is_within_the_usual_effort)
{
    g_autoptr(Net) net = multiplying_chain(20000, 1);
    cr_expect(net->invariants->is_complete);
    cr_expect_eq(net->places[20000].bound, 1);
}
