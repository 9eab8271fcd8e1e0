#include "tests/support/sample_reducible.h"

#include "tests/support/draw.h"

enum {
    MOST_NODES = 20, /* of each kind */
    MOST_GROWTHS = 7,
    KIND_COUNT = ARC_INHIBITOR + 1,
};

typedef struct {
    Draw draw;
    NetTraits traits;
    uint32_t place_count, transition_count;
    int32_t tokens[MOST_NODES];
    int32_t arcs[MOST_NODES][KIND_COUNT][MOST_NODES]; /* by transition, kind and place */
} Sketch;

static bool has(Sketch *sketch, NetTrait trait, int percent)
{
    return sketch->traits & trait && draw_chance(&sketch->draw, percent);
}

static uint32_t any_place(Sketch *sketch)
{
    return draw_below(&sketch->draw, sketch->place_count);
}

static uint32_t any_transition(Sketch *sketch)
{
    return draw_below(&sketch->draw, sketch->transition_count);
}

static int32_t any_weight(Sketch *sketch)
{
    return has(sketch, NET_WEIGHTS, 25) ? draw_between(&sketch->draw, 2, 3) : 1;
}

static void add_move(Sketch *sketch, uint32_t transition, uint32_t from, uint32_t to)
{
    sketch->arcs[transition][ARC_INPUT][from]++;
    sketch->arcs[transition][ARC_OUTPUT][to]++;
}

/* A new place between its two halves, each of which gets some of its arcs. */
static void split_transition(Sketch *sketch)
{
    uint32_t first = any_transition(sketch);
    uint32_t second = sketch->transition_count++;
    int late_inputs = draw_chance(&sketch->draw, 50) ? 50 : 0;
    int late_outputs = draw_chance(&sketch->draw, 50) ? 50 : 100;
    for (ArcKind kind = ARC_INPUT; kind <= ARC_INHIBITOR; kind++)
        for (uint32_t p = 0; p < sketch->place_count; p++)
            if (draw_chance(&sketch->draw, kind == ARC_OUTPUT ? late_outputs : late_inputs)) {
                sketch->arcs[second][kind][p] = sketch->arcs[first][kind][p];
                sketch->arcs[first][kind][p] = 0;
            }
    uint32_t between = sketch->place_count++;
    int32_t weight = any_weight(sketch);
    sketch->arcs[first][ARC_OUTPUT][between] = sketch->arcs[second][ARC_INPUT][between] = weight;
}

/* A new place takes over some of its arcs, and tokens move there and perhaps back. */
static void split_place(Sketch *sketch)
{
    uint32_t old = any_place(sketch);
    uint32_t fresh = sketch->place_count++;
    bool has_way_back = draw_chance(&sketch->draw, 40);
    for (uint32_t t = 0; t < sketch->transition_count; t++)
        for (ArcKind kind = ARC_INPUT; kind <= ARC_OUTPUT; kind++)
            if (has_way_back ? draw_chance(&sketch->draw, 50) : kind == ARC_INPUT) {
                sketch->arcs[t][kind][fresh] = sketch->arcs[t][kind][old];
                sketch->arcs[t][kind][old] = 0;
            }
    add_move(sketch, sketch->transition_count++, old, fresh);
    if (has_way_back)
        add_move(sketch, sketch->transition_count++, fresh, old);
}

static void copy_place(Sketch *sketch)
{
    uint32_t old = any_place(sketch);
    uint32_t fresh = sketch->place_count++;
    int32_t factor = any_weight(sketch);
    sketch->tokens[fresh] = factor * sketch->tokens[old] + draw_chance(&sketch->draw, 25);
    for (uint32_t t = 0; t < sketch->transition_count; t++)
        for (ArcKind kind = ARC_INPUT; kind <= ARC_OUTPUT; kind++)
            sketch->arcs[t][kind][fresh] = factor * sketch->arcs[t][kind][old];
}

static void copy_transition(Sketch *sketch)
{
    uint32_t old = any_transition(sketch);
    memcpy(sketch->arcs[sketch->transition_count++], sketch->arcs[old], sizeof sketch->arcs[old]);
}

static void disturb(Sketch *sketch)
{
    uint32_t transition = any_transition(sketch);
    uint32_t place = any_place(sketch);
    int32_t weight = any_weight(sketch);
    if (has(sketch, NET_INHIBITORS, 30))
        sketch->arcs[transition][ARC_INHIBITOR][place] = weight;
    else if (has(sketch, NET_READ_ARCS, 30))
        add_move(sketch, transition, place, place);
    else if (has(sketch, NET_GROWTH, 25))
        sketch->arcs[transition][ARC_OUTPUT][place] += weight;
    else if (draw_chance(&sketch->draw, 30))
        sketch->arcs[transition][ARC_INPUT][place] += weight;
    else if (draw_chance(&sketch->draw, 50))
        sketch->tokens[place] += weight;
    else
        add_move(sketch, transition, place, any_place(sketch));
}

static Net *write_net(const Sketch *sketch)
{
    Net *net = net_new();
    for (uint32_t p = 0; p < sketch->place_count; p++)
        net_add_place(net, arena_printf(net->arena, "p%u", p), sketch->tokens[p]);
    for (uint32_t t = 0; t < sketch->transition_count; t++) {
        net_add_transition(net, arena_printf(net->arena, "t%u", t), (Position){0});
        for (ArcKind kind = ARC_INPUT; kind <= ARC_INHIBITOR; kind++)
            for (uint32_t p = 0; p < sketch->place_count; p++)
                if (sketch->arcs[t][kind][p] > 0)
                    net_add_arc(net, kind, p, t, sketch->arcs[t][kind][p]);
    }
    net_finish(net);
    return net;
}

Sample *sample_reducible_new(uint32_t seed, NetTraits allowed)
{
    static void (*const growths[])(Sketch *) = {split_transition, split_transition, split_place,
                                                copy_place,       copy_transition,  disturb};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Sketch sketch = {{.random = random}, .traits = allowed & g_rand_int(random)};
    Draw *draw = &sketch.draw;
    sketch.place_count = 1 + draw_below(draw, 4);
    sketch.transition_count = sketch.place_count + draw_below(draw, 3);
    for (uint32_t p = 0; p < sketch.place_count; p++)
        sketch.tokens[p] = draw_between(draw, p == 0, 1) * draw_between(draw, 1, 2);
    for (uint32_t t = 0; t < sketch.transition_count; t++) {
        uint32_t from = t < sketch.place_count ? t : any_place(&sketch);
        add_move(&sketch, t, from,
                 draw_chance(draw, 70) ? (from + 1) % sketch.place_count : any_place(&sketch));
    }
    for (uint32_t left = 1 + draw_below(draw, MOST_GROWTHS); left > 0; left--)
        growths[draw_below(draw, G_N_ELEMENTS(growths))](&sketch);
    while (draw_chance(draw, 55))
        disturb(&sketch);
    return sample_of_net(seed, allowed, write_net(&sketch));
}
