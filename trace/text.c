#include "trace/text.h"

#include "models/evaluate.h"
#include "trace/replay.h"
#include "trace/wording.h"

#include <string.h>

enum {
    BLOCK = 64, /* values compared at once, since a step changes few of thousands */
};

typedef struct {
    const Network *network;
    const Trace *trace;
    GString *out;
    GString *time; /* scratch */
    int32_t *temps;
    int number_width, delay_width;
    uint32_t change_count; /* on this line */
} Writer;

static const char *delay_text(Writer *writer, uint32_t index)
{
    g_string_truncate(writer->time, 0);
    if (writer->trace->delays[index] > 0)
        wording_append_time(g_string_assign(writer->time, "wait "), writer->trace->delays[index],
                            writer->trace->ticks);
    return writer->time->str;
}

static void measure_columns(Writer *writer)
{
    uint32_t length = path_length(writer->trace->path);
    writer->number_width = g_snprintf(NULL, 0, "%u", length) + 2;
    for (uint32_t i = 0; i < length; i++) {
        int width = (int)strlen(delay_text(writer, i));
        if (width > 0)
            writer->delay_width = MAX(writer->delay_width, width + 2);
    }
}

/* Only a choice of initial locations is worth a line. */
static void write_start(Writer *writer)
{
    const Network *network = writer->network;
    bool has_line = false;
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        uint32_t options = 0;
        for (uint32_t l = 0; l < process->location_count; l++)
            options += process->locations[l].is_initial;
        if (options <= 1)
            continue;
        if (!has_line)
            g_string_append_printf(writer->out, "%*s  start in", writer->number_width, "");
        g_string_append_printf(writer->out, "%s %s.%s", has_line ? "," : "", process->name,
                               location_in(network, writer->trace->path->initial, p)->name);
        has_line = true;
    }
    if (has_line)
        g_string_append_c(writer->out, '\n');
}

/* NULL if the move has no channel, or if its index faults. */
static const char *channel_name(Writer *writer, Move move, const ConcreteState *before)
{
    const Edge *edge = &writer->network->edges[move.edge];
    if (edge->sync == SYNC_NONE)
        return NULL;
    Valuation valuation = {
        .pool = writer->network->pool, .cells = before->cells, .temps = writer->temps};
    edge_bind_choice(edge, move.choice, writer->temps);
    int32_t channel = evaluate(edge->channel, &valuation);
    return valuation.fault.check ? NULL : writer->network->channels[channel].name;
}

/* The events of a vector can differ, so the channel is named again whenever it changes. */
static void write_moves(Writer *writer, uint32_t index, const ConcreteState *before)
{
    uint32_t count = 0;
    const Move *moves = path_step(writer->trace->path, index, &count);
    const char *named = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *channel = channel_name(writer, moves[i], before);
        if (i > 0)
            g_string_append(writer->out, ", ");
        if (channel && channel != named)
            g_string_append_printf(writer->out, "[%s] ", channel);
        named = channel;
        wording_append_move(writer->out, writer->network, moves[i]);
    }
}

static GString *start_change(Writer *writer, const char *name)
{
    g_string_append_printf(writer->out, "%s%s=", writer->change_count++ ? ", " : "  {", name);
    return writer->out;
}

/* The first index from `start` on at which two arrays differ, or `count`. */
static uint32_t next_change(const void *before, const void *after, size_t size, uint32_t start,
                            uint32_t count)
{
    for (uint32_t stride = BLOCK; stride > 0; stride /= BLOCK)
        while (start + stride <= count &&
               memcmp((const char *)before + start * size, (const char *)after + start * size,
                      stride * size) == 0)
            start += stride;
    return start;
}

static void write_cells(Writer *writer, const int32_t *before, const int32_t *after)
{
    uint32_t count = writer->network->cell_count;
    for (uint32_t c = 0; (c = next_change(before, after, sizeof *after, c, count)) < count; c++) {
        const Cell *cell = &writer->network->cells[c];
        if (cell->kind == CELL_BOOLEAN)
            g_string_append(start_change(writer, cell->name), after[c] ? "true" : "false");
        else if (cell->kind == CELL_INTEGER)
            g_string_append_printf(start_change(writer, cell->name), "%d", after[c]);
    }
}

static void write_clocks(Writer *writer, const int64_t *before, const int64_t *after)
{
    uint32_t count = writer->network->clock_count;
    for (uint32_t c = 0; (c = next_change(before, after, sizeof *after, c, count)) < count; c++)
        wording_append_time(start_change(writer, writer->network->clocks[c]), after[c],
                            writer->trace->ticks);
}

static void write_step(void *data, uint32_t index, const ConcreteState *before,
                       const ConcreteState *after)
{
    Writer *writer = data;
    g_string_append_printf(writer->out, "%*u  %-*s", writer->number_width, index + 1,
                           writer->delay_width, delay_text(writer, index));
    write_moves(writer, index, before);
    writer->change_count = 0;
    if (after) {
        write_cells(writer, before->cells, after->cells);
        write_clocks(writer, before->clocks, after->clocks);
    } else {
        g_string_append(writer->out, "  faults");
    }
    g_string_append(writer->out, writer->change_count ? "}\n" : "\n");
}

char *trace_to_text(const Network *network, const Trace *trace)
{
    g_autoptr(GString) time = g_string_new(NULL);
    g_autofree int32_t *temps = g_new0(int32_t, network->pool->temp_count);
    Writer writer = {.network = network,
                     .trace = trace,
                     .out = g_string_new(NULL),
                     .time = time,
                     .temps = temps};
    measure_columns(&writer);
    write_start(&writer);
    g_autoptr(Replay) replay =
        replay_new(network, trace, NULL, &(ReplayObserver){write_step, &writer});
    uint32_t length = path_length(trace->path);
    if (replay->steps == length && trace->delays[length] > 0)
        g_string_append_printf(writer.out, "%*s  %s\n", writer.number_width, "",
                               delay_text(&writer, length));
    return g_string_free(writer.out, FALSE);
}
