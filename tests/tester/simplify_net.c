#include "tests/tester/simplify_net.h"

#include "models/net/lowering.h"
#include "models/net/predicate.h"

/* Counts down to the one part that is left out. */
static bool is_kept(int64_t *to_pass)
{
    return (*to_pass)-- != 0;
}

static void copy_arcs(Net *copy, ArcKind kind, NetArcs arcs, int64_t *to_pass)
{
    FOR_EACH_NET_ARC (arc, arcs)
        if (is_kept(to_pass))
            net_add_arc(copy, kind, arc->node, copy->transition_count - 1, arc->weight);
}

static Net *copy_but_one(const Net *net, int64_t *to_pass)
{
    Net *copy = net_new();
    for (uint32_t p = 0; p < net->place_count; p++) {
        int32_t tokens = net->places[p].initial;
        net_add_place(copy, arena_strdup(copy->arena, net->places[p].name),
                      tokens > 0 && !is_kept(to_pass) ? tokens - 1 : tokens);
    }
    for (uint32_t t = 0; t < net->transition_count; t++) {
        const NetTransition *transition = &net->transitions[t];
        if (!is_kept(to_pass))
            continue;
        net_add_transition(copy, arena_strdup(copy->arena, transition->name), (Position){0});
        copy_arcs(copy, ARC_INPUT, transition->inputs, to_pass);
        copy_arcs(copy, ARC_OUTPUT, transition->outputs, to_pass);
        copy_arcs(copy, ARC_INHIBITOR, transition->inhibitors, to_pass);
    }
    net_finish(copy);
    return copy;
}

Simplification sample_simplify_net(Sample *sample, uint32_t number)
{
    int64_t to_pass = number;
    g_autoptr(Network) other = net_network(copy_but_one(sample->network->net, &to_pass));
    if (to_pass >= 0)
        return SIMPLIFICATION_NONE;
    Network *edited = other;
    other = sample->network;
    Arena *arena = edited->pool->arena;
    sample->query.goal =
        predicate_write(edited->pool, edited, predicate_read(arena, other, sample->query.goal));
    sample->declared_ranges =
        arena_copy(arena, sample->declared_ranges, edited->cell_count * sizeof(Interval));
    sample->network = edited;
    return SIMPLIFICATION_DONE;
}
