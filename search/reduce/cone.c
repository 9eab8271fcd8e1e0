#include "search/reduce/cone.h"

#include "search/reduce/influence.h"
#include "search/reduce/stale.h"

enum {
    PRICE_OF_EDGE = 400,
};

/* Replaces the edges of a copy of the network. */
typedef struct {
    Relaxation *cut;
    Cone cone;          /* its statements advance edge by edge */
    const List *resets; /* by edge, or NULL */
    GPtrArray *statements;
} Cutter;

static const Expr *cut_update(Cutter *cutter, uint32_t edge)
{
    const Network *network = cutter->cut->network;
    ExprPool *pool = network->pool;
    const Expr *update = cutter->cut->original->edges[edge].update;
    GPtrArray *statements = cutter->statements;
    g_ptr_array_set_size(statements, 0);
    expr_collect(statements, update, EXPR_SEQUENCE);
    uint32_t count = 0;
    for (uint32_t i = 0; i < statements->len; i++)
        if (*cutter->cone.has_statement++)
            statements->pdata[count++] = statements->pdata[i];
    List resets = cutter->resets ? cutter->resets[edge] : (List){0};
    if (count == statements->len && resets.count == 0)
        return update;
    g_ptr_array_set_size(statements, (int)count);
    FOR_EACH_ITEM (cell, resets)
        g_ptr_array_add(statements,
                        (void *)expr_store(pool, STORAGE_CELL, expr_constant(pool, (int32_t)cell),
                                           expr_constant(pool, network->cells[cell].initial)));
    return expr_join(pool, expr_sequence, (const Expr *const *)statements->pdata, statements->len,
                     0);
}

static void cut_process(Cutter *cutter, Process *process)
{
    Network *network = cutter->cut->network;
    bool is_kept = cutter->cone.has_cell[process->cell];
    for (uint32_t l = 0; l < process->location_count; l++) {
        Location *location = &process->locations[l];
        uint32_t first = location->first_edge;
        location->first_edge = network->edge_count;
        for (uint32_t e = first; e < first + location->edge_count; e++) {
            Edge edge = cutter->cut->original->edges[e];
            edge.update = cut_update(cutter, e);
            if (is_kept)
                relaxation_add_edge(cutter->cut, edge, e);
        }
    }
    if (!is_kept) {
        process->location_count = 1;
        process->locations[0].edge_count = 0;
        process->locations[0].is_initial = true;
        network->cells[process->cell].initial = 0;
    }
}

static Relaxation *cut_network(const Network *original, const Expr *goal, Cone cone,
                               const List *resets)
{
    Relaxation *cut = relaxation_begin(original, goal);
    Network *network = cut->network;
    network->vector_count = 0;
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    Cutter cutter = {cut, cone, resets, statements};
    for (uint32_t p = 0; p < network->process_count; p++)
        cut_process(&cutter, &network->processes[p]);
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (!cone.has_cell[c])
            network->cells[c].range = interval_point(network->cells[c].initial);
    for (uint32_t v = 0; v < original->vector_count; v++)
        if (cone.has_cell[network->processes[original->vectors[v].participants->process].cell])
            network->vectors[network->vector_count++] = original->vectors[v];
    if (!cone.has_clocks)
        network->clock_count = 1;
    return cut;
}

static bool shrinks_states(const Network *network, Cone cone)
{
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (!cone.has_cell[c] && interval_size(network->cells[c].range) > 1)
            return true;
    return network_is_timed(network) && !cone.has_clocks;
}

Relaxation *cone_cut(const Network *network, const Expr *goal, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    Meter meter = {.budget = budget};
    Cone cone;
    if (!influence_find(network, goal, &cone, arena, &meter))
        return NULL;
    const List *resets = stale_cells(network, cone.users, arena, &meter);
    if (!resets && !shrinks_states(network, cone))
        return NULL;
    budget_count(budget, meter.work + (uint64_t)PRICE_OF_EDGE * network->edge_count, 0);
    return cut_network(network, goal, cone, resets);
}

Path *cone_lift(const Relaxation *cut, const Path *path)
{
    Path *lifted = relaxation_original_path(cut, path);
    lifted->delays = path->delays ? g_array_copy(path->delays) : NULL;
    lifted->ticks = path->ticks;
    return lifted;
}
