#include "trace/text.h"

#include "trace/changes.h"
#include "trace/marking.h"
#include "trace/replay.h"
#include "trace/wording.h"

#include <string.h>

typedef struct {
    const Network *network;
    const Trace *trace;
    GString *out;
    GString *line, *time; /* scratch */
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

static void end_line(Writer *writer)
{
    wording_append_line(writer->out, "", writer->line->str);
    g_string_truncate(writer->line, 0);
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
            g_string_append_printf(writer->line, "%*s  start in", writer->number_width, "");
        g_string_append_printf(writer->line, "%s %s.%s", has_line ? "," : "", process->name,
                               location_in(network, writer->trace->path->initial, p)->name);
        has_line = true;
    }
    if (has_line)
        end_line(writer);
}

/* The events of a vector can differ, so the channel is named again whenever it changes. */
static void write_moves(Writer *writer, uint32_t index, const ConcreteState *before)
{
    uint32_t count = 0;
    const Move *moves = path_step(writer->trace->path, index, &count);
    const char *named = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *channel =
            move_channel_name(writer->network, moves[i], before->cells, writer->temps);
        if (i > 0)
            g_string_append(writer->line, ", ");
        if (channel && channel != named)
            g_string_append_printf(writer->line, "[%s] ", channel);
        named = channel;
        wording_append_move(writer->line, writer->network, moves[i]);
    }
}

static GString *start_change(Writer *writer, const char *name)
{
    g_string_append_printf(writer->line, "%s%s=", writer->change_count++ ? ", " : "  {", name);
    return writer->line;
}

static void write_changes(Writer *writer, const ConcreteState *before, const ConcreteState *after)
{
    const Network *network = writer->network;
    for (uint32_t c = 0; (c = next_changed_cell(network, before, after, c)) < network->cell_count;
         c++)
        if (network->cells[c].kind != CELL_LOCATION)
            wording_append_cell(start_change(writer, network->cells[c].name), network, after->cells,
                                c);
    for (uint32_t c = 0; (c = next_changed_clock(network, before, after, c)) < network->clock_count;
         c++)
        wording_append_time(start_change(writer, network->clocks[c]), after->clocks[c],
                            after->ticks);
}

static void write_step(void *data, uint32_t index, const ConcreteState *before,
                       const ConcreteState *after)
{
    Writer *writer = data;
    g_string_append_printf(writer->line, "%*u  %-*s", writer->number_width, index + 1,
                           writer->delay_width, delay_text(writer, index));
    write_moves(writer, index, before);
    writer->change_count = 0;
    if (after)
        write_changes(writer, before, after);
    g_string_append(writer->line, !after ? "  faults" : writer->change_count ? "}" : "");
    end_line(writer);
}

static void write_marking(Writer *writer)
{
    g_string_append_printf(writer->line, "%*s  start with ", writer->number_width, "");
    marking_append(writer->line, writer->network->net, writer->trace->path->initial);
    end_line(writer);
}

static void write_firing(void *data, uint32_t index, G_GNUC_UNUSED const ConcreteState *before,
                         const ConcreteState *after)
{
    Writer *writer = data;
    uint32_t count = 0;
    const Move *move = path_step(writer->trace->path, index, &count);
    g_string_append_printf(writer->line, "%*u  ", writer->number_width, index + 1);
    marking_append_firing(writer->line, writer->network->net, move->edge, after->cells);
    end_line(writer);
}

char *trace_to_text(const Network *network, const Trace *trace)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) time = g_string_new(NULL);
    g_autofree int32_t *temps = g_new0(int32_t, network->pool->temp_count);
    Writer writer = {.network = network,
                     .trace = trace,
                     .out = g_string_new(NULL),
                     .line = line,
                     .time = time,
                     .temps = temps};
    measure_columns(&writer);
    (network->net ? write_marking : write_start)(&writer);
    g_autoptr(Replay) replay = replay_new(
        network, trace, NULL, &(ReplayObserver){network->net ? write_firing : write_step, &writer});
    uint32_t length = path_length(trace->path);
    if (replay->steps == length && trace->delays[length] > 0)
        g_string_append_printf(writer.out, "%*s  %s\n", writer.number_width, "",
                               delay_text(&writer, length));
    return g_string_free(writer.out, FALSE);
}
