#include "models/net/lowering.h"

#include "models/net/invariants.h"

typedef struct {
    ExprPool *pool;
    const Expr **tokens; /* by place */
    GPtrArray *parts;
} Lowering;

static const Expr *with_weight(const Lowering *lowering, Operator op, const NetArc *arc)
{
    return expr_binary(lowering->pool, op, lowering->tokens[arc->node],
                       expr_constant(lowering->pool, arc->weight), (Position){0});
}

static const Expr *join_parts(const Lowering *lowering, ExprJoin *join, int32_t neutral)
{
    const Expr *whole = expr_join(lowering->pool, join, (const Expr *const *)lowering->parts->pdata,
                                  lowering->parts->len, neutral);
    g_ptr_array_set_size(lowering->parts, 0);
    return whole;
}

static const Expr *lower_guard(const Lowering *lowering, const NetTransition *transition)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        g_ptr_array_add(lowering->parts, (void *)with_weight(lowering, OP_GREATER_EQUAL, arc));
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        g_ptr_array_add(lowering->parts, (void *)with_weight(lowering, OP_LESS, arc));
    return join_parts(lowering, expr_and, 1);
}

static const Expr *lower_update(const Lowering *lowering, const NetTransition *transition)
{
    FOR_EACH_NET_ARC (arc, transition->effects) {
        const Expr *place = expr_constant(lowering->pool, (int32_t)arc->node);
        g_ptr_array_add(lowering->parts, (void *)expr_store(lowering->pool, STORAGE_CELL, place,
                                                            with_weight(lowering, OP_ADD, arc)));
    }
    return join_parts(lowering, expr_sequence, 0);
}

void net_lower(Net *net, Network *network)
{
    g_autofree const Expr **tokens = g_new(const Expr *, net->place_count);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Lowering lowering = {network->pool, tokens, parts};
    net_find_invariants(net);
    network->net = net;
    for (uint32_t p = 0; p < net->place_count; p++) {
        const NetPlace *place = &net->places[p];
        Cell cell = {place->name, CELL_INTEGER, NO_PROCESS, place->initial, {0, place->bound}};
        tokens[p] = network_read_cell(network, network_add_cell(network, cell));
    }
    network_add_process(network, "net", 1);
    network->processes[0].locations[0].name = "net";
    network->processes[0].locations[0].is_initial = true;
    for (uint32_t t = 0; t < net->transition_count; t++) {
        const NetTransition *transition = &net->transitions[t];
        network_add_edge(network, (Edge){.ordinal = t,
                                         .guard = {.data = lower_guard(&lowering, transition)},
                                         .update = lower_update(&lowering, transition),
                                         .position = transition->position});
    }
}

Network *net_network(Net *net)
{
    Network *network = network_new();
    net_lower(net, network);
    network_finish(network);
    return network;
}

Path *net_path(const Network *network, const GArray *run)
{
    g_autofree int32_t *initial = g_new(int32_t, network->cell_count);
    network_first_initial(network, initial);
    Path *path = path_new(network, initial);
    for (uint32_t i = 0; i < run->len; i++)
        path_append(path, &(Move){.edge = g_array_index(run, uint32_t, i)}, 1);
    return path;
}
