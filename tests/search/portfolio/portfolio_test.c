#include "bench/generate.h"
#include "search/portfolio/passengers.h"
#include "search/solve.h"
#include "tests/models/ask.h"

#include <string.h>

static const char COUNTERS[] =
    "process P(const int[1, 3] i) { int[0, 9] n; state a; init a;"
    "trans a -> a { guard n < 9 && (n != 5 || i == 1); assign n++; }; } system P;";

static GPtrArray *solve_all(const char *text, const char *const *formulas, const Method *method)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    for (; *formulas; formulas++)
        g_ptr_array_add(queries, (void *)ask_query(model, *formulas));
    g_autoptr(Solver) solver =
        solver_new(model->network, method, (const Query *const *)queries->pdata, queries->len);
    GPtrArray *solutions = g_ptr_array_new_with_free_func((GDestroyNotify)solution_free);
    for (uint32_t i = 0; i < queries->len; i++) {
        g_autoptr(Budget) budget = budget_new(0, 0);
        g_ptr_array_add(solutions, solver_next(solver, budget));
    }
    return solutions;
}

Test(portfolio, one_exploration_settles_later_queries)
{
    static const char *const formulas[] = {"A[] P(1).n + P(2).n != 15", "E<> P(1).n == 3",
                                           "E<> P(2).n + P(3).n == 11", "E<> deadlock", NULL};
    g_autoptr(GPtrArray) all = solve_all(COUNTERS, formulas, &(Method){.threads = 1});
    Solution **solutions = (Solution **)all->pdata;
    cr_expect(solutions[0]->finding.is_complete && !solutions[0]->finding.path);
    cr_expect_eq(path_length(solutions[1]->finding.path), 3);
    cr_expect_eq(solutions[1]->finding.lower_bound, 3);
    cr_expect_eq(solutions[1]->finding.explored, 0);
    cr_expect(solutions[2]->finding.is_complete && !solutions[2]->finding.path);
    cr_expect_eq(solutions[2]->finding.explored, 0);
    cr_expect_eq(path_length(solutions[3]->finding.path), 9 + 5 + 5);
}

Test(portfolio, a_goal_that_a_later_query_shares_is_found_for_both)
{
    static const char *const formulas[] = {"E<> P(1).n == 2", "A[] P(1).n < 2", NULL};
    g_autoptr(GPtrArray) all = solve_all(COUNTERS, formulas, &(Method){.threads = 1});
    for (uint32_t i = 0; i < all->len; i++)
        cr_expect_eq(path_length(((Solution *)all->pdata[i])->finding.path), 2);
}

Test(portfolio, one_thread_and_one_seed_repeat)
{
    g_autofree char *text = generate_model("arbiter", 4, 1, NULL);
    static const char *const formulas[] = {"E<> Client(0).Working && Client(15).Working", NULL};
    g_autoptr(GPtrArray) first = solve_all(text, formulas, &(Method){.threads = 1});
    g_autoptr(GPtrArray) second = solve_all(text, formulas, &(Method){.threads = 1});
    const Finding *one = &((Solution *)first->pdata[0])->finding;
    const Finding *other = &((Solution *)second->pdata[0])->finding;
    cr_assert_eq(one->explored, other->explored);
    cr_assert_eq(one->path->moves->len, other->path->moves->len);
    cr_assert_arr_eq(one->path->moves->data, other->path->moves->data,
                     one->path->moves->len * sizeof(Move));
}

Test(portfolio, a_later_query_that_wraps_does_not_end_the_exploration)
{
    g_autoptr(Model) model = ask_model("PLACE a, b; MARKING a: 3;"
                                       "TRANSITION t CONSUME a; PRODUCE b: 300000000;");
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_auto(Search) search =
        search_open(model->network, ask_query(model, "E<> b == 7")->goal, budget);
    Passenger later = passenger_for(ask_query(model, "E<> 3 * b == 7")->goal);
    Finding finding = search_with_passengers(&search, (Passengers){&later, 1});
    cr_expect(finding.is_complete && !finding.has_overflowed);
    cr_expect_not(finding_is_decisive(&later.finding));
}
