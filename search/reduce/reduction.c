#include "search/reduce/reduction.h"

#include "models/net/lowering.h"
#include "search/reduce/cone.h"

static Reduction *reduce_net(const Network *original, const Expr *goal, Keeps keeps, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    NetQuestion question = {keeps, .goal = predicate_read(arena, original, goal)};
    NetReduction *net = net_reduce(original->net, question, budget);
    if (!net)
        return NULL;
    Network *network = net_network(g_steal_pointer(&net->net));
    Reduction reduction = {original, network, predicate_write(network->pool, network, net->goal),
                           net->keeps & KEEPS_LENGTHS, .net = net};
    Reduction *made = g_memdup2(&reduction, sizeof reduction);
    if (!made->goal)
        g_clear_pointer(&made, reduction_free);
    return made;
}

Reduction *reduction_new(const Network *network, const Expr *goal, Keeps keeps, Budget *budget)
{
    if (network->net)
        return reduce_net(network, goal, keeps, budget);
    Relaxation *cone = cone_cut(network, goal, budget);
    if (!cone)
        return NULL;
    Reduction reduction = {network, cone->network, goal, .keeps_lengths = true, .cone = cone};
    return g_memdup2(&reduction, sizeof reduction);
}

void reduction_free(Reduction *reduction)
{
    if (reduction->cone) {
        relaxation_free(reduction->cone);
    } else {
        network_free((Network *)reduction->network);
        net_reduction_free(reduction->net);
    }
    g_free(reduction);
}

Path *reduction_lift(const Reduction *reduction, const Path *path, Budget *budget)
{
    if (reduction->cone)
        return cone_lift(reduction->cone, path);
    if (path->end != PATH_TO_GOAL)
        return NULL;
    uint32_t length = path_length(path);
    g_autofree uint32_t *transitions = g_new(uint32_t, length);
    for (uint32_t i = 0; i < length; i++)
        transitions[i] = g_array_index(path->moves, Move, i).edge;
    g_autoptr(GArray) run = net_reduction_lift(reduction->net, transitions, length, budget);
    return run ? net_path(reduction->original, run) : NULL;
}
