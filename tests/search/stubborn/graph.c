#include "tests/search/stubborn/graph.h"

#include "search/blind/goal.h"
#include "search/blind/initial.h"
#include "tests/models/ask.h"
#include "tests/search/stubborn/counters.h"
#include "tests/support/sample_net.h"

enum {
    MOST_STATES = 150,
};

static void *keep(Graph *graph, void *memory)
{
    g_ptr_array_add(graph->scratch, memory);
    return memory;
}

bool *graph_set(Graph *graph, bool value)
{
    return memset(keep(graph, g_new(bool, MOST_STATES)), value, MOST_STATES);
}

static void add_arrows(Graph *graph, uint32_t source)
{
    Space *space = graph->space;
    space->class->enter(space, source);
    for (uint32_t step = 0; step < space->step_count; step++) {
        Arrow arrow = {source, FAR, step, space->steps[step].moves[0].edge, true};
        space->has_found = false;
        if (space->class->fire(space, step) && space->class->send(space, blank_note()))
            arrow.target = (uint32_t)space_receive(space, space_own_parcel(space)).nodes[0];
        else if (!space->has_found)
            continue;
        g_array_append_val(graph->arrows, arrow);
        graph->is_dead[source] = false;
        graph->has_fault[source] |= arrow.target == FAR;
    }
}

static const Expr *draw_model(Graph *graph, Features features)
{
    if (graph->seed % 4 >= 2) {
        graph->text = counters_draw(graph->seed, features, &graph->query);
        graph->model = ask_model(graph->text);
        return ask_query(graph->model, graph->query)->goal;
    }
    NetTraits traits = features & FEATURE_DEADLOCK_GOALS ? NET_TRAITS_BOUNDED
                                                         : NET_TRAITS_BOUNDED & ~NET_DEADLOCK_GOALS;
    graph->sample =
        graph->seed % 4 ? sample_new(graph->seed, features) : sample_net_new(graph->seed, traits);
    return graph->sample->query.goal;
}

void graph_fail(const Graph *graph)
{
    if (graph->sample)
        cr_assert_fail("%s", sample_describe(graph->sample));
    cr_assert_fail("seed %u, %s\n%s", graph->seed, graph->query, graph->text);
}

Graph *graph_new(uint32_t seed, Features features)
{
    Graph *graph = g_new0(Graph, 1);
    graph->seed = seed;
    const Expr *goal = draw_model(graph, features);
    const Network *network = graph->sample ? graph->sample->network : graph->model->network;
    const Layout *layout = layout_new(network);
    graph->search = (Search){network,
                             layout,
                             rules_new(network, layout),
                             goal,
                             budget_new(0, UINT64_MAX),
                             .threads = 1,
                             .reductions = REDUCE_STUBBORN};
    SpaceRequest request = space_request(&graph->search, false);
    request.goal = expr_constant(network->pool, 0);
    request.reports_known = true;
    Space *space = graph->space = space_new(&request);
    graph->arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    graph->scratch = g_ptr_array_new_with_free_func(g_free);
    graph->is_dead = graph_set(graph, true);
    graph->is_patient = graph_set(graph, false);
    graph->has_fault = graph_set(graph, false);

    g_autoptr(InitialStates) initial = initial_states_new(network, layout);
    for (const Word *state; (state = initial_states_next(initial));)
        space->class->start(space, state);
    bool starts_well = !space->has_found;
    while (graph->state_count < space->stored && space->stored <= MOST_STATES)
        add_arrows(graph, graph->state_count++);
    if (space->stored > MOST_STATES || !starts_well)
        g_clear_pointer(&graph, graph_free);
    return graph;
}

void graph_free(Graph *graph)
{
    g_ptr_array_unref(graph->scratch);
    g_array_unref(graph->arrows);
    space_free(graph->space);
    search_close(&graph->search);
    budget_free(graph->search.budget);
    g_clear_pointer(&graph->sample, sample_free);
    g_clear_pointer(&graph->model, model_free);
    g_free(graph->text);
    g_free(graph->query);
    g_free(graph);
}

bool graph_reduce(Graph *graph, Principles principles, const Expr *observed)
{
    Space *space = graph->space;
    g_autoptr(Dependence) dependence = dependence_for(&graph->search, graph->search.goal);
    g_autoptr(Stubborn) stubborn =
        dependence ? stubborn_new(dependence, graph->search.layout, principles, observed) : NULL;
    bool has_reduced = false;
    uint32_t current = FAR;
    const bool *is_taken = NULL;
    FOR_EACH_ARROW (arrow, graph) {
        if (stubborn && arrow->source != current) {
            space->class->enter(space, current = arrow->source);
            Expansion expansion = {space->state, .steps = space->steps,
                                   .step_count = space->step_count};
            is_taken = stubborn_select(stubborn, &expansion, &(uint64_t){0});
        }
        arrow->is_taken = !is_taken || is_taken[arrow->step];
        graph->is_patient[arrow->source] = stubborn && stubborn_was_patient(stubborn);
        has_reduced |= !arrow->is_taken;
    }
    return has_reduced;
}

bool *graph_where(Graph *graph, const Expr *formula)
{
    bool *set = graph_set(graph, false);
    Goal *goal = goal_new(graph->search.network, graph->search.layout, formula);
    for (uint32_t s = 0; s < graph->state_count; s++)
        set[s] = goal_test(goal, graph->space->class->peek(graph->space, s), graph->is_dead[s]) !=
                 GOAL_FAILS;
    goal_free(goal);
    return set;
}

bool *graph_not(Graph *graph, const bool *set)
{
    bool *others = graph_set(graph, false);
    for (uint32_t s = 0; s < graph->state_count; s++)
        others[s] = !set[s];
    return others;
}

static bool counts(const Arrow *arrow, bool is_reduced)
{
    return arrow->is_taken || !is_reduced;
}

/* A step that faults reaches any target. */
const uint32_t *graph_distances(Graph *graph, bool is_reduced, const bool *within,
                                const bool *targets)
{
    uint32_t *distances = keep(graph, g_new(uint32_t, MOST_STATES));
    for (uint32_t s = 0; s < graph->state_count; s++)
        distances[s] = targets[s] ? 0 : FAR;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH_ARROW (arrow, graph) {
            uint64_t through = arrow->target == FAR ? 1 : (uint64_t)distances[arrow->target] + 1;
            if (counts(arrow, is_reduced) && (!within || within[arrow->source]) &&
                through < distances[arrow->source]) {
                distances[arrow->source] = (uint32_t)through;
                has_changed = true;
            }
        }
    }
    return distances;
}

bool *graph_until(Graph *graph, bool is_reduced, const bool *within, const bool *targets)
{
    const uint32_t *distances = graph_distances(graph, is_reduced, within, targets);
    bool *set = graph_set(graph, false);
    for (uint32_t s = 0; s < graph->state_count; s++)
        set[s] = distances[s] != FAR;
    return set;
}

bool *graph_always(Graph *graph, bool is_reduced, const bool *within)
{
    for (;;) {
        bool *next = graph_set(graph, false);
        for (uint32_t s = 0; s < graph->state_count; s++)
            next[s] = within[s] && graph->is_dead[s];
        FOR_EACH_ARROW (arrow, graph)
            if (counts(arrow, is_reduced) && within[arrow->source] && within[arrow->target])
                next[arrow->source] = true;
        if (memcmp(next, within, graph->state_count) == 0)
            return next;
        within = next;
    }
}
