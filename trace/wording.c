#include "trace/wording.h"

#include "base/integer.h"
#include "base/text.h"
#include "models/evaluate.h"
#include "models/net/drawing.h"

#include <inttypes.h>

int32_t move_selected_value(const Network *network, Move move, uint32_t selection)
{
    const Edge *edge = &network->edges[move.edge];
    uint32_t choice = move.choice;
    for (uint32_t i = selection + 1; i < edge->selection_count; i++)
        choice /= (uint32_t)interval_size(edge->selections[i].values);
    Interval values = edge->selections[selection].values;
    return values.min + (int32_t)(choice % (uint32_t)interval_size(values));
}

const char *move_channel_name(const Network *network, Move move, int32_t *cells, int32_t *temps)
{
    const Edge *edge = &network->edges[move.edge];
    if (edge->sync == SYNC_NONE)
        return NULL;
    Valuation valuation = {.pool = network->pool, .cells = cells, .temps = temps};
    edge_bind_choice(edge, move.choice, temps);
    int32_t channel = evaluate(edge->channel, &valuation);
    return valuation.fault.check ? NULL : network->channels[channel].name;
}

void wording_append_move(GString *out, const Network *network, Move move)
{
    if (network->net) {
        g_string_append(out, transition_title(network->net, move.edge));
        return;
    }
    const Edge *edge = &network->edges[move.edge];
    const Process *process = &network->processes[edge->process];
    g_string_append_printf(out, "%s: %s -> %s", process->name,
                           process->locations[edge->source].name,
                           process->locations[edge->target].name);
    if (edge->ordinal > 0)
        g_string_append_printf(out, " #%u", edge->ordinal);
    wording_append_selections(out, network, move);
}

void wording_append_selections(GString *out, const Network *network, Move move)
{
    const Edge *edge = &network->edges[move.edge];
    for (uint32_t i = 0; i < edge->selection_count; i++)
        g_string_append_printf(out, "%s%s=%d", i ? ", " : " (", edge->selections[i].name,
                               move_selected_value(network, move, i));
    if (edge->selection_count > 0)
        g_string_append_c(out, ')');
}

const char *cell_title(const Network *network, uint32_t cell)
{
    const Net *net = network->net;
    return net && cell < net->place_count ? place_title(net, cell) : network->cells[cell].name;
}

void wording_append_cell(GString *out, const Network *network, const int32_t *cells, uint32_t cell)
{
    const Cell *declared = &network->cells[cell];
    if (declared->kind == CELL_LOCATION)
        g_string_append(out, network->processes[declared->owner].locations[cells[cell]].name);
    else if (declared->kind == CELL_BOOLEAN)
        g_string_append(out, cells[cell] ? "true" : "false");
    else
        g_string_append_printf(out, "%d", cells[cell]);
}

void wording_append_line(GString *out, const char *indent, const char *text)
{
    text_append_printable(g_string_append(out, indent), text);
    g_string_append_c(out, '\n');
}

char *wording_printable(const char *text)
{
    GString *copy = g_string_new(NULL);
    text_append_printable(copy, text);
    return g_string_free(copy, FALSE);
}

void wording_append_time(GString *out, int64_t amount, int64_t ticks)
{
    int64_t divisor = integer_divisor(amount, ticks);
    g_string_append_printf(out, "%" PRId64, amount / divisor);
    if (divisor != ticks)
        g_string_append_printf(out, "/%" PRId64, ticks / divisor);
}
