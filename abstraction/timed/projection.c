#include "abstraction/timed/projection.h"

#include "models/access.h"

typedef struct {
    const Network *original;
    const Pattern *pattern;
    Relaxation *projection;
    Network *network;   /* of the projection */
    GHashTable *wanted; /* of parts that kept edges need, and no offer plays yet */
} Projector;

/* On a channel, any process can play a part. In a vector, only one can. */
static void *part_of(Sync sync, uint32_t process, int64_t channel)
{
    uint64_t player = sync == SYNC_EVENT ? process : 0;
    return GSIZE_TO_POINTER((player * MAX_CHANNELS + (uint64_t)channel) * (SYNC_EVENT + 1) + sync);
}

static void want_partners(Projector *projector, const Edge *edge)
{
    FOR_EACH_NUMBER (channel, edge->channel)
        if (edge->sync == SYNC_RECEIVE || !projector->original->channels[channel].is_broadcast)
            g_hash_table_add(
                projector->wanted,
                part_of(edge->sync == SYNC_SEND ? SYNC_RECEIVE : SYNC_SEND, 0, channel));
}

/* Drops the vectors in which no kept process takes part. */
static void project_vectors(Projector *projector)
{
    Network *network = projector->network;
    const bool *is_kept = projector->pattern->processes;
    network->vector_count = 0;
    for (uint32_t v = 0; v < projector->original->vector_count; v++) {
        SyncVector vector = projector->original->vectors[v];
        bool matters = false;
        for (uint32_t i = 0; i < vector.count; i++)
            matters |= is_kept[vector.participants[i].process];
        if (matters)
            network->vectors[network->vector_count++] = vector;
        for (const Participant *part = vector.participants;
             matters && part < vector.participants + vector.count; part++)
            if (!part->is_weak)
                g_hash_table_add(projector->wanted,
                                 part_of(SYNC_EVENT, part->process, part->channel));
    }
}

static void add_offers(Projector *projector, const Edge *edge)
{
    ExprPool *pool = projector->network->pool;
    if (edge->sync == SYNC_NONE)
        return;
    FOR_EACH_NUMBER (channel, edge->channel) {
        if (!g_hash_table_remove(projector->wanted, part_of(edge->sync, edge->process, channel)))
            continue;
        projector->network->channels[channel].is_urgent = false;
        relaxation_add_edge(projector->projection,
                            (Edge){edge->process, .guard = guard_true(pool), .sync = edge->sync,
                                   .channel = expr_constant(pool, (int32_t)channel),
                                   .update = expr_constant(pool, 0)},
                            NO_ORIGIN);
    }
}

static void drop_process(Projector *projector, Process *process)
{
    Network *network = projector->network;
    uint32_t first = network->edge_count;
    for (uint32_t l = 0; l < process->location_count; l++) {
        const Location *location = &process->locations[l];
        for (uint32_t i = 0; i < location->edge_count; i++)
            add_offers(projector, &projector->original->edges[location->first_edge + i]);
    }
    process->location_count = 1;
    process->locations[0] =
        (Location){"dropped", guard_true(network->pool), .is_initial = true, .first_edge = first,
                   .edge_count = network->edge_count - first};
    network->cells[process->cell].initial = 0;
    network->cells[process->cell].range = interval_point(0);
}

static void keep_process(Projector *projector, Process *process, bool keeps_commitment)
{
    for (uint32_t l = 0; l < process->location_count; l++) {
        Location *location = &process->locations[l];
        uint32_t first = location->first_edge;
        location->first_edge = projector->network->edge_count;
        location->is_urgent |= location->is_committed;
        location->is_committed &= keeps_commitment;
        for (uint32_t e = first; e < first + location->edge_count; e++)
            relaxation_add_edge(projector->projection, projector->original->edges[e], e);
    }
}

Relaxation *projection_new(const Network *network, const Expr *goal, const Pattern *pattern)
{
    Relaxation *projection = relaxation_begin(network, goal);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    Projector projector = {network, pattern, projection, projection->network, wanted};
    /* A dropped process that is committed can take a kept one along while another is committed. */
    bool keeps_commitment = true;
    for (const Edge *edge = network->edges; edge < network->edges + network->edge_count; edge++) {
        if (!pattern->processes[edge->process])
            keeps_commitment &=
                edge->sync == SYNC_NONE || !edge_source(network, edge)->is_committed;
        else if (edge->sync == SYNC_SEND || edge->sync == SYNC_RECEIVE)
            want_partners(&projector, edge);
    }
    project_vectors(&projector);
    projector.network->commits_all_moves = false;
    for (uint32_t p = 0; p < network->process_count; p++) {
        if (pattern->processes[p])
            keep_process(&projector, &projector.network->processes[p], keeps_commitment);
        else
            drop_process(&projector, &projector.network->processes[p]);
    }
    return projection;
}
