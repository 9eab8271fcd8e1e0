#include "abstraction/report.h"

#include "abstraction/collection.h"
#include "abstraction/timed/timed_database.h"

#include <stdio.h>

static int64_t finite_or_negative(uint32_t distance)
{
    return distance == UNREACHABLE ? -1 : (int64_t)distance;
}

static const char *name_of(AbstractionReport *report, const Forest *forest, uint32_t cell)
{
    return g_string_chunk_insert(report->names, forest->network->cells[cell].name);
}

static void add_database(AbstractionReport *report, const Database *database)
{
    const Forest *forest = database->forest;
    int32_t first = (int32_t)report->factors->len;
    DatabaseSummary whole = {
        forest->focus == NO_FOCUS ? NULL : name_of(report, forest, (uint32_t)forest->focus),
        database->is_share, report->factors->len, report->factors->len + forest->trees->len,
        finite_or_negative(database_lower_bound(database))};
    g_array_append_val(report->databases, whole);
    for (uint32_t t = 0; t < forest->trees->len; t++) {
        const Tree *tree = forest_tree(forest, t);
        bool is_leaf = tree->left == NO_TREE;
        FactorSummary summary = {is_leaf ? name_of(report, forest, tree->cell) : NULL,
                                 is_leaf ? -1 : first + tree->left,
                                 is_leaf ? -1 : first + tree->right,
                                 tree->parent == NO_TREE,
                                 tree->product_count,
                                 tree->state_count,
                                 finite_or_negative(tree->initial_distance)};
        g_array_append_val(report->factors, summary);
        report->table_bytes += (tree->table_size + tree->state_count) * sizeof(uint32_t);
    }
    report->label_count = forest->labels->all->len;
}

/* Gives its lower bound. */
static uint32_t add_timed_database(AbstractionReport *report, const Network *network,
                                   const Expr *goal, const AbstractionOptions *options,
                                   Budget *budget)
{
    g_autoptr(Layout) layout = layout_new(network);
    g_auto(TimedDatabase) database = timed_database_build(network, layout, goal, options, budget);
    const ZoneGraph *graph = database.graph;
    if (!graph)
        return 0;
    report->timed = (TimedSummary){g_ptr_array_new(), graph->zone_count, graph->state_count,
                                   finite_or_negative(graph->initial_distance)};
    for (uint32_t p = 0; p < network->process_count; p++)
        if (database.processes[p])
            g_ptr_array_add(report->timed.processes, (char *)network->processes[p].name);
    return graph->initial_distance;
}

AbstractionReport *abstraction_report_new(const Network *network, const Expr *goal,
                                          const AbstractionOptions *options, Budget *budget)
{
    g_autoptr(Translation) translation =
        translation_new(network, goal, options->pattern, options_bound(options), budget);
    g_autoptr(GPtrArray) databases =
        translation ? collection_build(translation, options, budget) : NULL;
    if (!databases)
        return NULL;
    g_autoptr(AbstractionReport) report = g_new0(AbstractionReport, 1);
    report->databases = g_array_new(FALSE, FALSE, sizeof(DatabaseSummary));
    report->factors = g_array_new(FALSE, FALSE, sizeof(FactorSummary));
    report->names = g_string_chunk_new(BUFSIZ);
    report->bound = options_bound(options);
    for (uint32_t i = 0; i < databases->len; i++)
        add_database(report, databases->pdata[i]);
    uint32_t untimed = collection_lower_bound(databases);
    uint32_t timed =
        untimed == UNREACHABLE ? 0 : add_timed_database(report, network, goal, options, budget);
    report->initial_estimate = finite_or_negative(MAX(untimed, timed));
    return budget_spent(budget) ? NULL : g_steal_pointer(&report);
}

void abstraction_report_free(AbstractionReport *report)
{
    g_array_unref(report->databases);
    g_array_unref(report->factors);
    g_clear_pointer(&report->timed.processes, g_ptr_array_unref);
    g_string_chunk_free(report->names);
    g_free(report);
}
