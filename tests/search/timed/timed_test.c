#include "models/zones/frame.h"
#include "search/blind/traversal.h"
#include "tests/search/timed/question.h"
#include "tests/tester/judge.h"

static const Expr *goal_of(Model *model, const char *condition)
{
    g_autofree char *formula = g_strconcat("E<> ", condition, NULL);
    return ask_query(model, formula)->goal;
}

/* The answer on which the sweeps and the space agree. */
static Answer answer(const char *text, const char *condition)
{
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, goal_of(model, condition), 1);
    Answer swept = question_answer(&search, timed_sweep(&search));
    cr_expect_eq(question_answer(&search, timed_breadth_first(&search)), swept, "%s", condition);
    cr_expect_eq(question_answer(&search, traverse(&search, (Itinerary){0}).finding), swept, "%s",
                 condition);
    return swept;
}

#define REACHES(text, condition) cr_expect_eq(answer(text, condition), ANSWER_REACHABLE)
#define MISSES(text, condition) cr_expect_eq(answer(text, condition), ANSWER_UNREACHABLE)
#define FAULTS(text, condition) cr_expect_eq(answer(text, condition), ANSWER_FAULT)

/* Mutual exclusion holds if a process waits as long as another may take to write. */
static char *fischer(int count, int write, int wait)
{
    return g_strdup_printf(
        "int[0,%d] id; process P(const int[1,%d] me) { clock x;"
        "state idle, req { x <= %d }, wait, cs; init idle;"
        "trans idle -> req { guard id == 0; assign x = 0; }, req -> wait { assign x = 0, id = me; "
        "},"
        "wait -> req { guard id == 0; assign x = 0; }, wait -> cs { guard x > %d && id == me; },"
        "cs -> idle { assign id = 0; }; } system P;",
        count, count, write, wait);
}

static Census census_of(const char *text, uint32_t threads)
{
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, goal_of(model, "false"), threads);
    Census census = timed_census(&search);
    cr_assert(census.finding.is_complete);
    return census;
}

Test(timed, the_size_of_the_constants_changes_nothing)
{
    static const int constants[] = {2, 62, 63, 500, 16382, 16383, 1 << 24, MAX_CLOCK_CONSTANT};
    g_autofree char *small = fischer(4, 1, 1);
    uint64_t states = census_of(small, 1).states;
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        g_autofree char *safe = fischer(4, constants[i], constants[i]);
        g_autofree char *unsafe = fischer(4, constants[i], constants[i] - 1);
        cr_expect_eq(census_of(safe, 1).states, states, "for %d", constants[i]);
        MISSES(safe, "P(1).cs && P(2).cs");
        REACHES(unsafe, "P(1).cs && P(2).cs");
    }
}

Test(timed, threads_store_the_same_zones_and_find_the_same_shortest_path)
{
    g_autofree char *text = fischer(7, 2, 2);
    g_autoptr(Model) model = ask_model(text);
    const Expr *goal = goal_of(model, "P(1).cs && forall (i : int[2,7]) P(i).wait");
    uint64_t states = census_of(text, 1).states;
    for (uint32_t threads = 1; threads <= 3; threads++) {
        cr_expect_eq(census_of(text, threads).states, states);
        g_auto(Question) search = question_make(model->network, goal, threads);
        cr_expect_eq(question_answer(&search, timed_sweep(&search)), ANSWER_REACHABLE);
        Finding finding = timed_breadth_first(&search);
        cr_expect_eq(path_length(finding.path), 2 * 7 + 1);
        cr_expect_eq(finding.lower_bound, 2 * 7 + 1);
        cr_expect_eq(question_answer(&search, finding), ANSWER_REACHABLE);
        cr_expect_eq(question_answer(&search, traverse(&search, (Itinerary){0}).finding),
                     ANSWER_REACHABLE);
        search.goal = goal_of(model, "P(1).cs && P(2).cs");
        cr_expect_eq(question_answer(&search, traverse(&search, (Itinerary){0}).finding),
                     ANSWER_UNREACHABLE);
    }
}

Test(timed, receivers_whose_clocks_agree_answer_a_broadcast_together)
{
    const char *text =
        "broadcast chan c; int n; process S() { state a, b; init a; trans a -> b { sync c!; }; }"
        "process R(const int[1,40] i) { clock x; state a; init a;"
        "trans a -> a { guard x > i / 10; sync c?; assign n++; }; } system S, R;";
    REACHES(text, "S.b && n == 19");
    MISSES(text, "S.b && n == 20");
}

