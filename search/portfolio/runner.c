#include "search/portfolio/runner.h"

#include "search/blind/blind.h"
#include "search/confined.h"
#include "search/linear/linear.h"
#include "search/shorten/shorten.h"
#include "search/shortest/shortest.h"
#include "search/structural.h"
#include "search/stubborn/reduced.h"
#include "search/symmetry/payoff.h"
#include "search/timed/timed.h"
#include "search/walk/absence.h"
#include "search/walk/walk.h"
#include "search/widening.h"

enum {
    COUNTING_EFFORT = 200000000,
};

static void conclude(Runner *runner, const char *method, Finding finding)
{
    runner->solution.method = g_strdup(method);
    runner->solution.finding = finding;
}

static void run_exhaustive(Runner *runner)
{
    Search *search = &runner->search;
    search->forecast = &runner->paddock->forecast;
    if (timed_refusal(search->network, search->goal))
        conclude(runner, "over-approximation", search_for_absence(search));
    else if (search->symmetry)
        conclude(runner,
                 network_is_timed(search->network) ? "exhaustive, symmetry" : "bfs, symmetry",
                 search_exhaustively(search));
    else
        conclude(runner, network_is_timed(search->network) ? "exhaustive" : "bfs",
                 search_with_passengers(search, runner->paddock->passengers));
}

static void run_walk(Runner *runner)
{
    conclude(runner, "walk", search_walks(&runner->search, NULL));
}

static void run_reduction(Runner *runner)
{
    runner->paddock->reduction = structural_reduction(&runner->search, runner->paddock->method, 0);
}

static void run_equation(Runner *runner)
{
    conclude(runner, "state equation", search_state_equation(&runner->search));
}

static void run_stubborn(Runner *runner)
{
    conclude(runner, "dfs, stubborn sets", search_widening(&runner->search, search_reduced));
}

static void run_symmetry(Runner *runner)
{
    runner->paddock->symmetry = symmetry_find_worthwhile(&runner->search);
}

static void run_groundwork(Runner *runner)
{
    guide_lay_groundwork(runner->paddock->guide, &runner->search);
}

static void run_confined(Runner *runner)
{
    Finding finding = search_confined(&runner->search, guide_groundwork(runner->paddock->guide));
    if (path_overflows(runner->search.network, finding.path))
        g_clear_pointer(&finding.path, path_free);
    conclude(runner, "confined greedy", finding);
}

/* A guide reads states in one layout, so each wider one gets its own. */
static void run_greedy(Runner *runner)
{
    Solution *solution = &runner->solution;
    g_auto(Widening) widening = widening_make(&runner->search);
    guide_search(runner->paddock->guide, &widening.search, ORDER_GREEDY, solution);
    while (widening_retry(&widening, &solution->finding)) {
        g_autoptr(Guide) guide = guide_new(runner->paddock->method);
        g_free(solution->method);
        guide_search(guide, &widening.search, ORDER_GREEDY, solution);
    }
}

static void run_counting(Runner *runner)
{
    search_state_equation_improve(&runner->search, &runner->solution.finding, COUNTING_EFFORT);
}

static void run_proof(Runner *runner)
{
    search_shortest(&runner->search, &runner->solution.finding);
}

static void run_shorten(Runner *runner)
{
    shorten(&runner->search, guide_heuristic(runner->paddock->guide), &runner->solution.finding);
}

static const struct {
    void (*run)(Runner *runner);
    bool is_bulky;
} roles[ROLE_COUNT] = {
    [ROLE_EXHAUSTIVE] = {run_exhaustive, false}, [ROLE_WALK] = {run_walk, false},
    [ROLE_REDUCTION] = {run_reduction, false},   [ROLE_EQUATION] = {run_equation, true},
    [ROLE_STUBBORN] = {run_stubborn, true},      [ROLE_GROUNDWORK] = {run_groundwork, true},
    [ROLE_CONFINED] = {run_confined, true},      [ROLE_GREEDY] = {run_greedy, true},
    [ROLE_COUNTING] = {run_counting, true},      [ROLE_PROOF] = {run_proof, true},
    [ROLE_SHORTEN] = {run_shorten, false},       [ROLE_SYMMETRY] = {run_symmetry, true},
};

void runner_run(void *data, Budget *budget)
{
    Runner *runner = data;
    runner->search.budget = budget;
    roles[runner->role].run(runner);
}

bool role_is_bulky(Role role)
{
    return roles[role].is_bulky;
}
