#include "search/stubborn/wiring.h"

#include "models/access.h"

enum {
    BASE_ENTRIES = 1 << 18,
    ENTRIES_FOR_EACH_EDGE = 32,
    PRICE_OF_EDGE = 300,
    PRICE_OF_ENTRY = 30,
};

typedef struct {
    const Network *network;
    Meter meter;
    int64_t room; /* for more entries */
    uint32_t edge;
    GArray *reads, *writes, *port_edges; /* drafts */
    GArray *ports;
    uint32_t *last_use; /* by cell, for reading and then writing: the edge, from 1 */
} Survey;

static bool take_room(Survey *survey)
{
    return --survey->room >= 0 && meter_count(&survey->meter, PRICE_OF_ENTRY, 0);
}

static void note_access(Access access, void *data)
{
    Survey *survey = data;
    if (access.storage != STORAGE_CELL)
        return;
    survey->room++; /* only variable indices can outgrow the network */
    for (uint32_t cell = access.first; cell <= access.last && take_room(survey);
         cell += access.stride) {
        uint32_t *last_use = &survey->last_use[2 * cell + access.is_write];
        if (*last_use != survey->edge + 1)
            lists_add(access.is_write ? survey->writes : survey->reads, survey->edge, cell);
        *last_use = survey->edge + 1;
    }
}

/* Channel c has the ports 2c and 2c + 1. */
static void add_channel_ports(Survey *survey)
{
    for (uint32_t c = 0; c < survey->network->channel_count; c++) {
        bool is_broadcast = survey->network->channels[c].is_broadcast;
        Port ports[] = {{2 * c, 2 * c + 2, false, is_broadcast},
                        {2 * c, 2 * c + 2, is_broadcast, is_broadcast}};
        g_array_append_vals(survey->ports, ports, G_N_ELEMENTS(ports));
    }
}

static void survey_edge(Survey *survey, const Edge *edge)
{
    meter_count(&survey->meter, PRICE_OF_EDGE + edge->update->size + edge->guard.data->size, 0);
    edge_visit_accesses(edge, note_access, survey);
    if (edge->sync != SYNC_SEND && edge->sync != SYNC_RECEIVE)
        return;
    Interval channels = edge->channel->range;
    for (int64_t c = channels.min; c <= channels.max && take_room(survey);
         c += edge->channel->stride)
        lists_add(survey->port_edges, 2 * (uint32_t)c + (edge->sync == SYNC_RECEIVE), survey->edge);
}

/* `edges` are those of the participant's event, in order of process. */
static void add_participant(Survey *survey, Participant participant, List edges)
{
    const Edge *all = survey->network->edges;
    uint32_t low = 0;
    for (uint32_t high = edges.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (all[edges.items[middle]].process < participant.process)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < edges.count && all[edges.items[low]].process == participant.process &&
           take_room(survey);
         low++)
        lists_add(survey->port_edges, survey->ports->len, edges.items[low]);
}

static void add_vector_ports(Survey *survey)
{
    const Network *network = survey->network;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) draft = lists_draft();
    for (uint32_t e = 0; e < network->edge_count; e++)
        if (network->edges[e].sync == SYNC_EVENT)
            lists_add(draft, (uint32_t)network->edges[e].channel->range.min, e);
    const List *events = lists_finish(draft, network->channel_count, arena);
    for (uint32_t v = 0; v < network->vector_count; v++) {
        SyncVector vector = network->vectors[v];
        Port port = {.first = survey->ports->len, .end = survey->ports->len + vector.count};
        for (uint32_t i = 0; i < vector.count; i++)
            port.is_elastic |= vector.participants[i].is_weak;
        for (uint32_t i = 0; i < vector.count; i++) {
            add_participant(survey, vector.participants[i], events[vector.participants[i].channel]);
            port.is_weak = vector.participants[i].is_weak;
            g_array_append_val(survey->ports, port);
        }
    }
}

static Wiring *wiring_of(const Survey *survey)
{
    const Network *network = survey->network;
    Arena *arena = arena_new();
    Wiring *wiring = ARENA_NEW(arena, Wiring, 1);
    *wiring = (Wiring){
        .network = network,
        .arena = arena,
        .reads = lists_finish(survey->reads, network->edge_count, arena),
        .writes = lists_finish(survey->writes, network->edge_count, arena),
        .ports = arena_copy(arena, survey->ports->data, survey->ports->len * sizeof(Port)),
        .port_count = survey->ports->len,
        .port_edges = lists_finish(survey->port_edges, survey->ports->len, arena),
    };
    wiring->readers = lists_invert(wiring->reads, network->edge_count, network->cell_count, arena);
    wiring->writers = lists_invert(wiring->writes, network->edge_count, network->cell_count, arena);
    wiring->edge_ports =
        lists_invert(wiring->port_edges, wiring->port_count, network->edge_count, arena);
    return wiring;
}

Wiring *wiring_new(const Network *network, Budget *budget)
{
    g_autoptr(GArray) reads = lists_draft();
    g_autoptr(GArray) writes = lists_draft();
    g_autoptr(GArray) port_edges = lists_draft();
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(Port));
    g_autofree uint32_t *last_use = g_new0(uint32_t, 2 * (size_t)network->cell_count);
    Survey survey = {.network = network,
                     .meter.budget = budget,
                     .room = BASE_ENTRIES + (int64_t)ENTRIES_FOR_EACH_EDGE * network->edge_count,
                     .reads = reads,
                     .writes = writes,
                     .port_edges = port_edges,
                     .ports = ports,
                     .last_use = last_use};
    add_channel_ports(&survey);
    for (; survey.edge < network->edge_count && take_room(&survey); survey.edge++)
        survey_edge(&survey, &network->edges[survey.edge]);
    add_vector_ports(&survey);
    return take_room(&survey) ? wiring_of(&survey) : NULL;
}

void wiring_free(Wiring *wiring)
{
    arena_free(wiring->arena);
}
