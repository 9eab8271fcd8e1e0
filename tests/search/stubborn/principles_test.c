/* Each combination of principles preserves what docs/stubborn.md says, from every state. */
#include "search/best_first.h"
#include "search/stubborn/reduced.h"
#include "tests/search/stubborn/graph.h"

#include <criterion/criterion.h>

enum {
    FEATURES_FAULTLESS = FEATURES_UNTIMED & ~FEATURE_FAULTS,
    FEATURES_OBSERVABLE = FEATURES_FAULTLESS & ~FEATURE_DEADLOCK_GOALS,
};

/* Says whether the sets have left out a step. */
typedef bool Comparison(Graph *graph);

static void compare_on_samples(Comparison *compare, Features features, uint32_t usual_count)
{
    uint32_t count = sample_count(usual_count);
    uint32_t reduced = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Graph) graph = graph_new(seed, features);
        reduced += graph && compare(graph);
    }
    cr_assert(reduced > count / 20, "only %u of %u graphs were reduced", reduced, count);
}

static void expect_same(const Graph *graph, const void *full, const void *reduced, size_t size)
{
    if (memcmp(full, reduced, graph->state_count * size) != 0)
        graph_fail(graph);
}

static void expect_same_distances(Graph *graph, const bool *within, const bool *targets)
{
    expect_same(graph, graph_distances(graph, false, within, targets),
                graph_distances(graph, true, within, targets), sizeof(uint32_t));
}

/* An atom besides the goal: that some cell does not have some value. */
static const Expr *condition_of(const Graph *graph)
{
    const Network *network = graph->search.network;
    uint32_t seed = graph->seed;
    uint32_t cell = seed / 4 % network->cell_count;
    return expr_binary(network->pool, OP_NOT_EQUAL, network_read_cell(network, cell),
                       expr_constant(network->pool, (int32_t)(seed / 4 % 2)), (Position){0});
}

/* A* under a length bound uses consequences, and does not seek faults. */
static void expect_shortest_path(Graph *graph, const bool *goals)
{
    g_autoptr(Heuristic) blind = blind_heuristic_new();
    Guidance guidance = {ORDER_ASTAR, blind, .length_bound = 1000, .is_reduced = true};
    g_autoptr(Path) path = search_best_first(&graph->search, &guidance).path;
    FOR_EACH_ARROW (arrow, graph)
        arrow->is_taken = arrow->target != FAR;
    if ((!path || path->end == PATH_TO_GOAL) &&
        graph_distances(graph, true, NULL, goals)[0] != (path ? path_length(path) : FAR))
        graph_fail(graph);
}

static bool compare_distances(Graph *graph)
{
    bool is_reduced = graph_reduce(graph, PRINCIPLE_UP_SET | PRINCIPLE_FAULTS, NULL);
    const bool *goals = graph_where(graph, graph->search.goal);
    expect_same_distances(graph, NULL, goals);
    if (graph->model)
        expect_shortest_path(graph, goals);
    return is_reduced;
}

Test(principles, up_sets_keep_the_distance_to_the_goal_or_a_fault)
{
    compare_on_samples(compare_distances, FEATURES_UNTIMED, 400);
}

/* Some step of a patient set leads closer to the goal or a fault, or else none leads further. */
static bool check_patience(Graph *graph)
{
    if (graph->search.goal->flags & EXPR_MAY_FAULT)
        return false;
    graph_reduce(graph, PRINCIPLE_UP_SET | PRINCIPLE_FAULTS | PRINCIPLE_PATIENCE, NULL);
    const uint32_t *distances =
        graph_distances(graph, false, NULL, graph_where(graph, graph->search.goal));
    bool *gains = graph_set(graph, false);
    FOR_EACH_ARROW (arrow, graph)
        gains[arrow->source] |=
            arrow->is_taken &&
            (arrow->target == FAR || distances[arrow->target] < distances[arrow->source]);
    FOR_EACH_ARROW (arrow, graph)
        if (graph->is_patient[arrow->source] && arrow->is_taken && !gains[arrow->source] &&
            distances[arrow->target] > distances[arrow->source])
            graph_fail(graph);
    Finding finding = search_reduced_in_order(&graph->search, TRAVERSE_DEPTH_FIRST);
    g_autoptr(Path) path = finding.path;
    bool is_reachable = false;
    for (uint32_t s = 0; s < graph->state_count; s++)
        is_reachable |= distances[s] != FAR;
    if ((path != NULL) != is_reachable || finding.is_complete == is_reachable)
        graph_fail(graph);
    return memchr(graph->is_patient, true, graph->state_count) != NULL;
}

Test(principles, patience_keeps_the_goal_or_a_fault_reachable)
{
    compare_on_samples(check_patience, FEATURES_UNTIMED & ~FEATURE_COMMITTED, 120);
}

