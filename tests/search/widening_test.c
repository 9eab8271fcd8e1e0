#include "models/net/lowering.h"
#include "search/blind/blind.h"
#include "search/solve.h"
#include "search/widening.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

/* As few bits as the rules allow. */
static Search open_narrowly(const Network *network, const Expr *goal, Budget *budget)
{
    g_autofree uint8_t *widths = g_new0(uint8_t, network->cell_count);
    for (uint32_t p = 0; p < network->net->place_count; p++) {
        int32_t most = network->net->places[p].initial;
        FOR_EACH_NET_ARC (arc, network->net->places[p].effects)
            most = MAX(most, arc->weight);
        widths[p] = most ? (uint8_t)g_bit_storage((uint32_t)most) : 0;
    }
    Layout *layout = layout_of_widths(network, widths);
    return (Search){network, layout, rules_new(network, layout), goal, budget, .threads = 1};
}

static Finding run_engine(const Search *search, uint32_t engine)
{
    return engine == 0 ? search_breadth_first(search) : search_depth_first(search, engine == 2);
}

Test(widening, engines_agree_with_the_oracle_from_the_narrowest_layout)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t widened = 0;
    for (uint32_t seed = 0; seed < sample_count(120); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        g_auto(Search) search = open_narrowly(sample->network, sample->query.goal, budget);
        search.threads = 1 + seed % 3;
        Census census = search_census(&search);
        cr_assert(census.finding.is_complete && census.states == oracle->state_count &&
                      census.transitions == oracle->transitions &&
                      census.deadlocks == oracle->deadlocks,
                  "seed %u", seed);
        for (uint32_t engine = 0; engine < 3; engine++) {
            g_auto(Widening) widening = widening_make(&search);
            Finding finding;
            do
                finding = run_engine(&widening.search, engine);
            while (widening_retry(&widening, &finding));
            g_autoptr(Path) path = finding.path;
            widened += widening.rounds > 0;
            cr_assert(finding.is_complete == (oracle->shortest == ORACLE_NEVER) &&
                          finding.lower_bound <= oracle->shortest,
                      "seed %u, engine %u", seed, engine);
            cr_assert(finding.is_complete || path->end == PATH_TO_GOAL);
            cr_assert(engine > 0 || !path || path_length(path) == oracle->shortest);
        }
    }
    cr_assert_gt(widened, 5);
}

/* Three counters, deep enough to share. While two stand at 100, `heap` may get a second
 * token. */
static Network *late_overflow_new(void)
{
    Net *net = net_new();
    uint32_t heap = net_add_place(net, "heap", 0);
    for (int i = 0; i < 3; i++) {
        uint32_t count = net_add_transition(net, "count", (Position){0});
        net_add_arc(net, ARC_OUTPUT, net_add_place(net, "done", 0), count, 1);
        net_add_arc(net, ARC_INPUT, net_add_place(net, "to do", i < 2 ? 255 : 3), count, 1);
    }
    uint32_t pile = net_add_transition(net, "pile", (Position){0});
    for (uint32_t p = 1; p <= 4; p++) {
        net_add_arc(net, ARC_INPUT, p, pile, p % 2 ? 100 : 155);
        net_add_arc(net, ARC_OUTPUT, p, pile, p % 2 ? 100 : 155);
    }
    net_add_arc(net, ARC_OUTPUT, heap, pile, 1);
    net_add_arc(net, ARC_INHIBITOR, heap, pile, 2);
    net_finish(net);
    return net_network(net);
}

Test(widening, threads_forget_the_states_of_the_narrower_layout)
{
    g_autoptr(Network) network = late_overflow_new();
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autofree uint8_t *widths = g_new0(uint8_t, network->cell_count);
    for (uint32_t p = 0; p < network->net->place_count; p++)
        widths[p] = p == 0 ? 1 : 8;
    Layout *layout = layout_of_widths(network, widths);
    g_auto(Search)
        search = {network, layout,      rules_new(network, layout), expr_constant(network->pool, 0),
                  budget,  .threads = 4};
    Finding finding = search_depth_first(&search, false);
    cr_assert(finding.is_complete);
    cr_assert_eq(finding.stored, (256 * 256 + 2 * 156 * 156) * 4);
}

