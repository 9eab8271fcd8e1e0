#include "search/solve.h"

#include "search/best_first.h"
#include "search/blind/blind.h"
#include "search/timed/timed.h"

static Search search_for(const Network *network, const Layout *layout, const Expr *goal,
                         const Method *method, Budget *budget)
{
    uint32_t threads = method->threads ? method->threads : g_get_num_processors();
    return (Search){network, layout, goal, budget, threads, method->seed, method->depth_limit};
}

static Heuristic *heuristic_for(const HeuristicRequest *request, const Method *method)
{
    switch (method->heuristic) {
    case HEURISTIC_FSM:
        return fsm_heuristic_new(request);
    case HEURISTIC_HAMMING:
        return hamming_heuristic_new(request);
    case HEURISTIC_HINT:
        return hint_heuristic_new(request, method->hint);
    case HEURISTIC_NONE:
        return hint_heuristic_new(request, expr_constant(request->network->pool, 0));
    default:
        return abstraction_heuristic_new(request, &method->abstraction);
    }
}

static char *guided_name(Order order, const Method *method)
{
    static const char *const names[] = {[HEURISTIC_FSM] = "fsm",
                                        [HEURISTIC_HAMMING] = "hamming",
                                        [HEURISTIC_NONE] = "none",
                                        [HEURISTIC_HINT] = "hint"};
    const char *search = order == ORDER_ASTAR ? "astar" : "greedy";
    if (names[method->heuristic])
        return g_strdup_printf("%s, %s", search, names[method->heuristic]);
    uint32_t bound = method->abstraction.bound ? method->abstraction.bound : DEFAULT_BOUND;
    return g_strdup_printf("%s, abstraction N=%u", search, bound);
}

static void run_guided(const Search *search, Order order, const Method *method, Solution *solution)
{
    solution->method = guided_name(order, method);
    HeuristicRequest request = {search->network, search->layout, search->goal, search->budget,
                                .must_be_admissible = order == ORDER_ASTAR};
    g_autoptr(Heuristic) heuristic = heuristic_for(&request, method);
    if (!heuristic)
        return;
    uint32_t estimate = UNREACHABLE;
    solution->finding = search_best_first(search, order, heuristic, &estimate);
    solution->initial_estimate = estimate == UNREACHABLE ? NO_ESTIMATE : (int64_t)estimate;
}

static void seek_goal(const Search *search, const Method *method, Solution *solution)
{
    switch (method->search) {
    case SEARCH_BFS:
        solution->method = g_strdup("bfs");
        solution->finding = search_breadth_first(search);
        break;
    case SEARCH_DFS:
    case SEARCH_RDFS:
        solution->method = g_strdup(method->search == SEARCH_RDFS ? "rdfs" : "dfs");
        solution->finding = search_depth_first(search, method->search == SEARCH_RDFS);
        break;
    default:
        run_guided(search,
                   method->search == SEARCH_ASTAR || method->wants_shortest ? ORDER_ASTAR
                                                                            : ORDER_GREEDY,
                   method, solution);
    }
}

Solution *solve(const Network *network, const Query *query, const Method *method, Budget *budget)
{
    Solution *solution = g_new0(Solution, 1);
    solution->initial_estimate = NO_ESTIMATE;
    solution->refusal =
        query->kind == QUERY_UNSUPPORTED ? query->refusal : timed_refusal(network, query->goal);
    if (solution->refusal) {
        solution->method = g_strdup("none");
        return solution;
    }
    g_autoptr(Layout) layout = layout_new(network);
    Search search = search_for(network, layout, query->goal, method, budget);
    if (query->kind == QUERY_SUPREMUM || query->kind == QUERY_INFIMUM) {
        solution->method = g_strdup("exhaustive");
        solution->extremes = g_new0(Extreme, query->term_count);
        solution->finding = search_extremes(&search, query->kind == QUERY_SUPREMUM, query->terms,
                                            query->term_count, solution->extremes);
    } else {
        seek_goal(&search, method, solution);
    }
    return solution;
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
    g_autoptr(Layout) layout = layout_new(network);
    Search search = search_for(network, layout, no_goal, method, budget);
    return search_census(&search);
}
