#include "models/relaxation.h"

#include "models/access.h"
#include "models/weakening.h"

typedef struct {
    Relaxation *relaxation;
    Network *network; /* of the relaxation */
    Weakening weakening;
    bool *is_weak; /* by channel: an edge on it stays out of a step if its guard fails */
} Relaxer;

/* Whether that is news. */
static bool ignore(bool *ignored, const Expr *clock)
{
    bool is_news = expr_may_name(ignored, clock, false);
    FOR_EACH_NUMBER (number, clock)
        ignored[number] = true;
    return is_news;
}

static bool ignore_copies(bool *ignored, const Expr *expr)
{
    bool has_grown = false;
    for (unsigned i = 0; i < expr->operand_count && expr->flags & EXPR_SETS_CLOCK; i++)
        has_grown |= ignore_copies(ignored, expr->operands[i]);
    if (expr->kind == EXPR_CLOCK_SET && expr_may_name(ignored, expr->operands[1], true))
        has_grown |= ignore(ignored, expr->operands[0]);
    return has_grown;
}

static bool ignore_rated(bool *ignored, const Network *network, bool ignores_all)
{
    bool has_grown = false;
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++) {
            const Guard *invariant = &network->processes[p].locations[l].invariant;
            for (uint32_t i = 0; i < invariant->rate_count; i++) {
                const Expr *clock = invariant->rates[i].atom->operands[0];
                if (ignores_all || expr_may_name(ignored, clock, true))
                    has_grown |= ignore(ignored, clock);
            }
        }
    return has_grown;
}

/* Afterwards the value of each clock that counts is independent of those that do not. */
static void close_ignored(bool *ignored, const Network *network)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = ignore_rated(ignored, network, false);
        for (uint32_t e = 0; e < network->edge_count; e++)
            has_grown |= ignore_copies(ignored, network->edges[e].update);
    }
}

/* The bounds that are gone may have failed. The process then stayed out of the step, and no fault
 * in its guard counted. */
static void add_staying_out(Relaxer *relaxer, Edge edge)
{
    ExprPool *pool = relaxer->network->pool;
    bool may_fault = relaxer->network->may_fault && edge.guard.data->flags & EXPR_MAY_FAULT;
    edge.target = edge.source;
    edge.guard = may_fault ? guard_true(pool) : (Guard){.data = edge.guard.data};
    edge.prepare = NULL;
    edge.update = expr_constant(pool, 0);
    relaxation_add_edge(relaxer->relaxation, edge, NO_ORIGIN);
    relaxer->network->commits_all_moves = false;
}

static void relax_edge(Relaxer *relaxer, uint32_t number)
{
    const Edge *original = &relaxer->relaxation->original->edges[number];
    Edge edge = *original;
    edge.guard = weaken_guard(&relaxer->weakening, edge.guard);
    edge.update = weaken_update(&relaxer->weakening, edge.update);
    relaxation_add_edge(relaxer->relaxation, edge, number);
    if (edge.guard.bound_count == original->guard.bound_count || edge.sync == SYNC_NONE)
        return;
    FOR_EACH_NUMBER (channel, edge.channel)
        relaxer->network->channels[channel].is_urgent = false;
    if (edge.sync != SYNC_SEND && expr_may_name(relaxer->is_weak, edge.channel, true))
        add_staying_out(relaxer, *original);
}

static void relax_process(Relaxer *relaxer, Process *process)
{
    for (uint32_t l = 0; l < process->location_count; l++) {
        Location *location = &process->locations[l];
        uint32_t first = relaxer->network->edge_count;
        location->invariant = weaken_guard(&relaxer->weakening, location->invariant);
        relaxer->network->has_stopwatches |= location->invariant.rate_count > 0;
        for (uint32_t i = 0; i < location->edge_count; i++)
            relax_edge(relaxer, location->first_edge + i);
        location->first_edge = first;
        location->edge_count = relaxer->network->edge_count - first;
    }
}

/* A step that only the relaxation allows must not block a real one. */
static void drop_priorities(Network *network)
{
    network->has_priorities = false;
    for (uint32_t c = 0; c < network->channel_count; c++)
        network->channels[c].priority = network->default_priority;
    for (uint32_t p = 0; p < network->process_count; p++)
        network->processes[p].priority = 0;
}

