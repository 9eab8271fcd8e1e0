#include "cli/merge_tree.h"

#include "cli/output.h"

#include <inttypes.h>
#include <stdio.h>

static const FactorSummary *factor_at(const AbstractionReport *report, uint32_t index)
{
    return &g_array_index(report->factors, FactorSummary, index);
}

static const DatabaseSummary *database_at(const AbstractionReport *report, uint32_t index)
{
    return &g_array_index(report->databases, DatabaseSummary, index);
}

static char *distance_text(int64_t distance)
{
    return distance < 0 ? g_strdup("infinite") : g_strdup_printf("%" PRId64, distance);
}

static json_t *distance_to_json(int64_t distance)
{
    return distance < 0 ? json_null() : json_integer(distance);
}

static char *database_title(const DatabaseSummary *database)
{
    g_autofree char *estimate = distance_text(database->initial_estimate);
    return g_strdup_printf("%s for %s%s: estimate %s", database->is_share ? "share" : "database",
                           database->focus ? "what the goal asks of " : "the whole goal",
                           database->focus ? database->focus : "", estimate);
}

static char *timed_title(const TimedSummary *timed)
{
    g_autofree char *estimate = distance_text(timed->initial_estimate);
    GString *title = g_string_new("database with the clocks of ");
    for (uint32_t i = 0; i < timed->processes->len; i++)
        g_string_append_printf(title, "%s, ", (const char *)timed->processes->pdata[i]);
    g_string_append_printf(title, "%sin %u zone%s: estimate %s",
                           timed->processes->len ? "" : "the goal, ", timed->zones,
                           plural(timed->zones), estimate);
    return g_string_free(title, FALSE);
}

static void print_factor(const FactorSummary *factor, uint32_t index)
{
    g_autofree char *distance = distance_text(factor->initial_distance);
    printf("%8u %9u %9u %9s  ", index, factor->product_states, factor->states, distance);
    if (factor->name)
        printf("%s", factor->name);
    else
        printf("factors %d and %d", factor->left, factor->right);
    printf("%s\n", factor->is_root ? " (root)" : "");
}

void merge_tree_print(const AbstractionReport *report)
{
    for (uint32_t d = 0; d < report->databases->len; d++) {
        const DatabaseSummary *database = database_at(report, d);
        g_autofree char *title = database_title(database);
        if (report->databases->len > 1)
            printf("%s\n", title);
        if (database->first_factor < database->end_factor)
            printf("%8s %9s %9s %9s  %s\n", "factor", "product", "states", "distance", "made of");
        for (uint32_t i = database->first_factor; i < database->end_factor; i++)
            print_factor(factor_at(report, i), i);
    }
    g_autofree char *timed = report->timed.processes ? timed_title(&report->timed) : NULL;
    if (timed)
        printf("%s\n", timed);
}

json_t *databases_to_json(const AbstractionReport *report)
{
    json_t *databases = json_array();
    for (uint32_t d = 0; d < report->databases->len; d++) {
        const DatabaseSummary *database = database_at(report, d);
        json_array_append_new(
            databases, json_pack("{so sI sI so sb}", "focus", json_text(database->focus),
                                 "first_factor", (json_int_t)database->first_factor, "factor_count",
                                 (json_int_t)(database->end_factor - database->first_factor),
                                 "initial_estimate", distance_to_json(database->initial_estimate),
                                 "share", database->is_share));
    }
    return databases;
}

json_t *timed_database_to_json(const AbstractionReport *report)
{
    const TimedSummary *timed = &report->timed;
    if (!timed->processes)
        return json_null();
    json_t *processes = json_array();
    for (uint32_t i = 0; i < timed->processes->len; i++)
        json_array_append_new(processes, json_text(timed->processes->pdata[i]));
    return json_pack("{so sI sI so}", "processes", processes, "zones", (json_int_t)timed->zones,
                     "states", (json_int_t)timed->states, "initial_estimate",
                     distance_to_json(timed->initial_estimate));
}

json_t *merge_tree_to_json(const AbstractionReport *report)
{
    json_t *factors = json_array();
    for (uint32_t i = 0; i < report->factors->len; i++) {
        const FactorSummary *factor = factor_at(report, i);
        json_t *parts = factor->name ? json_null() : json_pack("[ii]", factor->left, factor->right);
        json_t *distance = distance_to_json(factor->initial_distance);
        json_array_append_new(factors,
                              json_pack("{so so sb sI sI so}", "name", json_text(factor->name),
                                        "parts", parts, "root", factor->is_root, "product_states",
                                        (json_int_t)factor->product_states, "states",
                                        (json_int_t)factor->states, "initial_distance", distance));
    }
    return factors;
}

/* Within a quoted label, Graphviz still expands backslashes and HTML entities. */
static void append_label_text(GString *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, g_ascii_iscntrl(*text) ? ' ' : *text);
        if (*text == '&')
            g_string_append(out, "amp;");
    }
}

static void append_node(GString *out, const FactorSummary *factor, uint32_t index)
{
    g_autofree char *distance = distance_text(factor->initial_distance);
    g_string_append_printf(out, "    f%u [label=\"", index);
    if (factor->name) {
        append_label_text(out, factor->name);
        g_string_append(out, "\\n");
    }
    g_string_append_printf(out, "%u of %u states\\ndistance %s\"%s%s];\n", factor->states,
                           factor->product_states, distance, factor->name ? ", shape=box" : "",
                           factor->is_root ? ", style=bold" : "");
    if (!factor->name)
        g_string_append_printf(out, "    f%u -> {f%d f%d};\n", index, factor->left, factor->right);
}

static void append_cluster(GString *out, const AbstractionReport *report, uint32_t index)
{
    const DatabaseSummary *database = database_at(report, index);
    g_autofree char *title = database_title(database);
    g_string_append_printf(out, "  subgraph cluster_%u {\n    label=\"", index);
    append_label_text(out, title);
    g_string_append(out, "\";\n");
    for (uint32_t i = database->first_factor; i < database->end_factor; i++)
        append_node(out, factor_at(report, i), i);
    g_string_append(out, "  }\n");
}

char *merge_tree_to_dot(const AbstractionReport *report, const char *title)
{
    GString *out = g_string_new("digraph merge_tree {\n  labelloc=t;\n  label=\"");
    append_label_text(out, title);
    g_string_append(out, "\";\n");
    for (uint32_t d = 0; d < report->databases->len; d++)
        append_cluster(out, report, d);
    if (report->timed.processes) {
        g_autofree char *timed = timed_title(&report->timed);
        g_string_append(out, "  timed [shape=note, label=\"");
        append_label_text(out, timed);
        g_string_append(out, "\"];\n");
    }
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}