/* Each of three places gains `weight` tokens at every step. */
static Network *fountain_new(int32_t weight)
{
    Net *net = net_new();
    net_add_transition(net, "pour", (Position){0});
    static const char *const names[] = {"a", "b", "c"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        net_add_arc(net, ARC_OUTPUT, net_add_place(net, names[i], 0), 0, weight);
    net_finish(net);
    return net_network(net);
}

/* Asks for a marking in which the sum of the first places compares so with `value`. */
static Solution *solve_sum(const Network *network, SearchKind search, uint32_t places, Operator op,
                           int32_t value)
{
    const Expr *sum = network_read_cell(network, 0);
    for (uint32_t p = 1; p < places; p++)
        sum = expr_add(network->pool, sum, network_read_cell(network, p));
    Query query = {.kind = QUERY_POSSIBLY,
                   .goal = expr_binary(network->pool, op, sum, expr_constant(network->pool, value),
                                       (Position){0})};
    g_autoptr(Budget) budget = budget_new(0, 0);
    return solve(network, &query, &(Method){.search = search, .threads = 1}, budget);
}

Test(widening, an_unbounded_net_is_searched)
{
    g_autoptr(Network) network = fountain_new(100000);
    for (SearchKind search = SEARCH_AUTO; search <= SEARCH_WALK; search++) {
        g_autoptr(Solution) solution = solve_sum(network, search, 3, OP_EQUAL, 300 * 300000);
        cr_assert(solution->finding.path && solution->finding.path->end == PATH_TO_GOAL);
        cr_assert_eq(path_length(solution->finding.path), 300);
    }
}

Test(widening, counts_and_sums_never_wrap)
{
    g_autoptr(Network) network = fountain_new(MAX_TOKENS / 4);
    for (SearchKind search = SEARCH_BFS; search <= SEARCH_RDFS; search++) {
        g_autoptr(Solution) count = solve_sum(network, search, 1, OP_EQUAL, 7);
        cr_assert(count->finding.has_overflowed && !finding_is_decisive(&count->finding));
        g_autoptr(Solution) sum = solve_sum(network, search, 3, OP_LESS, 0);
        cr_assert(sum->finding.has_overflowed && !finding_is_decisive(&sum->finding));
    }
}

Test(widening, no_search_denies_a_goal_beyond_the_limit_on_tokens)
{
    static const char *const cases[][2] = {
        {"PLACE a, b; MARKING a: 4; TRANSITION t CONSUME a; PRODUCE b: 400000000;"
         "TRANSITION u CONSUME ; PRODUCE a;",
         "E<> b - a >= 1073741823 && b + a >= 1600000000 && a == 0"},
        {"PLACE a, b, s, c; MARKING a: 1, b: 1073741823; TRANSITION t CONSUME a; PRODUCE b, s;"
         "TRANSITION u CONSUME s, b: 1073741823; PRODUCE c;",
         "E<> b == 1 && c == 1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Model) model = ask_model(cases[i][0]);
        const Query *query = ask_query(model, cases[i][1]);
        cr_assert_eq(query->kind, QUERY_POSSIBLY);
        for (SearchKind search = SEARCH_AUTO; search <= SEARCH_WALK; search++) {
            g_autoptr(Budget) parent = budget_new(0, 0);
            g_autoptr(Budget) budget = budget_fork(parent, 3000000, 0);
            g_autoptr(Solution) solution =
                solve(model->network, query, &(Method){.search = search, .threads = 1}, budget);
            cr_expect_not(solution->finding.is_complete, "case %zu, search %d", i, search);
        }
    }
}
