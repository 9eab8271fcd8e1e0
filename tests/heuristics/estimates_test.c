#include "heuristics/heuristic.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"

#include <criterion/criterion.h>

typedef struct {
    const Sample *sample;
    const Oracle *oracle;
    const Layout *layout;
} Subject;

typedef struct {
    uint32_t states;   /* from which the goal can be reached in a step or more */
    uint32_t informed; /* of those, with an estimate above 0 */
    uint32_t dead_ends;
} Tally;

/* Compares the estimate of every reachable state with its true distance. Takes the heuristic. */
static void compare(const Subject *subject, Heuristic *heuristic, bool must_be_exact, Tally *tally)
{
    g_autoptr(Heuristic) own = heuristic;
    g_autoptr(Estimator) estimator = own->admissible->start(own->admissible);
    g_autofree Word *state = g_new(Word, subject->layout->word_count);
    if (subject->oracle->shortest != ORACLE_NEVER && own->lower_bound > subject->oracle->shortest)
        cr_assert_fail("lower bound %u\n%s", own->lower_bound, sample_describe(subject->sample));
    for (uint32_t i = 0; i < subject->oracle->state_count; i++) {
        const OracleState *known = &subject->oracle->states[i];
        layout_pack(subject->layout, known->state->cells, state);
        uint32_t estimate = estimator->estimate(estimator, state).distance;
        uint32_t distance = MIN(known->goal_distance, (uint32_t)UNREACHABLE);
        if (must_be_exact ? estimate != distance : estimate > distance)
            cr_assert_fail("estimate %u, distance %u\n%s", estimate, distance,
                           sample_describe(subject->sample));
        tally->states += distance > 0 && distance != UNREACHABLE;
        tally->informed += distance != UNREACHABLE && estimate > 0;
        tally->dead_ends += estimate == UNREACHABLE;
    }
}

typedef void Examiner(const Subject *subject, const HeuristicRequest *request, Tally *tally);

typedef Sample *Sampler(uint32_t seed, uint32_t traits);

static Tally examine_samples(Sampler *draw, uint32_t traits, uint32_t count, Examiner *examine)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    Tally tally = {0};
    for (uint32_t seed = 1; seed <= sample_count(count); seed++) {
        g_autoptr(Sample) sample = draw(seed, traits);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        g_autoptr(Layout) layout = layout_new(sample->network);
        HeuristicRequest request = {sample->network, layout, sample->query.goal, budget};
        if (oracle)
            examine(&(Subject){sample, oracle, layout}, &request, &tally);
    }
    return tally;
}

static void examine_all_heuristics(const Subject *subject, const HeuristicRequest *request,
                                   Tally *tally)
{
    static const uint32_t bounds[] = {1, 2, 5, 12, 100};
    uint32_t seed = subject->sample->seed;
    for (uint32_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
        AbstractionOptions options = {
            bounds[i], seed % 2, (seed / 2 + i) % 4, NULL, seed, 1 + seed % 2, NULL, false};
        compare(subject, abstraction_heuristic_new(request, &options), false, tally);
    }
    compare(subject, fsm_heuristic_new(request), false, tally);
    compare(subject, hamming_heuristic_new(request), false, tally);
}

static void expect_varied(Tally tally)
{
    cr_expect_gt(tally.states, 1000);
    cr_expect_gt(tally.informed, tally.states / 4);
    cr_expect_gt(tally.dead_ends, 100);
}

Test(estimates, none_that_astar_uses_exceeds_the_true_distance)
{
    expect_varied(examine_samples(sample_new, FEATURES_UNTIMED, 250, examine_all_heuristics));
}

Test(estimates, nor_with_clocks)
{
    expect_varied(examine_samples(sample_new, FEATURES_ALL, 250, examine_all_heuristics));
}

static bool has_deadlock_inside(const Expr *goal)
{
    if (goal->kind == EXPR_AND)
        return has_deadlock_inside(goal->operands[0]) || has_deadlock_inside(goal->operands[1]);
    return goal->kind == EXPR_DEADLOCK ? goal->op != OP_EQUAL
                                       : (goal->flags & EXPR_TESTS_DEADLOCK) != 0;
}

static void examine_exactness(const Subject *subject, const HeuristicRequest *request, Tally *tally)
{
    /* The abstraction knows `deadlock` only as a conjunct of the goal, and takes no step that may
     * fault to rule it out. */
    if (has_deadlock_inside(request->goal) ||
        (request->network->may_fault && request->goal->flags & EXPR_TESTS_DEADLOCK))
        return;
    uint32_t seed = subject->sample->seed;
    AbstractionOptions options = {MAX_BOUND, REFINE_LOW,   seed % 4, NULL,
                                  seed,      1 + seed % 2, NULL,     false};
    compare(subject, abstraction_heuristic_new(request, &options), true, tally);
}

Test(estimates, a_large_bound_gives_the_exact_distance_without_clocks)
{
    expect_varied(examine_samples(sample_new, FEATURES_UNTIMED & ~FEATURE_PRIORITIES, 250,
                                  examine_exactness));
}

Test(estimates, none_exceeds_the_true_distance_in_a_net)
{
    expect_varied(examine_samples(sample_net_new, NET_TRAITS_ALL, 70, examine_all_heuristics));
}

enum {
    FEW_TOKENS = 4,
    SMALL_GOAL = 20, /* a greater one may need too many boxes */
};

static void examine_net_exactness(const Subject *subject, const HeuristicRequest *request,
                                  Tally *tally)
{
    const Net *net = request->network->net;
    bool has_few_tokens = true;
    for (uint32_t p = 0; p < net->place_count; p++)
        has_few_tokens &= net->places[p].bound <= FEW_TOKENS;
    if (has_few_tokens && request->goal->size <= SMALL_GOAL)
        examine_exactness(subject, request, tally);
}

Test(estimates, a_large_bound_gives_the_exact_distance_in_a_small_net)
{
    Tally tally = examine_samples(sample_net_new, NET_TRAITS_BOUNDED, 250, examine_net_exactness);
    cr_expect_gt(tally.states, 300);
}
