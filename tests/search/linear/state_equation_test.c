#include "search/linear/state_equation.h"

#include "models/net/invariants.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

enum {
    EFFORT = 2000000,
};

static const Predicate deadlock = {.kind = PREDICATE_DEADLOCK};

static Reachability reach_within(const char *text, const char *formula, uint64_t effort)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(StateEquation) equation = state_equation_new(model->network->net, budget);
    const Predicate *goal = predicate_read(arena, model->network, ask_query(model, formula)->goal);
    return state_equation_reach(equation, goal, ANY_LENGTH, effort);
}

static bool excludes(const char *text, const char *formula)
{
    Reachability answer = reach_within(text, formula, EFFORT);
    cr_assert_null(answer.run);
    return answer.is_excluded;
}

static uint32_t run_length(const char *text, const char *formula)
{
    g_autoptr(GArray) run = reach_within(text, formula, 10 * EFFORT).run;
    cr_assert_not_null(run);
    return run->len;
}

/* Any two places gain or lose a token together, so fractions reach every marking. */
#define PAIRS                                                                                      \
    "PLACE a, b, c; MARKING ;"                                                                     \
    "TRANSITION t1 CONSUME ; PRODUCE a, b; TRANSITION u1 CONSUME a, b; PRODUCE ;"                  \
    "TRANSITION t2 CONSUME ; PRODUCE b, c; TRANSITION u2 CONSUME b, c; PRODUCE ;"                  \
    "TRANSITION t3 CONSUME ; PRODUCE a, c; TRANSITION u3 CONSUME a, c; PRODUCE ;"

Test(state_equation, parity_excludes_what_fractions_reach)
{
    cr_expect(excludes(PAIRS, "E<> a + b + c == 7"));
    cr_expect(excludes(PAIRS, "E<> a == 1 && b == 0 && c == 0"));
    cr_expect_eq(run_length(PAIRS, "E<> a == 2 && b == 0 && c == 0"), 3);
}

Test(state_equation, no_effort_proves_nothing)
{
    Reachability answer = reach_within(PAIRS, "E<> a == 1 && b == 0 && c == 0", 0);
    cr_expect_not(answer.is_excluded);
    cr_expect_null(answer.run);
}

/* Each process may enter only while the other is idle, which no invariant can tell. */
Test(state_equation, a_trap_proves_mutual_exclusion)
{
    cr_expect(
        excludes("PLACE i1, c1, i2, c2; MARKING i1, i2;"
                 "TRANSITION e1 CONSUME i1, i2; PRODUCE c1, i2;"
                 "TRANSITION e2 CONSUME i2, i1; PRODUCE c2, i1;"
                 "TRANSITION l1 CONSUME c1; PRODUCE i1; TRANSITION l2 CONSUME c2; PRODUCE i2;",
                 "E<> c1 + c2 == 2"));
}

Test(state_equation, a_transition_that_reads_what_never_coincides_is_ruled_out)
{
    cr_expect(excludes("PLACE a, b, goal; MARKING a;"
                       "TRANSITION on CONSUME a; PRODUCE b; TRANSITION off CONSUME b; PRODUCE a;"
                       "TRANSITION both CONSUME a, b; PRODUCE a, b, goal;",
                       "E<> goal > 0"));
}

Test(state_equation, a_run_borrows_the_tokens_that_it_reads)
{
    cr_expect_eq(run_length("PLACE bank, hand, goal; MARKING bank: 9;"
                            "TRANSITION borrow CONSUME bank; PRODUCE hand;"
                            "TRANSITION repay CONSUME hand; PRODUCE bank;"
                            "TRANSITION show CONSUME hand: 5; PRODUCE hand: 5, goal;",
                            "E<> goal > 0 && bank == 9"),
                 11);
}

static int64_t oracle_maximum(const Oracle *oracle, LinearSum sum)
{
    int64_t most = INT64_MIN;
    for (uint32_t s = 0; s < oracle->state_count; s++) {
        int64_t value = sum.constant;
        for (uint32_t i = 0; i < sum.count; i++)
            value += sum.summands[i].factor * oracle->states[s].state->cells[sum.summands[i].cell];
        most = MAX(most, value);
    }
    return most;
}