static bool *weak_channels(const Network *network)
{
    bool *is_weak = g_new(bool, network->channel_count);
    for (uint32_t c = 0; c < network->channel_count; c++)
        is_weak[c] = network->channels[c].is_broadcast;
    for (uint32_t v = 0; v < network->vector_count; v++)
        for (uint32_t i = 0; i < network->vectors[v].count; i++) {
            Participant participant = network->vectors[v].participants[i];
            is_weak[participant.channel] |= participant.is_weak;
        }
    return is_weak;
}

#define COPY(items, count) g_memdup2(items, (count) * sizeof *(items))

/* Range analysis takes no account of clocks or priorities, so its results carry over. */
static Network *copy_without_edges(const Network *original)
{
    Network *network = COPY(original, 1);
    network->pool = expr_pool_new();
    expr_pool_add_table(network->pool, (const int32_t *)original->pool->table->data,
                        original->pool->table->len);
    network->pool->temp_count = original->pool->temp_count;
    network->pool->label_count = original->pool->label_count;
    network->cells = COPY(original->cells, original->cell_count);
    network->clocks = COPY(original->clocks, original->clock_count);
    network->channels = COPY(original->channels, original->channel_count);
    network->processes = COPY(original->processes, original->process_count);
    network->vectors = COPY(original->vectors, original->vector_count);
    network->net = NULL;
    network->edges = g_new(Edge, 1);
    network->edge_count = 0;
    for (uint32_t p = 0; p < network->process_count; p++) {
        Process *process = &network->processes[p];
        process->locations = arena_copy(network->pool->arena, process->locations,
                                        process->location_count * sizeof(Location));
    }
    return network;
}

Relaxation *relaxation_begin(const Network *network, const Expr *goal)
{
    Relaxation relaxation = {network, copy_without_edges(network), goal,
                             g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return COPY(&relaxation, 1);
}

Relaxation *relaxation_new(const Network *network, const Expr *goal, const bool *ignored)
{
    g_autofree bool *closure = g_new0(bool, network->clock_count);
    for (uint32_t c = ZERO_CLOCK + 1; c < network->clock_count; c++)
        closure[c] = !ignored || ignored[c];
    close_ignored(closure, network);
    g_autofree bool *is_weak = weak_channels(network);
    Relaxation *relaxation = relaxation_begin(network, goal);
    Network *relaxed = relaxation->network;
    relaxed->has_stopwatches = false;
    Relaxer relaxer = {relaxation, relaxed, {relaxed->pool, .ignored = closure}, is_weak};
    for (uint32_t p = 0; p < relaxed->process_count; p++)
        relax_process(&relaxer, &relaxed->processes[p]);
    if (relaxer.weakening.has_loosened)
        drop_priorities(relaxed);
    if (!memchr(closure + 1, false, network->clock_count - 1))
        relaxed->clock_count = 1;
    relaxation->goal = weaken_goal(&relaxer.weakening, goal);
    return relaxation;
}

Relaxation *relaxation_without_stopwatches(const Network *network, const Expr *goal)
{
    g_autofree bool *ignored = g_new0(bool, network->clock_count);
    ignore_rated(ignored, network, true);
    return relaxation_new(network, goal, ignored);
}

void relaxation_free(Relaxation *relaxation)
{
    network_free(relaxation->network);
    g_array_unref(relaxation->origins);
    g_free(relaxation);
}

void relaxation_add_edge(Relaxation *relaxation, Edge edge, uint32_t origin)
{
    network_add_edge(relaxation->network, edge);
    g_array_append_val(relaxation->origins, origin);
}

Path *relaxation_original_path(const Relaxation *relaxation, const Path *path)
{
    const Network *network = relaxation->original;
    Path *original = path_new(network, path->initial);
    for (uint32_t p = 0; p < network->process_count; p++) {
        uint32_t cell = network->processes[p].cell;
        if (relaxation->network->processes[p].location_count == 1)
            original->initial[cell] = network->cells[cell].initial;
    }
    original->end = path->end;
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Move));
    for (uint32_t step = 0; step < path_length(path); step++) {
        uint32_t count = 0;
        const Move *moves = path_step(path, step, &count);
        g_array_set_size(kept, 0);
        for (uint32_t i = 0; i < count; i++) {
            Move move = {g_array_index(relaxation->origins, uint32_t, moves[i].edge),
                         moves[i].choice};
            if (move.edge != NO_ORIGIN)
                g_array_append_val(kept, move);
        }
        if (kept->len > 0)
            path_append(original, (const Move *)kept->data, kept->len);
    }
    return original;
}
