#include "models/network.h"

#include "models/net/net.h"
#include "models/ranges/ranges.h"

/* Arrays double whenever their length reaches a power of two, so they need no capacity. */
static void *with_room(void *items, uint32_t count, size_t item_size)
{
    return count & (count - 1) ? items : g_realloc_n(items, MAX(2 * (size_t)count, 1), item_size);
}

#define APPEND(items, count, item)                                                                 \
    ((items) = with_room((items), (count), sizeof *(items)), (items)[count] = (item), (count)++)

Network *network_new(void)
{
    Network *network = g_new0(Network, 1);
    network->pool = expr_pool_new();
    network->edges = g_new(Edge, 1); /* so that an end can be reckoned even if there is none */
    network_add_clock(network, "0");
    return network;
}

void network_free(Network *network)
{
    g_clear_pointer(&network->net, net_free);
    expr_pool_free(network->pool);
    g_free(network->cells);
    g_free(network->clocks);
    g_free(network->channels);
    g_free(network->processes);
    g_free(network->edges);
    g_free(network->vectors);
    g_free(network);
}

uint32_t network_add_cell(Network *network, Cell cell)
{
    return APPEND(network->cells, network->cell_count, cell);
}

uint32_t network_add_clock(Network *network, const char *name)
{
    return APPEND(network->clocks, network->clock_count, name);
}

uint32_t network_add_channel(Network *network, Channel channel)
{
    return APPEND(network->channels, network->channel_count, channel);
}

uint32_t network_add_vector(Network *network, SyncVector vector)
{
    return APPEND(network->vectors, network->vector_count, vector);
}

uint32_t network_add_edge(Network *network, Edge edge)
{
    for (uint32_t i = 0; i < edge.selection_count; i++)
        network->pool->temp_count = MAX(network->pool->temp_count, edge.selections[i].temp + 1);
    return APPEND(network->edges, network->edge_count, edge);
}

uint32_t network_add_process(Network *network, const char *name, uint32_t location_count)
{
    Cell cell = {
        name, CELL_LOCATION, (int32_t)network->process_count, 0, {0, (int32_t)location_count - 1}};
    Process process = {.name = name,
                       .cell = network_add_cell(network, cell),
                       .locations = ARENA_NEW(network->pool->arena, Location, location_count),
                       .location_count = location_count};
    Guard no_invariant = guard_true(network->pool);
    for (uint32_t i = 0; i < location_count; i++)
        process.locations[i].invariant = no_invariant;
    return APPEND(network->processes, network->process_count, process);
}

static int compare_edges(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    const Edge *a = left;
    const Edge *b = right;
    return a->process != b->process ? (int)a->process - (int)b->process
                                    : (int)a->source - (int)b->source;
}

static void index_edges(Network *network)
{
    g_qsort_with_data(network->edges, (int)network->edge_count, sizeof(Edge), compare_edges, NULL);
    for (uint32_t e = network->edge_count; e-- > 0;) {
        const Edge *edge = &network->edges[e];
        Location *source = &network->processes[edge->process].locations[edge->source];
        source->first_edge = e;
        source->edge_count++;
    }
}

/* The first initial location from `start` on, or the number of locations. */
static uint32_t initial_location(const Process *process, uint32_t start)
{
    while (start < process->location_count && !process->locations[start].is_initial)
        start++;
    return start;
}

void network_finish(Network *network)
{
    index_edges(network);
    for (uint32_t c = 0; c < network->channel_count; c++)
        network->has_priorities |= network->channels[c].priority != network->default_priority;
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        network->cells[process->cell].initial = (int32_t)initial_location(process, 0);
        network->has_priorities |= process->priority != network->processes[0].priority;
        for (uint32_t l = 0; l < process->location_count; l++)
            network->has_stopwatches |= process->locations[l].invariant.rate_count > 0;
    }
    if (!network->net) /* whose invariants have done better */
        network_narrow_ranges(network);
}

const Expr *network_read_cell(const Network *network, uint32_t cell)
{
    return expr_load(network->pool, STORAGE_CELL, expr_constant(network->pool, (int32_t)cell),
                     network->cells[cell].range);
}

const Expr *network_at_location(const Network *network, uint32_t process, uint32_t location)
{
    return expr_binary(network->pool, OP_EQUAL,
                       network_read_cell(network, network->processes[process].cell),
                       expr_constant(network->pool, (int32_t)location), (Position){0});
}

void network_first_initial(const Network *network, int32_t *cells)
{
    for (uint32_t c = 0; c < network->cell_count; c++)
        cells[c] = network->cells[c].initial;
}

bool network_next_initial(const Network *network, int32_t *cells)
{
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        uint32_t next = initial_location(process, (uint32_t)cells[process->cell] + 1);
        if (next < process->location_count) {
            cells[process->cell] = (int32_t)next;
            return true;
        }
        cells[process->cell] = network->cells[process->cell].initial;
    }
    return false;
}

bool *network_urgent_edges(const Network *network)
{
    g_autofree uint32_t *urgent_below = g_new0(uint32_t, network->channel_count + 1);
    for (uint32_t c = 0; c < network->channel_count; c++)
        urgent_below[c + 1] = urgent_below[c] + network->channels[c].is_urgent;
    bool *may_be_urgent = g_new0(bool, network->edge_count);
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        if (edge->sync == SYNC_NONE)
            continue;
        Interval channels =
            interval_meet(edge->channel->range, (Interval){0, (int32_t)network->channel_count - 1});
        may_be_urgent[e] = !interval_is_empty(channels) &&
                           urgent_below[channels.max + 1] > urgent_below[channels.min];
    }
    return may_be_urgent;
}

int64_t network_step_priority(const Network *network, const Channel *channel, const Move *moves,
                              uint32_t count)
{
    int32_t highest = INT32_MIN;
    for (uint32_t i = 0; i < count; i++)
        highest = MAX(highest, network->processes[network->edges[moves[i].edge].process].priority);
    return (channel ? channel->priority : network->default_priority) * (INT64_C(1) << 32) + highest;
}

uint32_t edge_choice_count(const Edge *edge)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < edge->selection_count; i++)
        count *= (uint32_t)interval_size(edge->selections[i].values);
    return count;
}

void edge_bind_choice(const Edge *edge, uint32_t choice, int32_t *temps)
{
    for (uint32_t i = edge->selection_count; i-- > 0;) {
        const Selection *selection = &edge->selections[i];
        uint32_t size = (uint32_t)interval_size(selection->values);
        uint32_t rest = choice < size ? 0 : choice / size; /* most edges need no division */
        temps[selection->temp] = selection->values.min + (int32_t)(choice - rest * size);
        choice = rest;
    }
}

const Location *location_named(const Process *process, const char *name)
{
    for (uint32_t l = 0; l < process->location_count; l++)
        if (g_str_equal(process->locations[l].name, name))
            return &process->locations[l];
    return NULL;
}