Test(state_equation, one_solver_brackets_many_maxima)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t asked = 0, exact = 0;
    for (uint32_t seed = 0; seed < sample_count(40); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        const Net *net = sample->network->net;
        g_autoptr(StateEquation) equation = state_equation_new(net, budget);
        for (uint32_t p = 0; oracle && p + 2 < net->place_count; p++, asked++) {
            Summand summands[] = {{p, 1}, {p + 2, p % 3 ? 2 : -1}};
            LinearSum sum = {summands, 1 + seed % 2, .constant = p};
            Maximum maximum = state_equation_maximum(equation, sum, EFFORT);
            int64_t truth = oracle_maximum(oracle, sum);
            if (maximum.reached > truth || truth > maximum.bound)
                cr_assert_fail("place %u\n%s", p, sample_describe(sample));
            exact += maximum.reached == maximum.bound;
        }
    }
    cr_expect_gt(exact, asked * 9 / 10);
}

Test(state_equation, an_unbounded_sum_has_no_bound)
{
    g_autoptr(Model) model = ask_model(PAIRS);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(StateEquation) equation = state_equation_new(model->network->net, budget);
    LinearSum sum = {&(Summand){0, 1}, .count = 1};
    cr_expect_eq(state_equation_maximum(equation, sum, UNLIMITED_WORK).bound, INT64_MAX);
}

static uint32_t place_set(NetArcs arcs)
{
    uint32_t set = 0;
    FOR_EACH_NET_ARC (arc, arcs)
        set |= 1U << arc->node;
    return set;
}

/* The greatest trap or siphon within the set. */
static uint32_t closed_part(const Net *net, uint32_t set, bool is_trap)
{
    for (uint32_t before = 0; before != set;) {
        before = set;
        for (uint32_t t = 0; t < net->transition_count; t++) {
            const NetTransition *own = &net->transitions[t];
            if (!(place_set(is_trap ? own->outputs : own->inputs) & set))
                set &= ~place_set(is_trap ? own->inputs : own->outputs);
        }
    }
    return set;
}

static bool has_commoner_property(const Net *net)
{
    uint32_t marked = 0;
    for (uint32_t p = 0; p < net->place_count; p++)
        marked |= (uint32_t)(net->places[p].initial > 0) << p;
    for (uint32_t set = (1U << net->place_count) - 1; set > 0; set--)
        if (closed_part(net, set, false) == set && !(closed_part(net, set, true) & marked))
            return false;
    return true;
}

/* Each transition takes from one or two places, and gives to two others or the same. */
static Net *draw_ordinary_net(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Net *net = net_new();
    uint32_t size = 3 + seed % 5;
    for (uint32_t p = 0; p < size; p++)
        net_add_place(net, "p", g_rand_boolean(random));
    for (uint32_t t = 0; t < size + 1; t++) {
        net_add_transition(net, "t", (Position){0});
        uint32_t input = g_rand_int(random) % size, output = g_rand_int(random) % size;
        net_add_arc(net, ARC_INPUT, t % size, t, 1);
        net_add_arc(net, ARC_INPUT, input, t, input != t % size);
        net_add_arc(net, ARC_OUTPUT, (t + 1) % size, t, 1);
        net_add_arc(net, ARC_OUTPUT, output, t, output != (t + 1) % size);
    }
    net_finish(net);
    return net;
}

Test(state_equation, a_marked_trap_in_every_siphon_proves_freedom_from_deadlock)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    uint32_t proved = 0;
    for (uint32_t seed = 0; seed < sample_count(400); seed++) {
        g_autoptr(Net) net = draw_ordinary_net(seed);
        if (!has_commoner_property(net))
            continue;
        g_autoptr(StateEquation) equation = state_equation_new(net, budget);
        cr_assert(state_equation_excludes(equation, &deadlock, EFFORT), "seed %u", seed);
        proved++;
    }
    cr_expect_gt(proved, 10);
}

