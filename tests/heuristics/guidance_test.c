#include "heuristics/heuristic.h"
#include "tests/models/ask.h"

typedef struct {
    uint32_t greedy, admissible; /* of the initial state */
    bool is_final;
} Opening;

static Opening opening_of(const char *text, const char *formula, uint32_t bound)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Layout) layout = layout_new(model->network);
    g_autoptr(Budget) budget = budget_new(0, 0);
    HeuristicRequest request = {model->network, layout, ask_query(model, formula)->goal, budget};
    g_autoptr(Groundwork) groundwork = groundwork_new(&request, NULL);
    g_autoptr(Heuristic) heuristic =
        abstraction_heuristic_on(groundwork, &request, &(AbstractionOptions){.bound = bound});
    cr_assert_gt(budget->work, 0);
    g_autofree int32_t *cells = g_new(int32_t, model->network->cell_count);
    g_autofree Word *state = g_new(Word, layout->word_count);
    network_first_initial(model->network, cells);
    layout_pack(layout, cells, state);
    g_autoptr(Estimator) greedy = heuristic->start(heuristic);
    g_autoptr(Estimator) admissible = heuristic->admissible->start(heuristic->admissible);
    return (Opening){greedy->estimate(greedy, state).distance,
                     admissible->estimate(admissible, state).distance, heuristic->is_final};
}

Test(guidance, only_greedy_search_sees_the_gap_of_a_wide_variable)
{
    const char *leaps = "int[0,9000] n; process P() { state a; init a; trans "
                        "a -> a { guard n < 8000; assign n += 1000; }; } system P;";
    Opening opening = opening_of(leaps, "E<> n == 5000", 100);
    cr_expect_geq(opening.greedy, 5000);
    cr_expect_leq(opening.admissible, 5);
}

Test(guidance, a_heuristic_is_final_once_the_bound_costs_nothing)
{
    const char *counter = "int[0,50] n; process P() { state a; init a; trans "
                          "a -> a { guard n < 50; assign n++; }; } system P;";
    cr_expect_not(opening_of(counter, "E<> n == 50", 10).is_final);
    Opening opening = opening_of(counter, "E<> n == 50", 100);
    cr_expect(opening.is_final);
    cr_expect_eq(opening.admissible, 50);
}

Test(guidance, a_hub_leaves_each_process_its_own_steps)
{
    const char *star = "typedef int[0,99] id_t; chan come[id_t], stop[id_t];"
                       "process Car(const id_t i) { state away, near, still; init away; trans"
                       "  away -> near { sync come[i]!; }, near -> still { sync stop[i]?; }; }"
                       "process Hub() { state idle, busy, done; init idle; trans"
                       "  idle -> busy { select i : id_t; sync come[i]?; },"
                       "  busy -> idle { select i : id_t; sync stop[i]!; }, idle -> done {}; }"
                       "system Car, Hub;";
    cr_expect_geq(opening_of(star, "E<> Hub.done && forall (i : id_t) Car(i).still", 30).admissible,
                  201);
}

Test(guidance, shares_add_up_what_no_one_database_can_hold)
{
    const char *climbers =
        "typedef int[0,3] id_t; int[0,9] height[id_t]; int[0,4] resting;"
        "process Climber(const id_t i) { state up, rest, top; init up; trans"
        "  up -> rest { guard height[i] < 9 && resting < 4; assign resting++; },"
        "  rest -> up { guard height[i] < 9 && resting > 0; assign resting--, height[i]++; },"
        "  up -> top { guard height[i] == 9; }; } system Climber;";
    cr_expect_eq(opening_of(climbers, "E<> forall (i : id_t) Climber(i).top", 30).admissible,
                 4 * 19);
}
