#include "search/named.h"

#include "search/blind/blind.h"
#include "search/guided.h"
#include "search/structural.h"
#include "search/stubborn/reduced.h"
#include "search/symmetry/symmetry.h"
#include "search/walk/walk.h"
#include "search/widening.h"

static void run_algorithm(const Search *search, const Method *method, Solution *solution)
{
    g_autoptr(Guide) guide = guide_new(method);
    Search guided = *search;
    guided.threads = MAX(method->threads, 1);
    bool is_reduced = search->reductions & REDUCE_STUBBORN;
    switch (method->search) {
    case SEARCH_BFS:
        solution->method = g_strdup("bfs");
        solution->finding = is_reduced ? search_reduced_in_order(search, TRAVERSE_BREADTH_FIRST)
                                       : search_breadth_first(search);
        break;
    case SEARCH_DFS:
        solution->method = g_strdup("dfs");
        solution->finding = is_reduced ? search_reduced_in_order(search, TRAVERSE_DEPTH_FIRST)
                                       : search_depth_first(search, false);
        break;
    case SEARCH_RDFS:
        solution->method = g_strdup("rdfs");
        solution->finding = is_reduced ? search_reduced_in_order(search, TRAVERSE_RANDOMLY)
                                       : search_depth_first(search, true);
        break;
    case SEARCH_WALK:
        if (method->heuristic != HEURISTIC_AUTO && method->heuristic != HEURISTIC_NONE) {
            guide_walk(guide, &guided, solution);
            break;
        }
        solution->method = g_strdup("walk");
        solution->finding = search_walks(search, NULL);
        break;
    default:
        guide_search(guide, &guided,
                     method->search == SEARCH_ASTAR || method->wants_shortest ? ORDER_ASTAR
                                                                              : ORDER_GREEDY,
                     solution);
    }
}

static void run_widening(const Search *search, const Method *method, Solution *solution)
{
    g_autoptr(Symmetry) symmetry =
        search->reductions & REDUCE_SYMMETRY ? symmetry_find(search) : NULL;
    g_auto(Widening) widening = widening_make(search);
    widening.search.symmetry = symmetry;
    do {
        g_clear_pointer(&solution->method, g_free);
        run_algorithm(&widening.search, method, solution);
    } while (widening_retry(&widening, &solution->finding));
}

/* False if the original is still to be searched. */
static bool run_reduced(const Search *search, const Method *method, Solution *solution)
{
    bool minds_lengths = method->search == SEARCH_BFS || method->search == SEARCH_ASTAR ||
                         method->wants_shortest || method->depth_limit;
    g_autoptr(Reduction) reduction =
        structural_reduction(search, method, minds_lengths ? KEEPS_LENGTHS : 0);
    if (!reduction)
        return false;
    g_auto(Search) smaller = structural_open(search, reduction);
    Solution found = {.initial_estimate = NO_ESTIMATE};
    run_widening(&smaller, method, &found);
    return structural_absorb(reduction, found, search->budget, solution);
}

void search_named(const Search *search, const Method *method, Solution *solution)
{
    if (!run_reduced(search, method, solution))
        run_widening(search, method, solution);
}
