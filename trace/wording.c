#include "trace/wording.h"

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

void wording_append_move(GString *out, const Network *network, Move move)
{
    const Edge *edge = &network->edges[move.edge];
    const Process *process = &network->processes[edge->process];
    g_string_append_printf(out, "%s: %s -> %s", process->name,
                           process->locations[edge->source].name,
                           process->locations[edge->target].name);
    if (edge->ordinal > 0)
        g_string_append_printf(out, " #%u", edge->ordinal);
    for (uint32_t i = 0; i < edge->selection_count; i++)
        g_string_append_printf(out, "%s%s=%d", i ? ", " : " (", edge->selections[i].name,
                               move_selected_value(network, move, i));
    if (edge->selection_count > 0)
        g_string_append_c(out, ')');
}

int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

void wording_append_time(GString *out, int64_t amount, int64_t ticks)
{
    int64_t divisor = greatest_common_divisor(amount, ticks);
    g_string_append_printf(out, "%" PRId64, amount / divisor);
    if (divisor != ticks)
        g_string_append_printf(out, "/%" PRId64, ticks / divisor);
}
