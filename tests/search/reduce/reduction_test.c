#include "models/net/lowering.h"
#include "search/portfolio/passengers.h"
#include "search/reduce/reduction.h"
#include "search/reduce/rules.h"
#include "search/solve.h"
#include "search/structural.h"
#include "tests/models/ask.h"
#include "tests/search/reduce/loose_model.h"
#include "tests/search/reduce/markings.h"
#include "tests/support/sample_reducible.h"
#include "tests/tester/judge.h"

#include <criterion/criterion.h>

/* Searches the reduction breadth first, and puts what that says of the original to the judge. */
static char *judge_reduction(const Sample *sample, const Oracle *oracle, const Reduction *reduction,
                             Budget *budget)
{
    Query query = {QUERY_POSSIBLY, .goal = reduction->goal};
    Method method = {.search = SEARCH_BFS, .threads = 1};
    g_autoptr(Solution) solution = solve(reduction->network, &query, &method, budget);
    Finding finding = solution->finding;
    g_autoptr(Path) lifted = finding.path ? reduction_lift(reduction, finding.path, budget) : NULL;
    finding.path = lifted;
    Judge judge = judge_new(sample, oracle);
    return judge_finding(&judge, &finding, reduction->keeps_lengths);
}

static void check_reduction(const Sample *sample, const Oracle *oracle, const Reduction *reduction,
                            Budget *budget)
{
    g_autofree char *objection = judge_reduction(sample, oracle, reduction, budget);
    if (objection)
        cr_assert_fail("%s\n%s", objection, sample_describe(sample));
}

/* NULL unless the net is small, for many are unbounded and would keep the oracle busy. */
static Oracle *consult(const Sample *sample)
{
    g_auto(Markings) markings = markings_explore(sample->network->net);
    return markings.is_complete ? oracle_new(sample) : NULL;
}

static void check_nets(Sample *draw(uint32_t, NetTraits), uint32_t count, uint32_t *counts)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = draw(seed, NET_TRAITS_ALL);
        Keeps keeps = seed % 7 == 0 ? KEEPS_LENGTHS : 0;
        g_autoptr(Reduction) reduction =
            reduction_new(sample->network, sample->query.goal, keeps, budget);
        g_autoptr(Oracle) oracle = reduction ? consult(sample) : NULL;
        if (!oracle)
            continue;
        cr_assert(reduction->keeps_lengths || !keeps);
        check_reduction(sample, oracle, reduction, budget);
        for (uint32_t r = 0; r < net_rule_count; r++)
            counts[r] += reduction->net->counts[r] > 0;
    }
}

Test(reduction, keeps_the_answers_of_nets)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, net_rule_count);
    check_nets(sample_net_new, sample_count(200), counts);
    check_nets(sample_reducible_new, sample_count(600), counts);
    for (uint32_t r = 0; r < net_rule_count; r++) {
        bool is_for_liveness = net_rules[r].at_transition == remove_twin_transition ||
                               net_rules[r].at_transition == remove_covered_loop;
        cr_log_info("%s: %u samples", net_rules[r].name, counts[r]);
        cr_expect(counts[r] > 0 || is_for_liveness, "%s never applies", net_rules[r].name);
    }
}

/* The work that a meter has not handed over yet does not stop it, so the sample must be large. */
Test(reduction, is_right_wherever_the_budget_stops_it)
{
    enum {
        LENGTH = 600
    };
    Net *net = net_new();
    for (uint32_t p = 0; p <= LENGTH; p++)
        net_add_place(net, "p", p == 0);
    for (uint32_t t = 0; t < LENGTH; t++) {
        net_add_arc(net, ARC_INPUT, t, net_add_transition(net, "t", (Position){0}), 1);
        net_add_arc(net, ARC_OUTPUT, t + 1, t, 1);
    }
    net_finish(net);
    g_autoptr(Network) network = net_network(net);
    Sample sample = {.network = network, .query.goal = network_read_cell(network, LENGTH)};
    g_autoptr(Oracle) oracle = oracle_new(&sample);
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t partial_count = 0;
    for (uint64_t work = 100000; work < 2000000; work += work / 4) {
        g_autoptr(Budget) fork = budget_fork(budget, work, 0);
        g_autoptr(Reduction) reduction = reduction_new(network, sample.query.goal, 0, fork);
        if (reduction) {
            cr_assert_null(judge_reduction(&sample, oracle, reduction, budget));
            partial_count += reduction->network->edge_count > 1;
        }
    }
    cr_assert(partial_count > 0);
}

