#include "models/net/lowering.h"
#include "search/solve.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

/* Of `first + factor * second`, over the oracle's states where the goal holds or over all. */
static Extreme extreme_by_oracle(const Oracle *oracle, const Query *query, const uint32_t *places,
                                 int32_t factor)
{
    Extreme extreme = {EXTREME_NONE, 0};
    for (uint32_t s = 0; s < oracle->state_count; s++) {
        const int32_t *tokens = oracle->states[s].state->cells;
        int64_t value = tokens[places[0]] + factor * tokens[places[1]];
        bool counts = expr_is_constant(query->goal) ? query->goal->range.min
                                                    : oracle->states[s].goal_distance == 0;
        if (counts && (extreme.kind == EXTREME_NONE ||
                       (query->kind == QUERY_SUPREMUM) == (value > extreme.value)))
            extreme = (Extreme){EXTREME_ATTAINED, value};
    }
    return extreme;
}

Test(climb, finds_the_extreme_of_a_sum_of_tokens)
{
    for (uint32_t seed = 0; seed < sample_count(120); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        const Network *network = sample->network;
        ExprPool *pool = network->pool;
        uint32_t places[] = {seed % network->net->place_count, network->net->place_count - 1};
        int32_t factor = (int32_t)(seed % 5) - 2;
        Term term = {expr_add(pool, network_read_cell(network, places[0]),
                              expr_binary(pool, OP_MULTIPLY, network_read_cell(network, places[1]),
                                          expr_constant(pool, factor), (Position){0})),
                     false};
        Query query = {seed % 3 ? QUERY_SUPREMUM : QUERY_INFIMUM,
                       .goal = seed % 2 ? sample->query.goal : expr_constant(pool, 1),
                       .terms = &term, .term_count = 1};
        g_autoptr(Budget) budget = budget_new(0, 0);
        Method method = {.names_reductions = seed % 7 < 3, .threads = 1};
        g_autoptr(Solution) solution = solve(network, &query, &method, budget);
        Extreme expected = extreme_by_oracle(oracle, &query, places, factor);
        cr_assert(solution->finding.is_complete, "%s", sample_describe(sample));
        cr_assert_eq(solution->extremes->kind, expected.kind, "%s", sample_describe(sample));
        cr_assert_eq(solution->extremes->value, expected.value, "%s", sample_describe(sample));
    }
}

Test(climb, tells_a_sum_that_grows_for_ever_from_one_that_does_not)
{
    Net *net = net_new();
    uint32_t source = net_add_place(net, "source", 3);
    uint32_t heap = net_add_place(net, "heap", 0);
    uint32_t pile = net_add_transition(net, "pile", (Position){0});
    uint32_t retire = net_add_transition(net, "retire", (Position){0});
    net_add_arc(net, ARC_INPUT, source, pile, 1);
    net_add_arc(net, ARC_OUTPUT, source, pile, 1);
    net_add_arc(net, ARC_OUTPUT, heap, pile, 1);
    net_add_arc(net, ARC_INPUT, source, retire, 1);
    net_finish(net);
    g_autoptr(Network) network = net_network(net);
    Term terms[] = {{network_read_cell(network, heap), false},
                    {network_read_cell(network, source), false}};
    Query query = {QUERY_SUPREMUM, .goal = expr_constant(network->pool, 1), .terms = terms,
                   .term_count = 2};
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Solution) solution = solve(network, &query, &(Method){0}, budget);
    cr_assert(solution->finding.is_complete);
    cr_expect_eq(solution->extremes[0].kind, EXTREME_UNBOUNDED);
    cr_expect_eq(solution->extremes[1].value, 3);
}

static const char heaps[] = "PLACE s, p, q, u; MARKING s: 2, u;"
                            "TRANSITION t CONSUME s; PRODUCE p: 500000000;"
                            "TRANSITION v CONSUME u; PRODUCE q: 700000000;";

static Solution *solve_text(const char *text, const char *formula, SearchKind search)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) whole = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(whole, 1e9, 0);
    Method method = {.search = search, .threads = 1};
    Solution *solution = solve(model->network, ask_query(model, formula), &method, budget);
    cr_assert_not(budget_spent(budget), "%s", formula);
    return solution;
}

Test(climb, the_limit_on_tokens_is_no_supremum)
{
    const char *text = "PLACE s, p; MARKING s: 3; TRANSITION t CONSUME s; PRODUCE p: 1073741823;";
    for (int sweeps = 0; sweeps < 2; sweeps++) {
        g_autoptr(Solution) solution =
            solve_text(text, "sup: p", sweeps ? SEARCH_BFS : SEARCH_AUTO);
        cr_expect(solution->finding.has_overflowed && !finding_is_decisive(&solution->finding));
    }
}

Test(climb, gives_up_on_a_sum_past_32_bits)
{
    g_autoptr(Solution) solution = solve_text(heaps, "inf{p > 0}: 5 * p", SEARCH_AUTO);
    cr_expect(solution->finding.has_overflowed && !finding_is_decisive(&solution->finding));
}

Test(climb, leaves_to_the_sweep_a_term_that_fits_only_as_written)
{
    g_autoptr(Solution) solution =
        solve_text(heaps, "sup{s > 0}: 2 * p - 2000000000 + 3 * q", SEARCH_AUTO);
    cr_assert(solution->finding.is_complete);
    cr_expect_eq(solution->extremes->value, 1100000000);
}

Test(climb, does_not_stop_short_of_a_fault_in_the_condition)
{
    g_autoptr(Solution) solution = solve_text(heaps, "sup{4 / s > 0}: s", SEARCH_AUTO);
    cr_expect(solution->finding.path && solution->finding.path->end == PATH_TO_STATE_FAULT);
}
