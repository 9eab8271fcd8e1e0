/* The terminal components under stubborn sets, against the whole graph. */
#include "search/stubborn/components.h"
#include "search/stubborn/stranded.h"
#include "tests/models/ask.h"
#include "tests/search/stubborn/graph.h"

static uint32_t end_of(Graph *graph, const Path *path)
{
    const Layout *layout = graph->search.layout;
    g_autofree int32_t *cells = search_follow(&graph->search, path);
    g_autofree Word *state = g_new0(Word, layout->word_count);
    layout_pack(layout, cells, state);
    uint32_t s = 0;
    while (memcmp(graph->space->class->peek(graph->space, s), state,
                  layout->word_count * sizeof(Word)) != 0)
        s++;
    return s;
}

/* By edge, whether it is part of a step into `targets`. */
static bool *edges_into(Graph *graph, const bool *targets)
{
    Space *space = graph->space;
    bool *edges = g_new0(bool, graph->search.network->edge_count + 1);
    FOR_EACH_ARROW (arrow, graph) {
        space->class->enter(space, arrow->source);
        for (uint32_t i = 0; i < space->steps[arrow->step].move_count; i++)
            edges[space->steps[arrow->step].moves[i].edge] |= targets[arrow->target];
    }
    return edges;
}

static bool has_any(const Graph *graph, const bool *set)
{
    return memchr(set, true, graph->state_count) != NULL;
}

Test(components, find_a_stranded_state_exactly_if_there_is_one)
{
    uint32_t count = sample_count(200);
    uint32_t safe = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Graph) graph = graph_new(seed, FEATURES_UNTIMED & ~FEATURE_FAULTS);
        if (!graph)
            continue;
        const bool *is_stranded = graph_not(
            graph, graph_until(graph, false, NULL, graph_where(graph, graph->search.goal)));
        Finding finding = search_stranded(&graph->search, NULL);
        g_autoptr(Path) path = finding.path;
        if (finding.is_complete == has_any(graph, is_stranded) ||
            finding.is_complete == (path != NULL) || (path && !is_stranded[end_of(graph, path)]))
            graph_fail(graph);
        safe += finding.is_complete;
    }
    cr_assert(safe > count / 20 && safe < count - count / 20);
}

static Advice want_deadlocks(void *count, const Terminal *terminal)
{
    *(uint32_t *)count += terminal->is_deadlock;
    return terminal->is_deadlock ? ADVICE_WANTED : ADVICE_UNWANTED;
}

static bool agrees_on_edges(Graph *graph, const TerminalVisitor *visitor)
{
    uint32_t size = graph->search.network->edge_count;
    const bool *may_die = graph_until(graph, false, NULL, graph->is_dead);
    g_autofree bool *fires = edges_into(graph, graph_set(graph, true));
    g_autofree bool *leads = edges_into(graph, may_die);
    uint32_t deadlocks = 0;
    for (uint32_t s = 0; s < graph->state_count; s++)
        deadlocks += graph->is_dead[s];
    return deadlocks == *(uint32_t *)visitor->data && memcmp(fires, visitor->fires, size) == 0 &&
           memcmp(leads, visitor->leads_to_wanted, size) == 0;
}

Test(components, meet_each_deadlock_each_edge_that_fires_and_any_fault)
{
    uint32_t count = sample_count(200);
    uint32_t reduced = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Graph) graph = graph_new(seed, FEATURES_UNTIMED);
        if (!graph)
            continue;
        uint32_t size = graph->search.network->edge_count;
        g_autofree bool *marks = g_new0(bool, 2 * (size_t)size + 1);
        TerminalVisitor visitor = {NULL, want_deadlocks, &(uint32_t){0}, marks,
                                   .leads_to_wanted = marks + size};
        Finding finding = search_terminal_components(&graph->search, &visitor);
        g_autoptr(Path) path = finding.path;
        if ((path != NULL) != has_any(graph, graph->has_fault) ||
            (!path && !agrees_on_edges(graph, &visitor)))
            graph_fail(graph);
        reduced += !path && finding.stored < graph->state_count;
    }
    cr_assert(reduced > count / 20, "only %u of %u graphs were reduced", reduced, count);
}

/* Gives the number of stored states. */
static uint64_t expect_none_stranded(const char *text, const char *query)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Budget) little = budget_fork(budget, 100000000, 0);
    g_auto(Search) search = search_open(model->network, ask_query(model, query)->goal, little);
    search.reductions = REDUCE_STUBBORN;
    Finding finding = search_stranded(&search, NULL);
    cr_expect(finding.is_complete, "%s", query);
    return finding.stored;
}

Test(components, look_beyond_the_interleaving_that_they_keep)
{
    const char *text = "PLACE a, b, c, d; MARKING a, c;"
                       "TRANSITION ab CONSUME a; PRODUCE b;"
                       "TRANSITION cd CONSUME c; PRODUCE d;"
                       "TRANSITION join CONSUME b, d; PRODUCE a, c;";
    cr_expect_eq(expect_none_stranded(text, "E<> a > 0 && d > 0"), 3);
    cr_expect_eq(expect_none_stranded(text, "E<> b > 0 && c > 0"), 3);
}

/* Expanding each such root fully would give every combination of the workers' locations. */
Test(components, take_up_ignored_processes_one_at_a_time)
{
    const char *text = "process Spinner() { state a, b; init a; trans a -> b {}, b -> a {}; }"
                       "process Worker(const int[0, 39] i) { state a, b; init a; trans a -> b {}; }"
                       "system Spinner, Worker;";
    cr_expect_eq(expect_none_stranded(text, "E<> Worker(39).b"), 82);
}
