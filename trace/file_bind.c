#include "trace/file.h"

#include <string.h>

typedef struct {
    const Network *network;
    GHashTable *processes; /* from a name to its Process */
    GHashTable *locations; /* from a Process to a table from a name to its Location */
    GArray *values;        /* of json_int_t, by selection */
    GString *cause;
} Binder;

static const Process *find_process(Binder *binder, const char *name)
{
    const Process *process = g_hash_table_lookup(binder->processes, name);
    if (!process)
        g_string_printf(binder->cause, "the model has no process %s", name);
    return process;
}

static const Location *find_location(Binder *binder, const Process *process, const json_t *name)
{
    GHashTable *table = g_hash_table_lookup(binder->locations, process);
    if (!table) {
        table = g_hash_table_new(g_str_hash, g_str_equal);
        for (uint32_t l = 0; l < process->location_count; l++)
            g_hash_table_insert(table, (void *)process->locations[l].name, &process->locations[l]);
        g_hash_table_insert(binder->locations, (void *)process, table);
    }
    const Location *location = g_hash_table_lookup(table, json_string_value(name));
    if (!location)
        g_string_printf(binder->cause, "%s has no location %s", process->name,
                        json_string_value(name));
    return location;
}

static bool read_values(Binder *binder, const Edge *edge, const json_t *selected)
{
    g_array_set_size(binder->values, edge->selection_count);
    for (uint32_t i = 0; i < edge->selection_count; i++) {
        const json_t *value = json_object_get(selected, edge->selections[i].name);
        if (!value)
            return false;
        g_array_index(binder->values, json_int_t, i) = json_integer_value(value);
    }
    return json_object_size(selected) == edge->selection_count;
}

static bool find_choice(const Binder *binder, const Edge *edge, uint32_t *choice)
{
    *choice = 0;
    for (uint32_t i = 0; i < edge->selection_count; i++) {
        Interval allowed = edge->selections[i].values;
        json_int_t value = g_array_index(binder->values, json_int_t, i);
        if (value < allowed.min || value > allowed.max)
            return false;
        *choice = *choice * (uint32_t)interval_size(allowed) + (uint32_t)(value - allowed.min);
    }
    return true;
}

/* The edges that a reader made from one written edge all select the same names. */
static bool find_move(Binder *binder, const json_t *named, Move *move)
{
    const Process *process =
        find_process(binder, json_string_value(json_object_get(named, "process")));
    const Location *source =
        process ? find_location(binder, process, json_object_get(named, "source")) : NULL;
    const Location *target =
        source ? find_location(binder, process, json_object_get(named, "target")) : NULL;
    if (!target)
        return false;
    json_int_t ordinal = json_integer_value(json_object_get(named, "ordinal"));
    const json_t *selected = json_object_get(named, "select");
    bool has_values = false;
    for (uint32_t i = 0; i < source->edge_count; i++) {
        move->edge = source->first_edge + i;
        const Edge *edge = &binder->network->edges[move->edge];
        if (&process->locations[edge->target] != target || edge->ordinal != ordinal)
            continue;
        has_values = has_values || read_values(binder, edge, selected);
        if (has_values && find_choice(binder, edge, &move->choice))
            return true;
    }
    g_string_printf(binder->cause, "%s has no edge %s -> %s with ordinal %lld%s that can ever fire",
                    process->name, source->name, target->name, ordinal,
                    selected ? " and these selections" : "");
    return false;
}

static bool bind_initial(Binder *binder, json_t *initial, int32_t *cells)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(initial, name, value)
    {
        const Process *process = find_process(binder, name);
        const Location *location = process ? find_location(binder, process, value) : NULL;
        if (!location)
            return false;
        cells[process->cell] = (int32_t)(location - process->locations);
    }
    return true;
}

static bool bind_steps(Binder *binder, const json_t *steps, Path *path)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    for (size_t s = 0; s < json_array_size(steps); s++) {
        const json_t *named = json_object_get(json_array_get(steps, s), "moves");
        g_array_set_size(moves, json_array_size(named));
        for (uint32_t i = 0; i < moves->len; i++)
            if (!find_move(binder, json_array_get(named, i), &g_array_index(moves, Move, i)))
                return false;
        path_append(path, &g_array_index(moves, Move, 0), moves->len);
    }
    return true;
}

Trace *trace_file_bind(const TraceFile *file, const Network *network, char **mismatch)
{
    g_autoptr(GHashTable) processes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) locations =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(json_int_t));
    g_autoptr(GString) cause = g_string_new(NULL);
    Binder binder = {network, processes, locations, values, cause};
    for (uint32_t p = 0; p < network->process_count; p++)
        g_hash_table_insert(processes, (void *)network->processes[p].name, &network->processes[p]);

    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    network_first_initial(network, cells);
    Path *path = path_new(network, cells);
    *mismatch = NULL;
    if (!bind_initial(&binder, json_object_get(file->root, "initial"), path->initial))
        *mismatch = g_strdup_printf("at the start: %s", cause->str);
    else if (!bind_steps(&binder, json_object_get(file->root, "steps"), path))
        *mismatch = g_strdup_printf("at step %u: %s", path_length(path) + 1, cause->str);
    path->end = *mismatch ? PATH_TO_GOAL : file->end;

    Trace *trace = trace_new(path);
    trace->ticks = file->ticks;
    memcpy(trace->delays, file->delays,
           (path_length(path) + (size_t) !*mismatch) * sizeof *trace->delays);
    return trace;
}