Test(reduction, keeps_the_answers_of_networks)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t cut_count = 0;
    for (uint32_t seed = 1; seed <= sample_count(150); seed++) {
        g_autoptr(Sample) sample = sample_new(seed, seed % 4 ? FEATURES_UNTIMED : FEATURES_ALL);
        g_autoptr(Reduction) reduction =
            reduction_new(sample->network, sample->query.goal, 0, budget);
        g_autoptr(Oracle) oracle = reduction ? oracle_new(sample) : NULL;
        if (oracle)
            check_reduction(sample, oracle, reduction, budget);
        cut_count += oracle != NULL;
    }
    cr_log_info("%u cones", cut_count);
    cr_assert(cut_count > 0);
}

Test(reduction, keeps_the_answers_of_loosely_coupled_networks)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t with_all_processes = 0, with_fewer = 0;
    for (uint32_t seed = 1; seed <= sample_count(40); seed++) {
        bool is_timed = seed % 4 == 0;
        g_autofree char *formula = NULL;
        g_autofree char *text = loose_model(seed, is_timed, &formula);
        g_autoptr(Model) model = ask_model(text);
        Network *network = model->network;
        const Query *query = ask_query(model, formula);
        Sample sample = {seed, is_timed ? FEATURE_CLOCKS : 0, network, .query = *query};
        g_autoptr(Reduction) reduction = reduction_new(network, query->goal, 0, budget);
        g_autoptr(Oracle) oracle = reduction ? oracle_new(&sample) : NULL;
        if (!oracle)
            continue;
        g_autofree char *objection = judge_reduction(&sample, oracle, reduction, budget);
        cr_assert(!objection, "%s\n%s\n%s", objection, text, formula);
        *(reduction->network->edge_count < network->edge_count ? &with_fewer
                                                               : &with_all_processes) += 1;
    }
    cr_log_info("%u with all processes, %u with fewer", with_all_processes, with_fewer);
    cr_assert(with_all_processes > 0 && with_fewer > 0);
}

/* As the default search does, which would finish these models before it came to reduce them. */
static void carry_on_cone(const Network *network, const Expr *goal, Passengers passengers)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(ExprPool) pool = expr_pool_new();
    g_autoptr(Reduction) reduction =
        reduction_new(network, passengers_concern(passengers, goal, pool), 0, budget);
    if (!reduction)
        return;
    g_auto(Search) smaller = structural_open(&(Search){.budget = budget, .threads = 1}, reduction);
    smaller.goal = goal;
    Passengers copies = passengers_transfer(passengers);
    Finding finding = search_with_passengers(&smaller, copies);
    g_clear_pointer(&finding.path, path_free);
    passengers_return(passengers, copies, reduction, budget);
}

Test(reduction, keeps_the_answers_of_passengers)
{
    static const char *const formulas[] = {"E<> P1.s2 && P1.v == 1", "E<> h == 2 && P2.s1"};
    uint32_t decided_count = 0;
    for (uint32_t seed = 1; seed <= sample_count(16); seed++) {
        bool is_timed = seed % 4 == 0;
        g_autofree char *formula = NULL;
        g_autofree char *text = loose_model(seed, is_timed, &formula);
        g_autoptr(Model) model = ask_model(text);
        const Query *query = ask_query(model, formulas[seed / 4 % G_N_ELEMENTS(formulas)]);
        Passenger passenger = passenger_for(query->goal);
        carry_on_cone(model->network, ask_query(model, formula)->goal, (Passengers){&passenger, 1});
        G_GNUC_UNUSED g_autoptr(Path) path = passenger.finding.path;
        Sample sample = {seed, is_timed ? FEATURE_CLOCKS : 0, model->network, .query = *query};
        g_autoptr(Oracle) oracle =
            finding_is_decisive(&passenger.finding) ? oracle_new(&sample) : NULL;
        if (!oracle)
            continue;
        Judge judge = judge_new(&sample, oracle);
        g_autofree char *objection = judge_finding(&judge, &passenger.finding, false);
        cr_assert(!objection, "%s\n%s\n%s", objection, text, formula);
        decided_count++;
    }
    cr_assert(decided_count > 0);
}

