#include "search/linear/skeleton/skeleton.h"

#include "models/net/invariants.h"
#include "search/linear/skeleton/token_goal.h"
#include "search/linear/skeleton/variants.h"

enum {
    ARC_WORK = 300, /* for finishing the net and finding its invariants too */
    NODE_WORK = 10,
};

#define NO_PLACE UINT32_MAX

/* Where the edges of one side of a synchronisation meet the others. An edge makes its move and
 * says that it is ready, but its process arrives only when it is released. If it arrived at once,
 * it could be far ahead of its partner, and no trap would tie them. */
typedef struct {
    uint32_t ready, released;
} Port;

typedef struct {
    Tokens tokens;
    Variants variants;
    uint32_t *families; /* by channel: the first of those that one expression may name with it */
    GHashTable *ports;  /* from a key to the first place of a port */

    /* By cell, NO_PLACE until needed: where its token is just before a write that does not know the
     * old value, and just after one that does not know the new. */
    uint32_t *lifted, *dropped;

    GPtrArray *statements; /* of the present edge */
} Builder;

static uint32_t add_transition(Builder *builder)
{
    meter_count(&builder->tokens.meter, 3 * ARC_WORK, 0);
    return net_add_transition(builder->tokens.net, "", (Position){0});
}

static void add_arc(Builder *builder, ArcKind kind, uint32_t place, uint32_t transition)
{
    net_add_arc(builder->tokens.net, kind, place, transition, 1);
    meter_count(&builder->tokens.meter, ARC_WORK, 0);
}

/* `side` is a process for an event, and else MAX_PROCESSES plus the kind of Sync. */
static Port port_of(Builder *builder, uint32_t side, uint32_t channel)
{
    void *key = GSIZE_TO_POINTER((size_t)side * MAX_CHANNELS + channel), *place;
    if (!g_hash_table_lookup_extended(builder->ports, key, NULL, &place)) {
        place = GUINT_TO_POINTER(tokens_add_transient(&builder->tokens, 0));
        tokens_add_transient(&builder->tokens, 0);
        g_hash_table_insert(builder->ports, key, place);
    }
    return (Port){GPOINTER_TO_UINT(place), GPOINTER_TO_UINT(place) + 1};
}

static void release(Builder *builder, Port port, uint32_t transition)
{
    add_arc(builder, ARC_INPUT, port.ready, transition);
    add_arc(builder, ARC_OUTPUT, port.released, transition);
}

/* A weak participant that stays out is played by transitions that move no process. */
static void add_vector(Builder *builder, const SyncVector *vector)
{
    uint32_t meeting = add_transition(builder);
    for (uint32_t i = 0; i < vector->count; i++) {
        const Participant *participant = &vector->participants[i];
        Port port = port_of(builder, participant->process, participant->channel);
        release(builder, port, meeting);
        if (participant->is_weak) {
            add_arc(builder, ARC_OUTPUT, port.ready, add_transition(builder));
            add_arc(builder, ARC_INPUT, port.released, add_transition(builder));
        }
    }
}

/* A broadcast releases its sender, and meanwhile any number of receivers. */
static void add_family(Builder *builder, uint32_t channel, bool may_broadcast)
{
    Port senders = port_of(builder, MAX_PROCESSES + SYNC_SEND, channel);
    uint32_t meeting = add_transition(builder);
    release(builder, port_of(builder, MAX_PROCESSES + SYNC_RECEIVE, channel), meeting);
    if (may_broadcast) {
        add_arc(builder, ARC_INPUT, senders.ready, meeting);
        add_arc(builder, ARC_OUTPUT, senders.ready, meeting);
        meeting = add_transition(builder);
    }
    release(builder, senders, meeting);
}

static void add_channels(Builder *builder)
{
    const Network *network = builder->tokens.network;
    g_autofree uint32_t *ends = g_new0(uint32_t, network->channel_count);
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        if (edge->sync == SYNC_SEND || edge->sync == SYNC_RECEIVE) {
            Interval range = edge->channel->range;
            ends[range.min] = MAX(ends[range.min], (uint32_t)range.max + 1);
        }
    }
    for (uint32_t first = 0, end; first < network->channel_count; first = end) {
        bool may_broadcast = false;
        end = first + 1;
        for (uint32_t c = first; c < end; c++) {
            builder->families[c] = first;
            may_broadcast |= network->channels[c].is_broadcast;
            end = MAX(end, ends[c]);
        }
        if (ends[first])
            add_family(builder, first, may_broadcast);
    }
}

/* The place of the cell's token if it has one of these values. */
static uint32_t holder(Builder *builder, uint32_t cell, Interval values, bool is_after)
{
    Tokens *tokens = &builder->tokens;
    if (interval_is_point(values))
        return tokens_value_place(tokens, cell, values.min);
    uint32_t *place = &(is_after ? builder->dropped : builder->lifted)[cell];
    if (*place != NO_PLACE)
        return *place;
    *place = tokens_add_transient(tokens, 0);
    Interval range = tokens->network->cells[cell].range;
    for (int64_t value = range.min; value <= range.max; value++) {
        uint32_t other = tokens_value_place(tokens, cell, value);
        tokens_add_move(tokens, is_after ? *place : other, is_after ? other : *place);
    }
    return *place;
}

