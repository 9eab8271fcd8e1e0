#include "trace/file.h"

#include "trace/catalog.h"
#include "trace/firings.h"
#include "trace/likeness.h"
#include "trace/mismatch.h"
#include "trace/wording.h"

#include <string.h>

/* Where the steps so far have left a process, and what the file calls that place. */
typedef struct {
    const Location *location;
    const char *saved_name; /* or NULL */
} Whereabouts;

typedef struct {
    const Network *network;
    json_t *initial;
    Catalog *catalog;
    GHashTable *processes;    /* from a name to its Process */
    Whereabouts *whereabouts; /* by process */
    GHashTable *edited;       /* the set of each EdgeDrawing that has had its note */
    GString *cause;
    BoundTrace *bound;
} Binder;

/* The edges that a reader made from one written edge follow each other, and select alike. */
static bool find_choice(const Edge *edge, const json_t *selected, uint32_t *choice)
{
    *choice = 0;
    for (uint32_t i = 0; i < edge->selection_count; i++) {
        Interval allowed = edge->selections[i].values;
        const json_t *saved = json_object_get(selected, edge->selections[i].name);
        json_int_t value = json_integer_value(saved);
        if (!saved || value < allowed.min || value > allowed.max)
            return false;
        *choice = *choice * (uint32_t)interval_size(allowed) + (uint32_t)(value - allowed.min);
    }
    return json_object_size(selected) == edge->selection_count;
}

static void note_edits(Binder *binder, const json_t *saved, Move move)
{
    const EdgeDrawing *drawing = binder->network->edges[move.edge].drawing;
    GPtrArray *edits = binder->bound->edits;
    if (!drawing || edits->len >= MAX_EDITS || !g_hash_table_add(binder->edited, (void *)drawing))
        return;
    for (int kind = 0; kind < EDGE_CAPTIONS; kind++) {
        if (likeness_has_label(saved, drawing, kind))
            continue;
        g_autofree char *now = caption_on_one_line(drawing->captions[kind]);
        GString *note = g_string_new(NULL);
        g_string_printf(note, "at step %u, the %s of ", path_length(binder->bound->trace->path) + 1,
                        caption_keys[kind]);
        wording_append_move(note, binder->network, move);
        g_string_append_printf(note, " was '%s' and is now '%s'", likeness_saved_label(saved, kind),
                               now);
        g_ptr_array_add(edits, g_string_free(note, FALSE));
    }
}

static bool find_move(Binder *binder, const json_t *saved, Move *move)
{
    const Network *network = binder->network;
    const Process *process = g_hash_table_lookup(
        binder->processes, json_string_value(json_object_get(saved, "process")));
    if (!process)
        return mismatch_of_process(binder->cause, network, saved, binder->initial);
    Whereabouts *here = &binder->whereabouts[process - network->processes];
    const char *name = json_string_value(json_object_get(saved, "source"));
    const Location *source =
        g_strcmp0(name, here->saved_name) == 0 ? here->location : location_named(process, name);
    if (!source)
        return mismatch_of_location(binder->cause, process, name, here->location);
    const Edge *first = likeness_find(saved, network, source);
    if (!first)
        return mismatch_of_edge(binder->cause, network, process, source, saved);
    const Edge *end = network->edges + source->first_edge + source->edge_count;
    for (const Edge *edge = first; edge < end && edges_are_one_as_written(edge, first); edge++) {
        if (!find_choice(edge, json_object_get(saved, "select"), &move->choice))
            continue;
        move->edge = (uint32_t)(edge - network->edges);
        *here = (Whereabouts){&process->locations[edge->target],
                              json_string_value(json_object_get(saved, "target"))};
        note_edits(binder, saved, *move);
        return true;
    }
    return mismatch_of_selections(binder->cause, network, first, saved);
}

/* A name that the model has lost matters only to the first step that uses it. */
static void bind_initial(Binder *binder, int32_t *cells)
{
    for (uint32_t p = 0; p < binder->network->process_count; p++) {
        const Process *process = &binder->network->processes[p];
        const char *name = json_string_value(json_object_get(binder->initial, process->name));
        const Location *named = name ? location_named(process, name) : NULL;
        bool was_nameless = named ? location_is_nameless(named) : name && name[0] == '_';
        if (named && !was_nameless)
            cells[process->cell] = (int32_t)(named - process->locations);
        binder->whereabouts[p] = (Whereabouts){&process->locations[cells[process->cell]],
                                               named || was_nameless ? name : NULL};
    }
}

/* Receivers move in the order of their processes, and that is the order of their edges. */
static int compare_edges(const void *left, const void *right)
{
    return (int)((const Move *)left)->edge - (int)((const Move *)right)->edge;
}