/* Each stage has a short way with a narrow zone, and a long one with a zone that covers it. */
Test(timed, wasteful_layers_are_swept_only_if_there_is_a_path)
{
    enum {
        STAGES = 13,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text,
        "const int N = %d; clock y, x[N]; int[0,N] i; process P() { state a, b, end; init a; trans "
        "a -> a { guard i < N && y <= 0; assign x[i] = 0, i++; }, a -> b { guard i < N; },"
        "b -> a { assign x[i] = 0, y = 0, i++; }, a -> end { guard i == N",
        STAGES);
    for (int i = 0; i < STAGES; i++)
        g_string_append_printf(text, " && x[%d] == 1", i);
    g_string_append(text, "; }, end -> end { guard i > 0; assign i--; }; } system P;");
    g_autoptr(Model) model = ask_model(text->str);
    g_auto(Question) search = question_make(model->network, goal_of(model, "false"), 1);
    Finding absent = timed_breadth_first(&search);
    cr_expect(absent.is_complete);
    search.goal = goal_of(model, "P.end && i == 0");
    Finding present = timed_breadth_first(&search);
    cr_expect_lt(2 * absent.explored, present.explored);
    cr_expect_eq(path_length(present.path), 2 * STAGES + 1);
    cr_expect_eq(present.lower_bound, 2 * STAGES + 1);
    cr_expect_eq(question_answer(&search, present), ANSWER_REACHABLE);
}

Test(timed, a_frame_that_moves_equals_one_that_is_set)
{
    g_autofree char *text = fischer(100, 2, 3);
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, goal_of(model, "false"), 1);
    g_autoptr(TimedRules) rules = timed_rules_new(search.rules, &(Observation){0});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t size = search.layout->word_count * sizeof(Word);
    g_autofree Word *state = g_malloc0(size);
    Frame *moved = frame_new(rules);
    Frame *set = frame_new(rules);
    for (int round = 0; round < 200; round++) {
        g_autofree Word *old = g_memdup2(state, size);
        for (int change = 0; change < round % 12; change++)
            field_set(rules->processes[g_rand_int_range(random, 0, 100)].location, state,
                      g_rand_int_range(random, 0, 4));
        frame_move(moved, old, state);
        frame_set(set, state);
        cr_assert_eq(moved->profile_count, set->profile_count);
        cr_assert_arr_eq(moved->profiles, set->profiles, set->profile_count * sizeof(Profile *));
        cr_assert_arr_eq(moved->places, set->places,
                         model->network->clock_count * sizeof(uint32_t));
    }
    frame_free(moved);
    frame_free(set);
}

Test(timed, a_spent_budget_leaves_a_sweep_incomplete)
{
    g_autofree char *text = fischer(3, 2, 2);
    g_autoptr(Model) model = ask_model(text);
    g_auto(Question) search = question_make(model->network, goal_of(model, "false"), 2);
    budget_stop(search.budget, STOP_TIME);
    Finding finding = timed_sweep(&search);
    cr_expect(!finding.is_complete && !finding.path);
}

Test(timed, a_step_faults_only_where_the_clocks_allow_it)
{
    const char *text = "clock x; int[0,1] n; process P() { state a { x <= 3 }, b; init a;"
                       "trans a -> b { guard x > 3; assign n = n + 2; }; } system P;";
    g_autoptr(GString) model = g_string_new(text);
    MISSES(model->str, "P.b");
    FAULTS(model->str, "x > 2 && 1 / n > 0");
    MISSES(model->str, "x > 3 && 1 / n > 0");
    MISSES(model->str, "(x <= 3 || 1 / n > 0) && P.b");
    g_string_replace(model, "x <= 3", "x <= 4", 1);
    FAULTS(model->str, "P.b");
}

Test(timed, clocks_are_set_in_loops_and_branches)
{
    const char *text = "clock x[3]; int[0,2] kept;"
                       "void set() { for (i : int[0,2]) { if (i != kept) x[i] = i; } }"
                       "process P() { state a, b; urgent b; init a;"
                       "trans a -> a { select k : int[0,1]; assign kept = k; },"
                       "a -> b { guard x[2] == 7; assign set(); }; } system P;";
    REACHES(text, "P.b && x[0] == 7 && x[1] == 1 && x[2] == 2");
    REACHES(text, "P.b && x[kept] - x[2] == 5");
    MISSES(text, "P.b && (x[2] != 2 || x[kept] != 7)");
}

static const char *const copier = "system:s\nevent:e\nclock:1:x\nclock:1:y\nclock:1:z\nprocess:P\n"
                                  "location:P:a{initial: : invariant: y <= 2}\n"
                                  "location:P:b{urgent:}\nlocation:P:c{urgent:}\n"
                                  "edge:P:a:b:e{do: x = 3 + y; y = 0}\n"
                                  "edge:P:b:c:e{do: z = 1 + x; x = 0}\n";

Test(timed, a_copied_clock_carries_its_value_along)
{
    REACHES(copier, "P.c && z == 6");
    REACHES(copier, "P.c && z - y == 4");
    MISSES(copier, "P.c && (z > 6 || z < 4)");
    MISSES(copier, "P.c && z - x > 6");
}