/* The guard's bounds on the counter are tokens that it reads. */
static void add_counter_arcs(Builder *builder, uint32_t transition, CellFact fact)
{
    Interval range = builder->tokens.network->cells[fact.cell].range;
    int64_t change = 0;
    for (uint32_t i = 0; fact.is_written && i < builder->statements->len; i++) {
        int32_t step;
        if (counting_statement(builder->statements->pdata[i], &step) == (int32_t)fact.cell)
            change += step;
    }
    change = CLAMP(change, -MAX_TOKENS, MAX_TOKENS); /* beyond that, the edge cannot fire */
    int64_t needs[] = {fact.before.min - range.min, range.max - fact.before.max};
    for (uint32_t end = 0; end < 2; end++, change = -change) {
        uint32_t place = builder->tokens.first_place[fact.cell] + end;
        int64_t taken = MAX(needs[end], -change);
        net_add_arc(builder->tokens.net, ARC_INPUT, place, transition, (int32_t)taken);
        net_add_arc(builder->tokens.net, ARC_OUTPUT, place, transition,
                    (int32_t)MIN(taken + change, MAX_TOKENS));
    }
    meter_count(&builder->tokens.meter, NODE_WORK * (uint64_t)builder->statements->len, 0);
}

/* While processes wait to be released they are in no location, so a move that synchronises reads
 * none but its own. */
static void add_fact(Builder *builder, const Edge *edge, CellFact fact, uint32_t transition)
{
    Tokens *tokens = &builder->tokens;
    if (!tokens->has_values[fact.cell]) {
        add_counter_arcs(builder, transition, fact);
    } else if (edge->sync != SYNC_NONE && cell_process(tokens->network, fact.cell) != NO_PROCESS) {
        return;
    } else if (fact.is_written || interval_is_point(fact.before)) {
        add_arc(builder, ARC_INPUT, holder(builder, fact.cell, fact.before, false), transition);
        add_arc(builder, ARC_OUTPUT, holder(builder, fact.cell, fact.after, true), transition);
    }
}

static void add_edge(Builder *builder, const Edge *edge)
{
    Tokens *tokens = &builder->tokens;
    const Variants *variants = &builder->variants;
    variants_find(&builder->variants, edge);
    if (variants->ends->len == 0)
        return;
    g_ptr_array_set_size(builder->statements, 0);
    expr_collect(builder->statements, edge->update, EXPR_SEQUENCE);
    uint32_t cell = tokens->network->processes[edge->process].cell, waiting = NO_PLACE;
    Port port = {0};
    if (edge->sync != SYNC_NONE) {
        uint32_t channel = (uint32_t)edge->channel->range.min;
        port = edge->sync == SYNC_EVENT
                   ? port_of(builder, edge->process, channel)
                   : port_of(builder, MAX_PROCESSES + edge->sync, builder->families[channel]);
        waiting = tokens_add_transient(tokens, 0);
        uint32_t arrival = add_transition(builder);
        add_arc(builder, ARC_INPUT, waiting, arrival);
        add_arc(builder, ARC_INPUT, port.released, arrival);
        add_arc(builder, ARC_OUTPUT, tokens_value_place(tokens, cell, edge->target), arrival);
    }
    for (uint32_t v = 0, f = 0; v < variants->ends->len; v++) {
        uint32_t transition = add_transition(builder);
        for (; f < g_array_index(variants->ends, uint32_t, v); f++)
            add_fact(builder, edge, g_array_index(variants->facts, CellFact, f), transition);
        if (edge->sync != SYNC_NONE) {
            add_arc(builder, ARC_INPUT, tokens_value_place(tokens, cell, edge->source), transition);
            add_arc(builder, ARC_OUTPUT, waiting, transition);
            add_arc(builder, ARC_OUTPUT, port.ready, transition);
        }
    }
}

Skeleton skeleton_make(const Network *network, const Expr *goal, Budget *budget)
{
    g_autofree uint32_t *families = g_new(uint32_t, network->channel_count);
    g_autofree uint32_t *lifted = g_new(uint32_t, network->cell_count);
    g_autofree uint32_t *dropped = g_new(uint32_t, network->cell_count);
    g_autoptr(GHashTable) ports = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    Builder builder = {.families = families, ports, lifted, dropped, statements};
    for (uint32_t c = 0; c < network->cell_count; c++)
        lifted[c] = dropped[c] = NO_PLACE;
    tokens_init(&builder.tokens, network, budget);
    variants_init(&builder.variants, &builder.tokens);
    add_channels(&builder);
    for (uint32_t v = 0; v < network->vector_count && !budget_spent(budget); v++)
        add_vector(&builder, &network->vectors[v]);
    for (uint32_t e = 0; e < network->edge_count && !budget_spent(budget); e++)
        add_edge(&builder, &network->edges[e]);
    Skeleton skeleton = {builder.tokens.net, token_goal(&builder.tokens, goal)};
    variants_clear(&builder.variants);
    tokens_clear(&builder.tokens);
    if (budget_spent(budget) || !net_finish(skeleton.net))
        g_clear_pointer(&skeleton.net, net_free);
    else
        net_find_invariants(skeleton.net);
    return skeleton;
}
