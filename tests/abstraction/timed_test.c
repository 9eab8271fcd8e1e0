#include "abstraction/timed/projection.h"
#include "abstraction/timed/timed_database.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"

/* Gives the number of states whose estimate is above 0. */
static uint32_t compare(const Sample *sample, const Oracle *oracle, const Pattern *pattern)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Layout) layout = layout_new(sample->network);
    g_autoptr(Relaxation) projection = projection_new(sample->network, sample->query.goal, pattern);
    g_autoptr(ZoneGraph) graph = zone_graph_new(projection, layout, pattern->cells, budget);
    g_autofree Word *state = g_new(Word, 2 * layout->word_count);
    if (oracle->shortest != ORACLE_NEVER && graph->initial_distance > oracle->shortest)
        cr_assert_fail("lower bound %u\n%s", graph->initial_distance, sample_describe(sample));
    uint32_t informed = 0;
    for (uint32_t i = 0; i < oracle->state_count; i++) {
        layout_pack(layout, oracle->states[i].state->cells, state);
        uint32_t estimate = zone_graph_distance(graph, state, state + layout->word_count);
        if (estimate > oracle->states[i].goal_distance)
            cr_assert_fail("estimate %u, distance %u\n%s", estimate,
                           oracle->states[i].goal_distance, sample_describe(sample));
        informed += estimate > 0;
    }
    return informed;
}

Test(timed_database, no_pattern_overestimates)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    Features features = FEATURES_ALL & ~(FEATURE_PRIORITIES | FEATURE_DEADLOCK_GOALS);
    uint32_t informed = 0; /* by patterns that drop a process */
    for (uint32_t seed = 1; seed <= sample_count(70); seed++) {
        /* Shared variables tie most processes together. */
        Features ties = seed % 4 ? FEATURE_VARIABLES | FEATURE_ARRAYS | FEATURE_MESSAGES : 0;
        g_autoptr(Sample) sample = sample_new(seed, features & ~ties);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        const Network *network = sample->network;
        g_auto(Pattern) pattern = pattern_of_goal(network, sample->query.goal);
        for (uint32_t p = 0; oracle && p <= network->process_count; p++) {
            if (p > 0 && pattern.processes[p - 1])
                continue;
            if (p > 0)
                pattern_keep(&pattern, network, p - 1);
            pattern_close(&pattern, network, budget);
            informed += compare(sample, oracle, &pattern) *
                        (pattern.process_count < network->process_count);
        }
    }
    cr_expect_gt(informed, 100);
}

/* The initial distance, and the number of processes that it took. */
static void expect_database(const char *text, const char *formula, uint32_t distance,
                            uint32_t processes)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Layout) layout = layout_new(model->network);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(TimedDatabase) database = timed_database_build(
        model->network, layout, ask_query(model, formula)->goal, &(AbstractionOptions){0}, budget);
    cr_assert_not_null(database.graph);
    cr_expect_eq(database.graph->initial_distance, distance);
    uint32_t count = 0;
    for (uint32_t p = 0; p < model->network->process_count; p++)
        count += database.processes[p];
    cr_expect_eq(count, processes);
}

#define WATCHED(period)                                                                            \
    "chan ping;"                                                                                   \
    "process Dog() { clock x; state calm, barking; init calm; trans"                               \
    "  calm -> calm { sync ping?; assign x = 0; }, calm -> barking { guard x > 10; }; }"           \
    "process Heart() { clock y; state a { y <= " #period " }, b { y <= " #period                   \
    " }; init a; trans"                                                                            \
    "  a -> b {}, b -> a { sync ping!; assign y = 0; }; }"                                         \
    "process Crowd(const int[0,39] i) { clock z; state a, b; init a; trans"                        \
    "  a -> b { assign z = 0; }, b -> a { guard z > i; }; }"                                       \
    "system Dog, Heart, Crowd;"

Test(timed_database, the_pattern_grows_by_the_process_that_decides_the_timing)
{
    expect_database(WATCHED(10), "E<> Dog.barking", UNREACHABLE, 2);
    expect_database(WATCHED(11), "E<> Dog.barking", 1, 2);
}

Test(timed_database, it_counts_the_steps_that_waiting_forces)
{
    expect_database("clock total; process P() { clock x; state a { x <= 2 }, b; init a; trans"
                    "  a -> a { assign x = 0; }, a -> b {}; } system P;",
                    "E<> P.a && total >= 20", 9, 1);
}

Test(timed_database, a_dropped_process_that_is_committed_may_take_a_kept_one_along)
{
    expect_database("clock x; chan go;"
                    "process Stuck() { state a, b; commit a; init a; }"
                    "process Led() { state a, b; init a; trans a -> b { sync go?; }; }"
                    "process Lead() { state a, b; commit a; init a; trans a -> b { sync go!; }; }"
                    "system Stuck, Led, Lead;",
                    "E<> Stuck.a && Led.b", 1, 3);
}

Test(timed_database, an_offer_is_never_urgent)
{
    expect_database("urgent chan go;"
                    "process P() { clock x; state a, served, late; init a; trans"
                    "  a -> served { sync go?; }, a -> late { guard x > 5; }; }"
                    "process Slow() { state a, b; init a; trans a -> b {}, b -> a { sync go!; }; }"
                    "system P, Slow;",
                    "E<> P.late", 1, 2);
}

Test(timed_database, a_process_that_sets_a_kept_clock_is_kept)
{
    expect_database("clock lease;"
                    "process P() { clock x; state a { lease <= 2 }, b; init a; trans"
                    "  a -> b { guard x >= 5; }; }"
                    "process Renew() { state a; init a; trans a -> a { assign lease = 0; }; }"
                    "system P, Renew;",
                    "E<> P.b", 3, 2);
}