Test(reduction, merges_states_that_differ_only_in_stale_values)
{
    static const char text[] = "int[0,9] total, last;"
                               "process P() { int[0,3] v; state a, b; init a; trans"
                               "    a -> b { select i : int[0,3]; assign v = i, last = i; },"
                               "    b -> a { assign total = (total + v) % 10; }; }"
                               "system P;";
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Reduction) reduction =
        reduction_new(model->network, ask_query(model, "E<> total == 7")->goal, 0, budget);
    g_autoptr(Oracle) oracle = oracle_new(
        &(Sample){.network = (Network *)reduction->network, .query.goal = reduction->goal});
    cr_assert_eq(oracle->state_count, 10 + 10 * 4);
}

Test(reduction, keeps_what_lifts_an_inhibitor_only_for_a_relevant_transition)
{
    Net *net = net_new();
    uint32_t goal = net_add_place(net, "goal", 0);
    uint32_t reach = net_add_transition(net, "reach", (Position){0});
    net_add_arc(net, ARC_OUTPUT, goal, reach, 1);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t brake = net_add_place(net, "brake", 3);
        uint32_t held = i == 0 ? reach : net_add_transition(net, "idle", (Position){0});
        net_add_arc(net, ARC_INHIBITOR, brake, held, 1);
        net_add_arc(net, ARC_INPUT, brake, net_add_transition(net, "release", (Position){0}), 1);
    }
    net_finish(net);
    g_autoptr(Network) network = net_network(net);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Reduction) reduction =
        reduction_new(network, network_read_cell(network, goal), KEEPS_LENGTHS, budget);
    cr_assert_eq(reduction->network->edge_count, 2);
}

/* Each branch takes a mutex and gives it back, and a join waits for them all. */
Test(reduction, completes_a_run_to_a_deadlock_with_linear_work)
{
    enum {
        BRANCHES = 2000
    };
    g_autoptr(Net) net = net_new();
    uint32_t mutex = net_add_place(net, "mutex", 1);
    uint32_t join = net_add_transition(net, "join", (Position){0});
    for (uint32_t i = 0; i < BRANCHES; i++) {
        uint32_t leave = net_add_transition(net, "leave", (Position){0});
        uint32_t enter = net_add_transition(net, "enter", (Position){0});
        uint32_t inside = net_add_place(net, "inside", 0);
        uint32_t done = net_add_place(net, "done", 0);
        net_add_arc(net, ARC_INPUT, net_add_place(net, "ready", 1), enter, 1);
        net_add_arc(net, ARC_INPUT, mutex, enter, 1);
        net_add_arc(net, ARC_OUTPUT, inside, enter, 1);
        net_add_arc(net, ARC_INPUT, inside, leave, 1);
        net_add_arc(net, ARC_OUTPUT, mutex, leave, 1);
        net_add_arc(net, ARC_OUTPUT, done, leave, 1);
        net_add_arc(net, ARC_INPUT, done, join, 1);
    }
    net_finish(net);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(NetReduction) reduction =
        net_reduce(net, (NetQuestion){.goal = &(Predicate){.kind = PREDICATE_DEADLOCK}}, budget);
    cr_assert_eq(reduction->net->transition_count, 0);
    uint64_t before = budget->work;
    g_autoptr(GArray) run = net_reduction_lift(reduction, NULL, 0, budget);
    cr_assert_eq(run->len, 2 * BRANCHES + 1);
    cr_assert_lt(budget->work - before, 1000 * BRANCHES);
}

/* The goal fits in 32 bits as it is written, but not with its constants on one side. */
Test(reduction, is_not_made_for_a_goal_that_it_cannot_write)
{
    g_autoptr(Model) model = ask_model("PLACE s, p, q, idle; MARKING s: 3, idle;"
                                       "TRANSITION t CONSUME s; PRODUCE p: 500000000;"
                                       "TRANSITION v CONSUME s; PRODUCE q: 700000000;"
                                       "TRANSITION w CONSUME idle; PRODUCE ;");
    g_autoptr(Budget) budget = budget_new(0, 0);
    const Expr *small = ask_query(model, "E<> 2 * p == 2000000000 - 3 * q")->goal;
    const Expr *large = ask_query(model, "E<> 2 * p - 2000000000 == 2100000000 - 3 * q")->goal;
    g_autoptr(Reduction) made = reduction_new(model->network, small, 0, budget);
    cr_expect_not_null(made);
    cr_expect_null(reduction_new(model->network, large, 0, budget));
}
