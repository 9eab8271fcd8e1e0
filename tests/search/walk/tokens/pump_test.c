#include "models/net/lowering.h"
#include "search/blind/blind.h"
#include "search/solve.h"
#include "search/stubborn/reduced.h"
#include "search/timed/timed.h"
#include "search/walk/tokens/pump.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

/* Plays the path, and then its pump a few times more. */
static void check_pump(const Net *net, const Path *path, uint32_t start, uint32_t seed)
{
    g_autofree int32_t *marking = g_memdup2(path->initial, net->place_count * sizeof(int32_t));
    int64_t tokens[4] = {0};
    for (uint32_t round = 0; round < G_N_ELEMENTS(tokens); round++) {
        for (uint32_t step = round ? start : 0; step < path_length(path); step++) {
            const NetTransition *transition =
                &net->transitions[g_array_index(path->moves, Move, step).edge];
            if (!transition_is_enabled(transition, marking))
                cr_assert_fail("seed %u: step %u fails in round %u", seed, step, round);
            transition_fire(transition, marking);
        }
        for (uint32_t p = 0; p < net->place_count; p++)
            tokens[round] += marking[p];
    }
    cr_assert_lt(tokens[0], tokens[3], "seed %u", seed);
}

Test(pumps, are_real_and_are_found_without_inhibitors)
{
    g_autoptr(Budget) parent = budget_new(0, 0);
    uint32_t unbounded = 0;
    for (uint32_t seed = 0; seed < sample_count(150); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_ALL);
        const Net *net = sample->network->net;
        g_autoptr(Budget) budget = budget_fork(parent, net->has_inhibitors ? 1e6 : 1e9, 0);
        g_auto(Search) search = search_open(sample->network, NULL, budget);
        search.threads = 1 + seed % 2;
        search.reductions = seed % 3 == 0 ? REDUCE_STUBBORN : 0;
        Census census = search.reductions ? census_reduced(&search) : search_census(&search);
        g_autoptr(Path) path = census.finding.path;
        cr_assert(net->has_inhibitors || census.finding.is_complete == !path, "seed %u", seed);
        if (path)
            check_pump(net, path, census.pump_start, seed);
        unbounded += path != NULL;
    }
    cr_assert_gt(unbounded, 3);
}

Test(pumps, a_place_that_inhibits_its_own_filling_is_bounded)
{
    g_autoptr(Net) net = net_new();
    uint32_t place = net_add_place(net, "p", 0);
    uint32_t fill = net_add_transition(net, "fill", (Position){0});
    net_add_arc(net, ARC_OUTPUT, place, fill, 1);
    net_add_arc(net, ARC_INHIBITOR, place, fill, 500);
    net_finish(net);
    g_autoptr(Network) network = net_network(g_steal_pointer(&net));
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search = search_open(network, NULL, budget);
    Census census = search_census(&search);
    cr_assert(census.finding.is_complete && census.states == 501);
}

static Extreme extreme_of(Model *model, const char *formula, Finding *finding)
{
    const Query *query = ask_query(model, formula);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search = search_open(model->network, query->goal, budget);
    Extreme extreme;
    *finding = search_extremes(&search, query->kind == QUERY_SUPREMUM, query->terms, 1, &extreme);
    return extreme;
}

Test(pumps, decide_which_sums_are_unbounded)
{
    g_autoptr(Model) model = ask_model("PLACE a, b, c; MARKING a: 1;"
                                       "TRANSITION t CONSUME a; PRODUCE b;"
                                       "TRANSITION u CONSUME b; PRODUCE a, c: 2;");
    Finding finding;
    cr_expect_eq(extreme_of(model, "sup: a + c", &finding).kind, EXTREME_UNBOUNDED);
    cr_expect(finding.is_complete);
    cr_expect_eq(extreme_of(model, "inf: a - c", &finding).kind, EXTREME_UNBOUNDED);
    Extreme bounded = extreme_of(model, "sup: b", &finding);
    cr_expect(finding.is_complete && bounded.kind == EXTREME_ATTAINED && bounded.value == 1);
}

Test(pumps, a_sum_that_wraps_has_no_supremum)
{
    g_autoptr(Model) model = ask_model("PLACE a, b; MARKING a: 3;"
                                       "TRANSITION t CONSUME a; PRODUCE b: 300000000;");
    Finding finding;
    extreme_of(model, "sup: 3 * b", &finding);
    cr_expect(finding.has_overflowed && !finding_is_decisive(&finding));
}

Test(pumps, suprema_of_bounded_nets_agree_with_the_oracle)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (uint32_t seed = 0; seed < sample_count(80); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        const Network *network = sample->network;
        uint32_t a = seed % network->net->place_count;
        uint32_t b = seed / 3 % network->net->place_count;
        int64_t most = 0;
        for (uint32_t i = 0; oracle && i < oracle->state_count; i++)
            most = MAX(most, oracle->states[i].state->cells[a] + oracle->states[i].state->cells[b]);
        if (!oracle)
            continue;
        Term term = {.expr = expr_add(network->pool, network_read_cell(network, a),
                                      network_read_cell(network, b))};
        g_auto(Search) search = search_open(network, expr_constant(network->pool, 1), budget);
        Extreme extreme;
        cr_assert(search_extremes(&search, true, &term, 1, &extreme).is_complete);
        cr_assert_eq(extreme.value, most, "seed %u", seed);
    }
}

static Census census_of(const char *text, Reductions reductions)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) parent = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(parent, 1e8, 0);
    const char *refusal = NULL;
    Method method = {.threads = 1, .reductions = reductions};
    return solve_census(model->network, &method, budget, &refusal);
}

Test(pumps, end_a_census_under_stubborn_sets)
{
    Census census = census_of("PLACE a, b, c; MARKING a: 1;"
                              "TRANSITION t CONSUME a; PRODUCE b;"
                              "TRANSITION u CONSUME b; PRODUCE a, c;",
                              REDUCE_STUBBORN);
    g_autoptr(Path) path = census.finding.path;
    cr_assert(path && path->end == PATH_TO_GOAL && !census.finding.is_complete);
    cr_expect_eq(path_length(path) - census.pump_start, 2);
}

Test(pumps, never_pass_the_limit_on_tokens)
{
    for (Reductions reductions = 0; reductions <= REDUCE_STUBBORN; reductions++) {
        Census census = census_of(
            "PLACE p; MARKING p: 1073741823; TRANSITION t CONSUME ; PRODUCE p;", reductions);
        cr_expect(census.finding.has_overflowed && !finding_is_decisive(&census.finding));
        cr_expect_eq(census.deadlocks, 0);
    }
}
