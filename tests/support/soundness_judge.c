#include "tests/support/soundness_judge.h"

#include <string.h>

enum {
    MAX_MARKINGS = 3000,
    PATIENCE = 20000000, /* the work allowed on a net with more, for which nothing may decide */
};

typedef struct {
    uint32_t from, transition, to;
} Hop;

typedef struct {
    const Workflow *workflow;
    GPtrArray *markings; /* of GBytes, in breadth-first order */
    GHashTable *numbers; /* from those to their number plus one */
    GArray *firings;
    bool is_whole;
    bool *marks_sink, *completes; /* by marking: whether it can lead to that */
} Graph;

static const int32_t *marking_at(const Graph *graph, uint32_t number)
{
    return g_bytes_get_data(graph->markings->pdata[number], NULL);
}

static uint32_t intern(Graph *graph, const int32_t *marking)
{
    g_autoptr(GBytes) key =
        g_bytes_new(marking, graph->workflow->net->place_count * sizeof *marking);
    if (!g_hash_table_contains(graph->numbers, key)) {
        g_ptr_array_add(graph->markings, g_bytes_ref(key));
        g_hash_table_insert(graph->numbers, key, GUINT_TO_POINTER(graph->markings->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(graph->numbers, key)) - 1;
}

static void spread_backwards(const Graph *graph, bool *holds)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = graph->firings->len; i-- > 0;) {
            Hop firing = g_array_index(graph->firings, Hop, i);
            if (holds[firing.to] && !holds[firing.from])
                has_grown = holds[firing.from] = true;
        }
    }
}

static Graph graph_explore(const Workflow *workflow)
{
    const Net *net = workflow->net;
    Graph graph = {workflow, g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                   g_hash_table_new(g_bytes_hash, g_bytes_equal),
                   .firings = g_array_new(FALSE, FALSE, sizeof(Hop))};
    g_autofree int32_t *next = g_new0(int32_t, net->place_count);
    next[workflow->source] = 1;
    for (uint32_t m = intern(&graph, next);
         m < graph.markings->len && graph.markings->len < MAX_MARKINGS; m++)
        for (uint32_t t = 0; t < net->transition_count; t++) {
            if (!transition_is_enabled(&net->transitions[t], marking_at(&graph, m)))
                continue;
            memcpy(next, marking_at(&graph, m), net->place_count * sizeof *next);
            transition_fire(&net->transitions[t], next);
            g_array_append_vals(graph.firings, &(Hop){m, t, intern(&graph, next)}, 1);
        }
    graph.is_whole = graph.markings->len < MAX_MARKINGS;
    graph.marks_sink = g_new(bool, graph.markings->len);
    graph.completes = g_new(bool, graph.markings->len);
    for (uint32_t m = 0; m < graph.markings->len; m++) {
        graph.marks_sink[m] = marking_at(&graph, m)[workflow->sink] > 0;
        graph.completes[m] = workflow_is_complete(workflow, marking_at(&graph, m));
    }
    spread_backwards(&graph, graph.marks_sink);
    spread_backwards(&graph, graph.completes);
    return graph;
}