/* From 1 to MAX_TOKENS. Half are small, and the rest are of any size or near the limit. */
static int32_t draw_amount(GRand *random)
{
    int32_t small = g_rand_int_range(random, 1, 4);
    switch (g_rand_int_range(random, 0, 4)) {
    case 0:
        return MAX_TOKENS / g_rand_int_range(random, 1, 6) + 1 - small;
    case 1:
        return g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 30));
    default:
        return small;
    }
}

static Net *draw_heavy_net(GRand *random)
{
    Net *net = net_new();
    int32_t size = g_rand_int_range(random, 2, 7);
    for (int32_t p = 0; p < size; p++)
        net_add_place(net, "p", g_rand_boolean(random) ? draw_amount(random) : 0);
    for (int32_t t = g_rand_int_range(random, 1, 7); t > 0; t--) {
        uint32_t transition = net_add_transition(net, "t", (Position){0});
        for (int32_t p = 0; p < size; p++)
            for (ArcKind kind = ARC_INPUT; kind <= ARC_INHIBITOR; kind++)
                if (g_rand_int_range(random, 0, kind == ARC_INHIBITOR ? 5 * size : size) == 0)
                    net_add_arc(net, kind, p, transition, draw_amount(random));
    }
    net_finish(net);
    net_find_invariants(net);
    return net;
}

/* Fires at random for as long as the tokens fit, and gives the number of firings. */
static uint32_t wander(const Net *net, GRand *random, int32_t *marking)
{
    uint32_t length = 0;
    for (uint32_t p = 0; p < net->place_count; p++)
        marking[p] = net->places[p].initial;
    for (int tries = 0; tries < 20; tries++) {
        const NetTransition *transition =
            &net->transitions[g_rand_int(random) % net->transition_count];
        bool may_fire = transition_is_enabled(transition, marking);
        FOR_EACH_NET_ARC (arc, transition->effects)
            may_fire &= marking[arc->node] + arc->weight <= MAX_TOKENS;
        if (may_fire)
            transition_fire(transition, marking);
        length += may_fire;
    }
    return length;
}

/* Equations with large factors that the marking meets. */
static const Predicate *draw_goal_at(Arena *arena, GRand *random, const int32_t *marking,
                                     uint32_t size)
{
    const Predicate *atoms[8];
    for (uint32_t i = 0; i < G_N_ELEMENTS(atoms); i += 2) {
        uint32_t place = g_rand_int(random) % size;
        Summand summands[] = {{place, draw_amount(random)},
                              {(place + 1) % size, (int32_t)(i / 2 % 3 - 1) * draw_amount(random)}};
        LinearSum sum;
        linear_sum_make(arena, summands, 2, 0, &sum);
        sum.constant = -(int64_t)linear_sum_value(sum, marking);
        atoms[i] = predicate_at_most(arena, sum);
        atoms[i + 1] = predicate_at_least(arena, sum, 0);
    }
    return predicate_join(arena, PREDICATE_ALL, atoms, 2 + g_rand_int(random) % 7);
}

Test(state_equation, nothing_reached_is_excluded_however_large_the_numbers)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (uint32_t seed = 0; seed < sample_count(100); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = draw_heavy_net(random);
        g_autoptr(StateEquation) equation = state_equation_new(net, budget);
        g_autofree int32_t *marking = g_new(int32_t, net->place_count);
        for (int question = 0; question < 4; question++) {
            uint32_t length = wander(net, random, marking);
            for (uint32_t p = 0; p < net->place_count; p++)
                if (marking[p] > net->places[p].bound)
                    cr_assert_fail("seed %u", seed);
            const Predicate *goal = draw_goal_at(net->arena, random, marking, net->place_count);
            Reachability answer = state_equation_reach(
                equation, goal, question % 2 ? length : ANY_LENGTH, EFFORT / 10);
            g_clear_pointer(&answer.run, g_array_unref);
            if (answer.is_excluded)
                cr_assert_fail("seed %u", seed);
        }
    }
}
