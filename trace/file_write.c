#include "models/model.h"
#include "trace/file.h"
#include "trace/firings.h"
#include "trace/likeness.h"
#include "trace/wording.h"

#include <string.h>

const char *const trace_outcomes[] = {
    [PATH_TO_GOAL] = "goal",
    [PATH_TO_STEP_FAULT] = "step-fault",
    [PATH_TO_STATE_FAULT] = "state-fault",
};

static json_t *delay_to_json(const Trace *trace, uint32_t index)
{
    g_autoptr(GString) text = g_string_new(NULL);
    wording_append_time(text, trace->delays[index], trace->ticks);
    return json_string(text->str);
}

static json_t *move_to_json(const Network *network, Move move)
{
    const Edge *edge = &network->edges[move.edge];
    const Process *process = &network->processes[edge->process];
    json_t *selected = edge->selection_count ? json_object() : NULL;
    for (uint32_t i = 0; i < edge->selection_count; i++)
        json_object_set_new(selected, edge->selections[i].name,
                            json_integer(move_selected_value(network, move, i)));
    json_t *saved = json_pack("{ss ss ss si so*}", "process", process->name, "source",
                              process->locations[edge->source].name, "target",
                              process->locations[edge->target].name, "ordinal", (int)edge->ordinal,
                              "select", selected);
    likeness_record(saved, network, edge);
    return saved;
}

static json_t *step_to_json(const Network *network, const Trace *trace, uint32_t index)
{
    uint32_t count = 0;
    const Move *moves = path_step(trace->path, index, &count);
    if (network->net)
        return firing_to_json(network->net, moves->edge);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, move_to_json(network, moves[i]));
    return json_pack("{so so}", "delay", delay_to_json(trace, index), "moves", list);
}

json_t *settings_to_json(const char *const *settings)
{
    json_t *object = json_object();
    for (; settings && *settings; settings++) {
        size_t length = setting_name_length(*settings);
        json_object_setn_new(object, *settings, length, json_text(*settings + length + 1));
    }
    return object;
}

static json_t *initial_to_json(const Network *network, const int32_t *cells)
{
    if (network->net)
        return marking_to_json(network->net, cells);
    json_t *object = json_object();
    for (uint32_t p = 0; p < network->process_count; p++)
        json_object_set_new(object, network->processes[p].name,
                            json_string(location_in(network, cells, p)->name));
    return object;
}

static void append_member(GString *out, const char *key, json_t *value, const char *after)
{
    g_string_append_printf(out, "  \"%s\": ", key);
    json_append_and_release(out, value);
    g_string_append(out, after);
}

/* A step takes one line, so that traces compare well, and only one step is a tree at a time. */
char *trace_to_json(const Network *network, const Trace *trace, const TraceOrigin *origin)
{
    uint32_t length = path_length(trace->path);
    GString *out = g_string_new("{\n");
    append_member(out, "format", json_string(TRACE_FORMAT), ",\n");
    append_member(out, "version",
                  json_integer(network->net ? TRACE_VERSION_OF_FIRINGS : TRACE_VERSION_OF_MOVES),
                  ",\n");
    append_member(out, "model", json_text(origin->model), ",\n");
    append_member(out, "settings", settings_to_json(origin->settings), ",\n");
    append_member(out, "query", json_text(origin->query), ",\n");
    append_member(out, "outcome", json_string(trace_outcomes[trace->path->end]), ",\n");
    append_member(out, "initial", initial_to_json(network, trace->path->initial), ",\n");
    g_string_append(out, "  \"steps\": [");
    for (uint32_t i = 0; i < length; i++) {
        g_string_append(out, i ? ",\n    " : "\n    ");
        json_append_and_release(out, step_to_json(network, trace, i));
    }
    g_string_append(out, network->net ? "\n  ]\n}\n" : "\n  ],\n");
    if (!network->net)
        append_member(out, "final_delay", delay_to_json(trace, length), "\n}\n");
    return g_string_free(out, FALSE);
}