Test(timed, what_zones_cannot_decide_is_refused_by_name)
{
    g_autofree char *text = g_strconcat(copier, "edge:P:c:c:e{do: z = 1 + z}\n", NULL);
    REACHES(text, "z == 30");
    g_autoptr(Model) shifting = ask_model(text);
    cr_expect(
        strstr(timed_refusal(shifting->network, goal_of(shifting, "z - y == 30")), "x = y + c"));

    g_autoptr(Model) watch =
        ask_model("clock x; process P() { state a { x' == 0 }; init a; } system P;");
    cr_expect_str_eq(timed_refusal(watch->network, goal_of(watch, "x > 1")), "stopwatches");
}

/* At b, x equals y. Lower and upper ceilings forget that, and suspect a deadlock. */
Test(timed, a_deadlock_that_only_the_abstraction_has_is_not_reported)
{
    const char *text = "clock x, y; process P() { state a, b; urgent b; init a;"
                       "trans a -> b { }, b -> a { guard x <= 1; }, b -> a { guard y >= 1; }; }"
                       "system P;";
    MISSES(text, "deadlock");
    cr_expect_eq(census_of(text, 1).deadlocks, 0);
    g_autoptr(GString) stuck = g_string_new(text);
    g_string_replace(stuck, "y >= 1", "y >= 2", 1);
    REACHES(stuck->str, "deadlock");
    MISSES(stuck->str, "deadlock && (x <= 1 || x >= 2)");
    MISSES(stuck->str, "P.b && !deadlock && x > 1 && x < 2");
    cr_expect_gt(census_of(stuck->str, 1).deadlocks, 0);
}

Test(timed, a_program_counter_is_as_good_as_locations)
{
    const char *counted = "int[0,4] id; process P(const int[1,4] me) { clock x; int[0,3] pc;"
                          "state s { pc == 1 imply x <= 2 }; init s;"
                          "trans s -> s { guard pc == 0 && id == 0; assign x = 0, pc = 1; },"
                          "s -> s { guard pc == 1; assign x = 0, id = me, pc = 2; },"
                          "s -> s { guard pc == 2 && id == 0; assign x = 0, pc = 1; },"
                          "s -> s { guard pc == 2 && x > 2 && id == me; assign pc = 3; },"
                          "s -> s { guard pc == 3; assign id = 0, pc = 0; }; } system P;";
    g_autofree char *located = fischer(4, 2, 2);
    cr_expect_eq(census_of(counted, 1).states, census_of(located, 1).states);
}

Test(timed, thousands_of_clocks_cost_little_while_few_are_active)
{
    const char *text = "int[0,2000] turn; process P(const int[0,1999] me) { clock x;"
                       "state a, b { x <= 2 }, c; init a;"
                       "trans a -> b { guard turn == me; assign x = 0; },"
                       "b -> c { guard x >= 1; assign turn++; }; } system P;";
    cr_expect_eq(census_of(text, 1).states, 2 * 2000 + 1);
}

/* Makes some edges end with `x = y + c`. Offsets would shift the diagonals without end. */
static void add_copies(Sample *sample, int32_t most_offset)
{
    Network *network = sample->network;
    ExprPool *pool = network->pool;
    g_autoptr(GRand) random = g_rand_new_with_seed(sample->seed);
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Expr *clock =
            expr_constant(pool, g_rand_int_range(random, 1, (int32_t)network->clock_count));
        const Expr *source =
            expr_constant(pool, g_rand_int_range(random, 1, (int32_t)network->clock_count));
        const Expr *offset = expr_constant(pool, g_rand_int_range(random, 0, most_offset + 1));
        if (g_rand_int_range(random, 0, 3) == 0)
            network->edges[e].update =
                expr_sequence(pool, network->edges[e].update,
                              expr_clock_set(pool, clock, source, offset, (Position){0}));
    }
}

Test(timed, copies_agree_with_integer_time)
{
    uint32_t judged = 0;
    for (uint32_t seed = 1; seed <= sample_count(100); seed++) {
        bool has_offsets = seed % 2;
        g_autoptr(Sample) sample =
            sample_new(seed, has_offsets ? FEATURES_CLOSED & ~FEATURE_DIAGONALS : FEATURES_CLOSED);
        add_copies(sample, has_offsets ? 2 : 0);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        Judge judge = judge_new(sample, oracle);
        g_auto(Question) search = question_make(sample->network, sample->query.goal, 1);
        Finding finding = timed_breadth_first(&search);
        char *objection = judge_finding(&judge, &finding, true);
        cr_assert_null(objection, "%s\n%s", objection, sample_describe(sample));
        g_clear_pointer(&finding.path, path_free);
        judged++;
    }
    cr_assert_gt(judged, sample_count(50));
}