static void graph_clear(Graph *graph)
{
    g_hash_table_unref(graph->numbers);
    g_ptr_array_unref(graph->markings);
    g_array_unref(graph->firings);
    g_free(graph->marks_sink);
    g_free(graph->completes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

static bool is_dead_end(const Net *net, const int32_t *marking)
{
    for (uint32_t t = 0; t < net->transition_count; t++)
        if (transition_is_enabled(&net->transitions[t], marking))
            return false;
    return true;
}

/* On a part of the graph, a livelock is any marking that is not known to lead to the sink. */
static bool shows(const Graph *graph, const int32_t *marking, FlawKind kind)
{
    const Workflow *workflow = graph->workflow;
    if (marking[workflow->sink] > 0)
        return kind == FLAW_LEFTOVER && !workflow_is_complete(workflow, marking);
    if (is_dead_end(workflow->net, marking))
        return kind == FLAW_DEADLOCK;
    g_autoptr(GBytes) key = g_bytes_new(marking, workflow->net->place_count * sizeof *marking);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(graph->numbers, key));
    return kind == FLAW_LIVELOCK && (!number || !graph->marks_sink[number - 1]);
}

/* The fewest steps to such a marking, or UINT32_MAX. */
static uint32_t distance_to(const Graph *graph, FlawKind kind)
{
    g_autofree uint32_t *depths = g_new0(uint32_t, graph->markings->len);
    for (uint32_t i = 0; i < graph->firings->len; i++) {
        Hop firing = g_array_index(graph->firings, Hop, i);
        if (!depths[firing.to])
            depths[firing.to] = depths[firing.from] + 1;
    }
    for (uint32_t m = 0; m < graph->markings->len; m++)
        if (shows(graph, marking_at(graph, m), kind))
            return depths[m];
    return UINT32_MAX;
}

static bool fire_all(const Net *net, const GArray *run, uint32_t first, int32_t *marking)
{
    for (uint32_t i = first; i < run->len; i++) {
        const NetTransition *transition = &net->transitions[g_array_index(run, uint32_t, i)];
        if (!transition_is_enabled(transition, marking))
            return false;
        transition_fire(transition, marking);
    }
    return true;
}

static bool lists(const GArray *nodes, uint32_t node)
{
    for (uint32_t i = 0; i < nodes->len; i++)
        if (g_array_index(nodes, uint32_t, i) == node)
            return true;
    return false;
}

static const char *judge_run(const Graph *graph, const Flaw *flaw, const Method *method)
{
    const Workflow *workflow = graph->workflow;
    const Net *net = workflow->net;
    g_autofree int32_t *marking = g_new0(int32_t, net->place_count);
    marking[workflow->source] = 1;
    if (!fire_all(net, flaw->run, 0, marking))
        return "its run is not possible";
    g_autofree int32_t *base = g_new0(int32_t, net->place_count);
    base[workflow->sink] = flaw->kind == FLAW_LEFTOVER;
    if (flaw->kind == FLAW_UNBOUNDED) {
        memcpy(base, marking, net->place_count * sizeof *base);
        if (net->has_inhibitors || !fire_all(net, flaw->run, flaw->loop_start, marking))
            return "its loop does not repeat";
    } else if (!shows(graph, marking, flaw->kind)) {
        return "its run ends elsewhere";
    }
    for (uint32_t p = 0; p < net->place_count; p++)
        if (marking[p] < base[p] || lists(flaw->places, p) != (marking[p] > base[p]))
            return "it names the wrong places";
    if (!graph->is_whole || flaw->kind == FLAW_UNBOUNDED)
        return flaw->places->len > 0 ? NULL : "it names no place";
    if (flaw->lower_bound > distance_to(graph, flaw->kind))
        return "its lower bound is too high";
    bool must_meet = method->wants_shortest && flaw->kind != FLAW_LIVELOCK;
    return must_meet && flaw->lower_bound != flaw->run->len ? "it is not proved shortest" : NULL;
}

/* Dead transitions, or those on no run that completes. */
static GArray *idle_transitions(const Graph *graph, FlawKind kind)
{
    uint32_t count = graph->workflow->net->transition_count;
    g_autofree bool *is_busy = g_new0(bool, count);
    for (uint32_t i = 0; i < graph->firings->len; i++) {
        Hop firing = g_array_index(graph->firings, Hop, i);
        is_busy[firing.transition] |= kind == FLAW_DEAD || graph->completes[firing.to];
    }
    GArray *idle = nodes_new();
    for (uint32_t t = 0; t < count; t++)
        if (!is_busy[t])
            g_array_append_val(idle, t);
    return idle;
}

static const char *judge_transitions(const Graph *graph, const Flaw *flaw, FlawKinds unchecked)
{
    g_autoptr(GArray) idle = idle_transitions(graph, flaw->kind);
    for (uint32_t i = 0; i < flaw->transitions->len; i++)
        if (!lists(idle, g_array_index(flaw->transitions, uint32_t, i)))
            return "it blames a transition wrongly";
    bool claims_all = graph->is_whole && !(unchecked & FLAW_BIT(flaw->kind));
    return flaw->transitions->len < (claims_all ? idle->len : 1) ? "it omits a transition" : NULL;
}

static FlawKinds true_flaws(const Graph *graph, Notion notion)
{
    FlawKind idleness = notion == NOTION_RELAXED ? FLAW_USELESS : FLAW_DEAD;
    g_autoptr(GArray) idle = idle_transitions(graph, idleness);
    FlawKinds kinds = idle->len > 0 ? FLAW_BIT(idleness) : 0;
    for (FlawKind kind = FLAW_DEADLOCK; notion == NOTION_CLASSICAL && kind <= FLAW_LEFTOVER; kind++)
        if (distance_to(graph, kind) != UINT32_MAX)
            kinds |= FLAW_BIT(kind);
    return kinds;
}

/* A deadlock and a livelock are the same fault to the user. */
static FlawKinds merged(FlawKinds kinds)
{
    return kinds & FLAWS_STUCK ? kinds | FLAWS_STUCK : kinds;
}

static const char *judge_ruling(const Graph *graph, Notion notion, const Hearing *hearing)
{
    if (hearing->flaws && hearing->ruling != RULING_UNSOUND)
        return "it has flaws but is not called unsound";
    if (!graph->is_whole) {
        bool has_pump = notion == NOTION_CLASSICAL && !graph->workflow->net->has_inhibitors;
        bool is_improper =
            notion == NOTION_CLASSICAL &&
            MIN(distance_to(graph, FLAW_LEFTOVER), distance_to(graph, FLAW_DEADLOCK)) != UINT32_MAX;
        if (has_pump && hearing->ruling == RULING_NONE)
            return "there is no ruling";
        return is_improper && hearing->ruling == RULING_SOUND ? "it is wrongly sound" : NULL;
    }
    FlawKinds truth = true_flaws(graph, notion);
    if (hearing->ruling != (truth ? RULING_UNSOUND : RULING_SOUND))
        return "the ruling is wrong";
    if (hearing->flaws & FLAW_BIT(FLAW_UNBOUNDED) || (truth && !hearing->flaws))
        return "the flaws do not explain the ruling";
    return truth & ~merged(hearing->flaws | hearing->unchecked) ? "a flaw is missing" : NULL;
}

char *judge_soundness(const Net *net, Notion notion, const Method *method, Hearing *hearing)
{
    Hearing own;
    Workflow workflow;
    hearing = hearing ? hearing : &own;
    bool is_workflow = workflow_read(net, &workflow, NULL);
    g_auto(Graph) graph = graph_explore(&workflow);
    g_autoptr(Budget) whole = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(whole, graph.is_whole ? UNLIMITED_WORK : PATIENCE, 0);
    g_autoptr(Soundness) soundness = soundness_check(net, notion, method, budget);
    *hearing = (Hearing){graph.is_whole, soundness->ruling, .unchecked = soundness->unchecked};
    for (uint32_t i = 0; i < soundness->flaws->len; i++) {
        const Flaw *flaw = soundness->flaws->pdata[i];
        const char *objection = flaw->run ? judge_run(&graph, flaw, method)
                                : is_workflow
                                    ? judge_transitions(&graph, flaw, soundness->unchecked)
                                    : NULL;
        if (objection)
            return g_strdup_printf("in a flaw of kind %d, %s", flaw->kind, objection);
        hearing->flaws |= FLAW_BIT(flaw->kind);
    }
    if (is_workflow)
        return g_strdup(judge_ruling(&graph, notion, hearing));
    return hearing->ruling == RULING_UNSOUND ? NULL : g_strdup("it is no workflow net");
}
