#include "search/solve.h"

#include "search/blind/blind.h"
#include "search/named.h"
#include "search/portfolio/climb.h"
#include "search/portfolio/portfolio.h"
#include "search/stubborn/reduced.h"
#include "search/symmetry/symmetry.h"
#include "search/timed/timed.h"
#include "search/widening.h"

struct Solver {
    const Network *network;
    const Method *method;
    const Query *const *queries;
    Passenger *passengers; /* by query */
    uint32_t count, next;
    Search compiled; /* all zero until a query needs it */
};

static bool asks_for_run(const Query *query)
{
    return query->kind == QUERY_POSSIBLY || query->kind == QUERY_INVARIANTLY;
}

static bool is_default(const Method *method)
{
    return method->search == SEARCH_AUTO && method->heuristic == HEURISTIC_AUTO &&
           method->abstraction.bound == 0;
}

Solver *solver_new(const Network *network, const Method *method, const Query *const *queries,
                   uint32_t count)
{
    Solver *solver = g_new(Solver, 1);
    *solver = (Solver){network, method, queries, g_new(Passenger, count), .count = count};
    for (uint32_t i = 0; i < count; i++)
        solver->passengers[i] = passenger_for(asks_for_run(queries[i]) ? queries[i]->goal : NULL);
    return solver;
}

void solver_free(Solver *solver)
{
    for (uint32_t i = 0; i < solver->count; i++)
        g_clear_pointer(&solver->passengers[i].finding.path, path_free);
    if (solver->compiled.rules)
        search_close(&solver->compiled);
    g_free(solver->passengers);
    g_free(solver);
}

static Search search_for(Solver *solver, const Expr *goal, Budget *budget)
{
    const Method *method = solver->method;
    if (!solver->compiled.rules)
        solver->compiled = search_open(solver->network, NULL, NULL);
    Search search = solver->compiled;
    search.goal = goal;
    search.budget = budget;
    search.threads = method->threads ? method->threads : g_get_num_processors();
    search.seed = method->seed;
    search.depth_limit = method->depth_limit;
    bool may_choose = is_default(method) && !method->names_reductions;
    search.reductions = may_choose ? REDUCE_ALL : method->reductions;
    return search;
}

static const char *refusal(const Solver *solver, const Query *query)
{
    if (query->kind == QUERY_UNSUPPORTED)
        return query->refusal;
    bool may_walk = is_default(solver->method) || solver->method->search == SEARCH_WALK;
    return may_walk && asks_for_run(query) ? NULL : timed_refusal(solver->network, query->goal);
}

static void find_extremes(const Search *search, const Method *method, const Query *query,
                          Solution *solution)
{
    bool is_supremum = query->kind == QUERY_SUPREMUM;
    const Finding *finding = &solution->finding;
    if (is_default(method) && climb_applies(search, query->terms, query->term_count)) {
        search_climb(search, method, is_supremum, query->terms, query->term_count, solution);
        /* The sweep takes a term as it is written, which may fit where the climb's does not. */
        if (!finding->has_overflowed || finding_is_decisive(finding) ||
            budget_spent(search->budget))
            return;
        g_free(solution->method);
    }
    solution->method = g_strdup("exhaustive");
    solution->finding =
        search_extremes(search, is_supremum, query->terms, query->term_count, solution->extremes);
}

static void run_method(Solver *solver, const Search *search, Solution *solution)
{
    const Query *query = solver->queries[solver->next - 1];
    if (!asks_for_run(query)) {
        find_extremes(search, solver->method, query, solution);
    } else if (is_default(solver->method)) {
        Passenger *own = &solver->passengers[solver->next - 1];
        solution->finding = own->finding;
        own->finding = (Finding){0};
        search_portfolio(search, solver->method,
                         (Passengers){own + 1, solver->count - solver->next}, solution);
    } else {
        search_named(search, solver->method, solution);
    }
}

Solution *solver_next(Solver *solver, Budget *budget)
{
    const Query *query = solver->queries[solver->next++];
    Solution *solution = g_new0(Solution, 1);
    solution->initial_estimate = NO_ESTIMATE;
    solution->refusal = refusal(solver, query);
    if (solution->refusal)
        return solution;
    Search search = search_for(solver, query->goal, budget);
    if (!asks_for_run(query))
        solution->extremes = g_new0(Extreme, query->term_count);
    g_auto(Widening) widening = widening_make(&search);
    do {
        g_clear_pointer(&solution->method, g_free);
        run_method(solver, &widening.search, solution);
    } while (widening_retry(&widening, &solution->finding));
    return solution;
}

Solution *solve(const Network *network, const Query *query, const Method *method, Budget *budget)
{
    g_autoptr(Solver) solver = solver_new(network, method, &query, 1);
    return solver_next(solver, budget);
}

void solution_free(Solution *solution)
{
    g_clear_pointer(&solution->finding.path, path_free);
    g_free(solution->method);
    g_free(solution->extremes);
    g_free(solution);
}

Census solve_census(const Network *network, const Method *method, Budget *budget,
                    const char **refusal)
{
    const Expr *no_goal = expr_constant(network->pool, 0);
    *refusal = timed_refusal(network, no_goal);
    if (*refusal)
        return (Census){0};
    g_autoptr(Solver) solver = solver_new(network, method, NULL, 0);
    Search search = search_for(solver, no_goal, budget);
    search.reductions = method->reductions;
    g_autoptr(Symmetry) symmetry =
        search.reductions & REDUCE_SYMMETRY ? symmetry_find(&search) : NULL;
    search.symmetry = symmetry;
    bool is_reduced = search.reductions & REDUCE_STUBBORN && !network_is_timed(network);
    return is_reduced ? census_reduced(&search) : search_census(&search);
}