/* Writes the moves to `ordered` as the vector has them. False if it lacks one. */
static bool order_as_vector(const Network *network, const SyncVector *vector,
                            GHashTable *by_process, Move *ordered)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < vector->count; i++) {
        Participant participant = vector->participants[i];
        const Move *move = g_hash_table_lookup(by_process, GUINT_TO_POINTER(participant.process));
        const Edge *edge = move ? &network->edges[move->edge] : NULL;
        if (edge && edge->sync == SYNC_EVENT &&
            edge->channel->range.min == (int32_t)participant.channel)
            ordered[count++] = *move;
        else if (!participant.is_weak)
            return false;
    }
    return count == g_hash_table_size(by_process);
}

/* The saved order stays if any vector has it. */
static void order_participants(const Binder *binder, Move *moves, uint32_t count)
{
    const Network *network = binder->network;
    g_autoptr(GHashTable) by_process = g_hash_table_new(NULL, NULL);
    g_autofree Move *saved = g_memdup2(moves, count * sizeof(Move));
    g_autofree Move *ordered = g_new(Move, count);
    const GArray *vectors = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t process = network->edges[saved[i].edge].process;
        if (!g_hash_table_insert(by_process, GUINT_TO_POINTER(process), &saved[i]))
            return;
        if (!vectors || catalog_vectors(binder->catalog, process)->len < vectors->len)
            vectors = catalog_vectors(binder->catalog, process);
    }
    for (guint v = 0; vectors && v < vectors->len; v++) {
        if (!order_as_vector(network, &network->vectors[g_array_index(vectors, uint32_t, v)],
                             by_process, ordered))
            continue;
        memcpy(moves, ordered, count * sizeof(Move));
        if (memcmp(ordered, saved, count * sizeof(Move)) == 0)
            return;
    }
}

static bool bind_step(Binder *binder, const json_t *saved, Path *path)
{
    uint32_t count = (uint32_t)json_array_size(saved);
    g_autofree Move *moves = g_new(Move, count);
    for (uint32_t i = 0; i < count; i++)
        if (!find_move(binder, json_array_get(saved, i), &moves[i]))
            return false;
    Sync sync = binder->network->edges[moves->edge].sync;
    if (sync == SYNC_SEND)
        qsort(moves + 1, count - 1, sizeof(Move), compare_edges);
    else if (sync == SYNC_EVENT)
        order_participants(binder, moves, count);
    path_append(path, moves, count);
    return true;
}

static bool bind_moves(const TraceFile *file, const Network *network, BoundTrace *bound,
                       GString *cause)
{
    g_autoptr(GHashTable) processes = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t p = 0; p < network->process_count; p++)
        g_hash_table_insert(processes, (void *)network->processes[p].name, &network->processes[p]);
    g_autofree Whereabouts *whereabouts = g_new(Whereabouts, network->process_count);
    g_autoptr(GHashTable) edited = g_hash_table_new(NULL, NULL);
    Binder binder = {network,
                     json_object_get(file->root, "initial"),
                     catalog_new(network),
                     processes,
                     whereabouts,
                     edited,
                     cause,
                     bound};
    bind_initial(&binder, bound->trace->path->initial);
    const json_t *steps = json_object_get(file->root, "steps");
    bool is_bound = true;
    for (size_t i = 0; is_bound && i < json_array_size(steps); i++)
        is_bound = bind_step(&binder, json_object_get(json_array_get(steps, i), "moves"),
                             bound->trace->path);
    catalog_free(binder.catalog);
    return is_bound;
}

BoundTrace *trace_file_bind(const TraceFile *file, const Network *network)
{
    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    network_first_initial(network, cells);
    Trace *trace = trace_new(path_new(network, cells));
    BoundTrace *bound = g_new(BoundTrace, 1);
    *bound = (BoundTrace){trace, NULL, g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GString) cause =
        g_string_new(file->is_of_net ? "the trace is of a Petri net, but the model is not one"
                                     : "the model is a Petri net, but the trace is not of one");
    bool is_bound = file->is_of_net == (network->net != NULL) &&
                    (network->net ? firings_bind(file, network->net, bound, cause)
                                  : bind_moves(file, network, bound, cause));
    size_t done = path_length(trace->path);
    trace->ticks = file->ticks;
    g_free(trace->delays);
    trace->delays = g_memdup2(file->delays, (done + 1) * sizeof *file->delays);
    if (is_bound) {
        trace->path->end = file->end;
    } else {
        trace->delays[done] = 0;
        bound->mismatch = g_strdup_printf("at step %zu: %s", done + 1, cause->str);
    }
    return bound;
}

void bound_trace_free(BoundTrace *bound)
{
    if (bound->trace)
        trace_free(bound->trace);
    g_free(bound->mismatch);
    g_ptr_array_unref(bound->edits);
    g_free(bound);
}
