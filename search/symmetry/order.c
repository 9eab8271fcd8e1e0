#include "search/symmetry/order.h"

#include "models/access.h"

enum {
    PRICE_OF_NODE = 4,
    PRICE_OF_USE = 3,
};

/* Cells, then clocks, then temps are resources. */
static size_t resource_count(const Network *network)
{
    return (size_t)network->cell_count + network->clock_count + network->pool->temp_count;
}

typedef struct {
    uint32_t resource;
    bool is_write;
} Use;

typedef struct {
    const Network *network;
    Meter *meter;
    GArray *uses; /* of Use */
} Footprint;

static void add_uses(Footprint *footprint, uint32_t base, Access access)
{
    for (uint32_t at = access.first; at <= access.last; at += access.stride) {
        Use use = {base + at, access.is_write};
        g_array_append_val(footprint->uses, use);
    }
}

static void add_access(Access access, void *data)
{
    Footprint *footprint = data;
    const Network *network = footprint->network;
    add_uses(footprint,
             access.storage == STORAGE_CELL ? 0 : network->cell_count + network->clock_count,
             access);
}

static void add_clock_sets(Footprint *footprint, const Expr *expr)
{
    if (!(expr->flags & EXPR_SETS_CLOCK))
        return;
    for (unsigned i = 0; i < expr->operand_count; i++)
        add_clock_sets(footprint, expr->operands[i]);
    for (unsigned i = 0; expr->kind == EXPR_CLOCK_SET && i < 2; i++) {
        const Expr *clock = expr->operands[i];
        add_uses(footprint, footprint->network->cell_count,
                 (Access){.is_write = i == 0,
                          (uint32_t)clock->range.min,
                          (uint32_t)clock->range.max,
                          clock->stride});
    }
}

/* Gives the uses of `expr`, up to `end`. They last until the next call. */
static const Use *take_footprint(Footprint *footprint, const Expr *expr, const Use **end)
{
    GArray *uses = g_array_set_size(footprint->uses, 0);
    if (meter_count(footprint->meter, (uint64_t)PRICE_OF_NODE * expr->size, 0)) {
        expr_visit_accesses(expr, add_access, footprint);
        add_clock_sets(footprint, expr);
    }
    meter_count(footprint->meter, (uint64_t)PRICE_OF_USE * uses->len, 0);
    *end = (const Use *)uses->data + uses->len;
    return (const Use *)uses->data;
}

static Footprint footprint_make(const Network *network, Meter *meter)
{
    return (Footprint){network, meter, g_array_sized_new(FALSE, FALSE, sizeof(Use), 1)};
}

/* Rounds are counted on from one list of statements to the next, so nothing need be cleared. */
struct Scheduler {
    Footprint footprint;
    uint32_t *last_write, *last_use; /* rounds, by resource */
    uint32_t last_round;
};

Scheduler *scheduler_new(const Network *network, Meter *meter)
{
    Scheduler *scheduler = g_new(Scheduler, 1);
    *scheduler =
        (Scheduler){footprint_make(network, meter), g_new0(uint32_t, resource_count(network)),
                    g_new0(uint32_t, resource_count(network)), 0};
    return scheduler;
}

void scheduler_free(Scheduler *scheduler)
{
    g_array_unref(scheduler->footprint.uses);
    g_free(scheduler->last_write);
    g_free(scheduler->last_use);
    g_free(scheduler);
}

static uint32_t schedule(Scheduler *scheduler, const Expr *statement, uint32_t earliest)
{
    const Use *end = NULL;
    const Use *uses = take_footprint(&scheduler->footprint, statement, &end);
    uint32_t round = earliest;
    for (const Use *use = uses; use < end; use++) {
        const uint32_t *rivals = use->is_write ? scheduler->last_use : scheduler->last_write;
        round = MAX(round, rivals[use->resource] + 1);
    }
    for (const Use *use = uses; use < end; use++) {
        scheduler->last_use[use->resource] = MAX(scheduler->last_use[use->resource], round);
        if (use->is_write)
            scheduler->last_write[use->resource] = round;
    }
    return round;
}

void scheduler_find_rounds(Scheduler *scheduler, const Expr *const *statements, uint32_t count,
                           int32_t *rounds)
{
    uint32_t first = scheduler->last_round + 1;
    uint32_t earliest = first;
    for (uint32_t i = 0; i < count; i++) {
        bool jumps = statements[i]->flags & EXPR_JUMPS;
        uint32_t round =
            jumps ? scheduler->last_round + 1 : schedule(scheduler, statements[i], earliest);
        if (jumps)
            earliest = round + 1;
        scheduler->last_round = MAX(scheduler->last_round, round);
        rounds[i] = (int32_t)(round - first);
    }
}

/* What the receivers of broadcasts do to a resource. */
typedef struct {
    bool is_used, is_written, is_shared;
    uint32_t user;
} Traffic;

static void note_use(Traffic *traffic, uint32_t process, bool is_write)
{
    traffic->is_shared |= traffic->is_used && traffic->user != process;
    traffic->is_written |= is_write;
    traffic->is_used = true;
    traffic->user = process;
}

static GPtrArray *broadcast_receivers(const Network *network)
{
    g_autofree bool *is_broadcast = g_new(bool, network->channel_count);
    for (uint32_t c = 0; c < network->channel_count; c++)
        is_broadcast[c] = network->channels[c].is_broadcast;
    GPtrArray *edges = g_ptr_array_new();
    for (Edge *edge = network->edges; edge != network->edges + network->edge_count; edge++)
        if (edge->sync == SYNC_RECEIVE && expr_may_name(is_broadcast, edge->channel, true))
            g_ptr_array_add(edges, edge);
    return edges;
}

/* Temps carry nothing from one update to the next, unless a `prepare` fills them. */
bool *order_sensitive_receivers(const Network *network, Meter *meter)
{
    g_autoptr(GPtrArray) edges = broadcast_receivers(network);
    g_autofree Traffic *traffic = g_new0(Traffic, resource_count(network));
    uint32_t first_temp = network->cell_count + network->clock_count;
    Footprint footprint = footprint_make(network, meter);
    const Use *end = NULL;
    for (uint32_t i = 0; i < edges->len; i++) {
        const Edge *edge = edges->pdata[i];
        if (edge->source != edge->target)
            note_use(&traffic[network->processes[edge->process].cell], edge->process, true);
        for (const Use *use = take_footprint(&footprint, edge->update, &end); use < end; use++)
            if (use->resource < first_temp)
                note_use(&traffic[use->resource], edge->process, use->is_write);
    }
    bool *is_sensitive = g_new0(bool, network->process_count);
    for (uint32_t i = 0; i < edges->len; i++) {
        const Edge *edge = edges->pdata[i];
        bool *mark = &is_sensitive[edge->process];
        *mark |= edge->prepare || traffic[network->processes[edge->process].cell].is_shared;
        for (const Use *use = take_footprint(&footprint, edge->update, &end); use < end; use++)
            *mark |= traffic[use->resource].is_shared && traffic[use->resource].is_written;
    }
    g_array_unref(footprint.uses);
    return is_sensitive;
}
