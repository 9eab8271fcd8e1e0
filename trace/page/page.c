#include "trace/page/page.h"

#include "trace/changes.h"
#include "trace/page/gallery.h"
#include "trace/page/plan.h"
#include "trace/replay.h"
#include "trace/wording.h"

#include <inttypes.h>
#include <string.h>

#define DATA_TAG "<script id=\"data\" type=\"application/json\">"

static const unsigned char template[] = {
#include "trace/page/page.inc"
    0};

typedef struct {
    const Network *network;
    const Trace *trace;
    const Gallery *gallery;
    GString *out;
    int32_t *temps;
    ConcreteState *last; /* after the latest step */
} Writer;

/* JSON has '<' only in strings, where an escape means the same and cannot end the element. */
static void write_json(GString *out, json_t *value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_append_and_release(text, value);
    for (const char *at = text->str; *at; at++) {
        if (*at == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *at);
    }
}

/* A string, since JavaScript's numbers lose the low bits of large ones. */
static json_t *ticks_to_json(int64_t ticks)
{
    return json_sprintf("%" PRId64, ticks);
}

static json_t *cover_to_json(const Cover *cover)
{
    json_t *lines = json_array();
    for (guint i = 0; i < cover->explanation->lines->len; i++)
        json_array_append_new(lines, json_text(cover->explanation->lines->pdata[i]));
    return json_pack("{so so so ss sb ss so}", "model", json_text(cover->origin.model), "settings",
                     settings_to_json(cover->origin.settings), "query",
                     json_text(cover->origin.query), "verdict", cover->verdict, "isGoodNews",
                     cover->is_good_news, "heading", cover->explanation->heading, "explanation",
                     lines);
}

static json_t *network_to_json(const Writer *writer)
{
    const Network *network = writer->network;
    json_t *processes = json_array();
    json_t *cells = json_array();
    json_t *clocks = json_array();
    for (uint32_t p = 0; p < network->process_count; p++)
        json_array_append_new(processes, json_pack("[ii]", (int)network->processes[p].cell,
                                                   (int)writer->gallery->of_process[p]));
    for (uint32_t c = 0; c < network->cell_count; c++)
        json_array_append_new(cells, json_pack("[oib]", json_text(network->cells[c].name),
                                               writer->trace->path->initial[c],
                                               network->cells[c].kind == CELL_BOOLEAN));
    for (uint32_t c = ZERO_CLOCK + 1; c < network->clock_count; c++)
        json_array_append_new(clocks, json_text(network->clocks[c]));
    return json_pack("{so so so sO so so*}", "processes", processes, "cells", cells, "clocks",
                     clocks, "drawings", writer->gallery->drawings, "ticks",
                     ticks_to_json(writer->trace->ticks), "net",
                     network->net ? plan_to_json(network->net) : NULL);
}

static json_t *moves_to_json(const Writer *writer, uint32_t index, const ConcreteState *before)
{
    uint32_t count = 0;
    const Move *moves = path_step(writer->trace->path, index, &count);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const Edge *edge = &writer->network->edges[moves[i].edge];
        const char *channel =
            move_channel_name(writer->network, moves[i], before->cells, writer->temps);
        g_autoptr(GString) selections = g_string_new(NULL);
        wording_append_selections(selections, writer->network, moves[i]);
        json_array_append_new(list, json_pack("[iiobo]", (int)edge->process,
                                              (int)writer->gallery->of_edge[moves[i].edge],
                                              json_text(channel), edge->sync == SYNC_SEND,
                                              json_text(g_strchug(selections->str))));
    }
    return list;
}

/* Only a stopwatch ends a delay without having gained it. */
static json_t *stopped_clocks(const Writer *writer, int64_t delay, const ConcreteState *waited)
{
    json_t *list = json_array();
    for (uint32_t c = ZERO_CLOCK + 1;
         writer->network->has_stopwatches && c < writer->network->clock_count; c++)
        if (waited->clocks[c] != writer->last->clocks[c] + delay)
            json_array_append_new(list, json_integer(c - 1));
    return list;
}

static json_t *delay_to_json(const Writer *writer, int64_t delay, const ConcreteState *waited)
{
    return json_pack("{so so}", "delay", ticks_to_json(delay), "stopped",
                     stopped_clocks(writer, delay, waited));
}

static void add_changes(json_t *step, const Network *network, const ConcreteState *before,
                        const ConcreteState *after)
{
    json_t *cells = json_array();
    json_t *clocks = json_array();
    for (uint32_t c = 0; (c = next_changed_cell(network, before, after, c)) < network->cell_count;
         c++) {
        json_array_append_new(cells, json_integer(c));
        json_array_append_new(cells, json_integer(after->cells[c]));
    }
    for (uint32_t c = 0; (c = next_changed_clock(network, before, after, c)) < network->clock_count;
         c++)
        json_array_append_new(clocks,
                              json_pack("[io]", (int)c - 1, ticks_to_json(after->clocks[c])));
    json_object_set_new(step, "cells", cells);
    json_object_set_new(step, "clocks", clocks);
}

/* Only one step is a tree at a time. */
static void write_step(void *data, uint32_t index, const ConcreteState *before,
                       const ConcreteState *after)
{
    Writer *writer = data;
    json_t *step = delay_to_json(writer, writer->trace->delays[index], before);
    json_object_set_new(step, "moves", moves_to_json(writer, index, before));
    add_changes(step, writer->network, before, after ? after : before);
    if (!after)
        json_object_set_new(step, "faults", json_true());
    write_json(g_string_append(writer->out, index ? ",\n" : "\n"), step);
    if (writer->network->has_stopwatches)
        concrete_state_assign(writer->network, writer->last, after ? after : before);
}

static void write_steps(Writer *writer)
{
    g_autoptr(Replay) replay =
        replay_new(writer->network, writer->trace, NULL, &(ReplayObserver){write_step, writer});
    if (replay->last_delay > 0)
        write_json(g_string_append(writer->out, replay->steps ? ",\n" : "\n"),
                   delay_to_json(writer, replay->last_delay, replay->state));
}

char *trace_to_html(const Network *network, const Trace *trace, const Cover *cover)
{
    g_autoptr(Gallery) gallery = gallery_new(network);
    g_autofree int32_t *temps = g_new0(int32_t, network->pool->temp_count);
    g_autoptr(ConcreteState) last = concrete_state_new(network, trace->path->initial, trace->ticks);
    const char *head = (const char *)template;
    const char *tail = strstr(head, DATA_TAG) + strlen(DATA_TAG);
    GString *out = g_string_new_len(head, tail - head);
    Writer writer = {network, trace, gallery, out, temps, last};
    write_json(g_string_append(out, "{\"cover\": "), cover_to_json(cover));
    write_json(g_string_append(out, ",\n\"network\": "), network_to_json(&writer));
    g_string_append(out, ",\n\"steps\": [");
    write_steps(&writer);
    g_string_append(out, "]}");
    return g_string_free(g_string_append(out, tail), FALSE);
}