static bool compare_deadlocks(Graph *graph)
{
    bool is_reduced = graph_reduce(graph, PRINCIPLE_KEY, NULL);
    for (uint32_t s = 0; s < graph->state_count; s++)
        if (graph->is_dead[s]) {
            bool *target = graph_set(graph, false);
            target[s] = true;
            expect_same_distances(graph, NULL, target);
        }
    return is_reduced;
}

Test(principles, a_key_keeps_the_distance_to_each_deadlock)
{
    compare_on_samples(compare_deadlocks, FEATURES_FAULTLESS, 120);
}

static bool starts_step(const Graph *graph, uint32_t state, uint32_t edge)
{
    FOR_EACH_ARROW (arrow, graph)
        if (arrow->source == state && arrow->edge == edge)
            return true;
    return false;
}

static bool check_persistence(Graph *graph)
{
    bool is_reduced = graph_reduce(graph, PRINCIPLE_PERSISTENCE, NULL);
    FOR_EACH_ARROW (left_out, graph)
        if (!left_out->is_taken)
            FOR_EACH_ARROW (taken, graph)
                if (taken->is_taken && taken->source == left_out->source &&
                    !starts_step(graph, left_out->target, taken->edge))
                    graph_fail(graph);
    return is_reduced;
}

Test(principles, no_step_outside_a_persistent_set_disables_one_in_it)
{
    compare_on_samples(check_persistence, FEATURES_FAULTLESS, 100);
}

static bool compare_until(Graph *graph)
{
    const Expr *condition = condition_of(graph);
    bool is_reduced = graph_reduce(graph, PRINCIPLE_UP_SET | PRINCIPLE_VISIBILITY, condition);
    expect_same_distances(graph, graph_where(graph, condition),
                          graph_where(graph, graph->search.goal));
    return is_reduced;
}

Test(principles, up_sets_with_visibility_keep_until)
{
    compare_on_samples(compare_until, FEATURES_FAULTLESS, 120);
}

static bool compare_always(Graph *graph)
{
    bool is_reduced = graph_reduce(graph, PRINCIPLE_KEY | PRINCIPLE_VISIBILITY, graph->search.goal);
    const bool *goals = graph_where(graph, graph->search.goal);
    const bool *sets[] = {goals, graph_not(graph, goals)};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        expect_same(graph, graph_always(graph, false, sets[i]), graph_always(graph, true, sets[i]),
                    sizeof(bool));
    return is_reduced;
}

Test(principles, a_key_with_visibility_keeps_runs_that_stay_in_a_set)
{
    compare_on_samples(compare_always, FEATURES_OBSERVABLE, 120);
}

static void expect_one_step_or_all(Graph *graph)
{
    bool *has_taken = graph_set(graph, false);
    bool *has_several = graph_set(graph, false);
    FOR_EACH_ARROW (arrow, graph) {
        has_several[arrow->source] |= arrow->is_taken && has_taken[arrow->source];
        has_taken[arrow->source] |= arrow->is_taken;
    }
    FOR_EACH_ARROW (arrow, graph)
        if (has_several[arrow->source] && !arrow->is_taken)
            graph_fail(graph);
}

/* Every cycle has an arrow to a state that is no later, whose source is then expanded fully. */
static void ignore_nothing(Graph *graph)
{
    bool *is_full = graph_set(graph, false);
    FOR_EACH_ARROW (arrow, graph)
        is_full[arrow->source] |= arrow->is_taken && arrow->target <= arrow->source;
    FOR_EACH_ARROW (arrow, graph)
        arrow->is_taken |= is_full[arrow->source];
}

/* Builds ever larger formulas from earlier ones, by the three operators that make up CTL without X.
 */
static bool compare_nested(Graph *graph)
{
    const Expr *condition = condition_of(graph);
    const Expr *both = expr_or(graph->search.network->pool, condition, graph->search.goal);
    if (expr_is_constant(both))
        return false;
    bool is_reduced = graph_reduce(graph, PRINCIPLE_BRANCHING | PRINCIPLE_VISIBILITY, both);
    expect_one_step_or_all(graph);
    ignore_nothing(graph);
    const bool *sets[24] = {graph_set(graph, true), graph_where(graph, condition),
                            graph_where(graph, graph->search.goal)};
    g_autoptr(GRand) random = g_rand_new_with_seed(graph->seed);
    for (int32_t i = 3; i < (int32_t)G_N_ELEMENTS(sets) && is_reduced; i++) {
        const bool *left = sets[g_rand_int_range(random, 0, i)];
        const bool *right = graph_not(graph, sets[g_rand_int_range(random, 1, i)]);
        const bool *results[2];
        for (int reduces = 0; reduces < 2; reduces++)
            results[reduces] = i % 3 ? graph_until(graph, reduces, left, right)
                                     : graph_always(graph, reduces, right);
        expect_same(graph, results[0], results[1], sizeof(bool));
        sets[i] = i % 2 ? results[0] : graph_not(graph, results[0]);
    }
    return is_reduced;
}

Test(principles, branching_with_visibility_and_no_ignoring_keeps_nested_formulas)
{
    compare_on_samples(compare_nested, FEATURES_OBSERVABLE, 120);
}
