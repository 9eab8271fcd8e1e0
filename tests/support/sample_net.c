#include "tests/support/sample_net.h"

#include "models/net/lowering.h"
#include "tests/support/draw.h"

enum {
    MAX_MACHINES = 4,
    STROLL_STEPS = 30,
};

/* The places of machine m are those from `starts[m]` up to `starts[m + 1]`. The shared ones follow
 * those of the last. */
typedef struct {
    Draw draw;
    NetTraits traits;
    Net *net;
    uint32_t machine_count, starts[MAX_MACHINES + 1];
} Sketch;

static bool has(Sketch *sketch, NetTrait trait, int percent)
{
    return sketch->traits & trait && draw_chance(&sketch->draw, percent);
}

static uint32_t place_between(Sketch *sketch, uint32_t first, uint32_t end)
{
    return first + draw_below(&sketch->draw, end - first);
}

static void add_place(Net *net, int32_t initial)
{
    net_add_place(net, arena_printf(net->arena, "p%u", net->place_count), initial);
}

static void add_places(Sketch *sketch)
{
    Draw *draw = &sketch->draw;
    sketch->machine_count = 1 + draw_below(draw, MAX_MACHINES);
    for (uint32_t m = 0; m < sketch->machine_count; m++) {
        add_place(sketch->net, draw_chance(draw, 80) ? 1 : draw_between(draw, 0, 3));
        for (int32_t more = draw_between(draw, 1, 4); more > 0; more--)
            add_place(sketch->net, draw_chance(draw, 5));
        sketch->starts[m + 1] = sketch->net->place_count;
    }
    for (int32_t shared = draw_between(draw, 2, 4); shared > 0; shared--)
        add_place(sketch->net, draw_between(draw, 0, has(sketch, NET_WEIGHTS, 40) ? 5 : 2));
}

static void add_move(Sketch *sketch, uint32_t transition, uint32_t from, uint32_t to,
                     int32_t weight)
{
    net_add_arc(sketch->net, ARC_INPUT, from, transition, weight);
    net_add_arc(sketch->net, ARC_OUTPUT, to, transition, weight);
}

static void add_side_arcs(Sketch *sketch, uint32_t transition)
{
    Draw *draw = &sketch->draw;
    Net *net = sketch->net;
    uint32_t first_shared = sketch->starts[sketch->machine_count];
    uint32_t from = place_between(sketch, first_shared, net->place_count);
    uint32_t to = place_between(sketch, first_shared, net->place_count);
    uint32_t any = place_between(sketch, 0, net->place_count);
    int32_t weight = has(sketch, NET_WEIGHTS, 40) ? draw_between(draw, 2, 3) : 1;
    if (from != to && draw_chance(draw, 30))
        add_move(sketch, transition, from, to, weight);
    else if (draw_chance(draw, 6))
        net_add_arc(net, ARC_INPUT, from, transition, weight);
    else if (has(sketch, NET_GROWTH, 15))
        net_add_arc(net, ARC_OUTPUT, to, transition, weight);
    else if (any < first_shared && has(sketch, NET_READ_ARCS, 25))
        add_move(sketch, transition, any, any, 1);
    if (has(sketch, NET_INHIBITORS, 15))
        net_add_arc(net, ARC_INHIBITOR, place_between(sketch, 0, net->place_count), transition,
                    weight);
}

/* It leaves `place` of `machine`, mostly for the next one, and may move a second machine too. */
static void add_transition(Sketch *sketch, uint32_t machine, uint32_t place)
{
    Draw *draw = &sketch->draw;
    Net *net = sketch->net;
    const uint32_t *starts = sketch->starts;
    uint32_t transition = net_add_transition(
        net, arena_printf(net->arena, "t%u", net->transition_count), (Position){0});
    uint32_t next = place + 1 < starts[machine + 1] ? place + 1 : starts[machine];
    if (draw_chance(draw, 30))
        next = place_between(sketch, starts[machine], starts[machine + 1]);
    add_move(sketch, transition, place, next, 1);
    uint32_t partner = draw_below(draw, sketch->machine_count);
    if (partner != machine && draw_chance(draw, 35)) {
        uint32_t from = place_between(sketch, starts[partner], starts[partner + 1]);
        add_move(sketch, transition, from,
                 place_between(sketch, starts[partner], starts[partner + 1]), 1);
    }
    add_side_arcs(sketch, transition);
}

/* The marking after a random run. The caller frees it. */
static int32_t *stroll(Draw *draw, const Net *net)
{
    int32_t *marking = g_new(int32_t, draw->network->cell_count);
    network_first_initial(draw->network, marking);
    for (uint32_t tries = STROLL_STEPS * net->transition_count; tries > 0; tries--) {
        const NetTransition *transition =
            &net->transitions[draw_below(draw, net->transition_count)];
        if (transition_is_enabled(transition, marking) && draw_chance(draw, 30))
            transition_fire(transition, marking);
    }
    return marking;
}

/* Compares a short sum with about the value that it has in the aim. */
static const Expr *draw_comparison(Draw *draw)
{
    static const Operator comparisons[] = {OP_GREATER_EQUAL, OP_GREATER_EQUAL, OP_GREATER,
                                           OP_LESS_EQUAL,    OP_EQUAL,         OP_NOT_EQUAL};
    const Expr *sum = expr_constant(draw->pool, 0);
    int32_t value = draw_chance(draw, 75) ? 0 : draw_between(draw, -1, 1);
    do {
        uint32_t place = draw_below(draw, draw->network->net->place_count);
        int32_t factor = draw_chance(draw, 80) ? 1 : draw_between(draw, -2, 2);
        sum = expr_add(draw->pool, sum,
                       expr_binary(draw->pool, OP_MULTIPLY, network_read_cell(draw->network, place),
                                   expr_constant(draw->pool, factor), (Position){0}));
        value += factor * draw->aim[place];
    } while (draw_chance(draw, 30));
    return expr_binary(draw->pool, comparisons[draw_below(draw, G_N_ELEMENTS(comparisons))], sum,
                       expr_constant(draw->pool, value), (Position){0});
}

static const Expr *draw_formula(Draw *draw, NetTraits traits, int depth)
{
    const Network *network = draw->network;
    if (depth > 0 && draw_chance(draw, 65)) {
        const Expr *left = draw_formula(draw, traits, depth - 1);
        const Expr *right = draw_formula(draw, traits, depth - 1);
        return (draw_chance(draw, 75) ? expr_and : expr_or)(draw->pool, left, right);
    }
    const Expr *atom = NULL;
    if (traits & NET_DEADLOCK_GOALS && draw_chance(draw, 10))
        atom = expr_deadlock(draw->pool);
    else if (network->edge_count > 0 && draw_chance(draw, 25))
        atom = network->edges[draw_below(draw, network->edge_count)].guard.data;
    else
        return draw_comparison(draw);
    return draw_chance(draw, 25) ? expr_not(draw->pool, atom) : atom;
}

Sample *sample_of_net(uint32_t seed, NetTraits allowed, Net *net)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(~seed);
    Network *network = net_network(net);
    Draw draw = {random, .network = network, .pool = network->pool};
    g_autofree int32_t *aim = stroll(&draw, net);
    draw.aim = aim;
    Query query = {.kind = QUERY_POSSIBLY, .text = "E<> goal", .goal = expr_deadlock(draw.pool)};
    if (!(allowed & NET_DEADLOCK_GOALS) || draw_chance(&draw, 80)) {
        do
            query.goal = draw_formula(&draw, allowed, 3);
        while ((expr_is_constant(query.goal) || holds_at_start(network, query.goal)) &&
               draw_chance(&draw, 90));
    }
    Interval *ranges = ARENA_NEW(network->pool->arena, Interval, network->cell_count);
    for (uint32_t c = 0; c < network->cell_count; c++)
        ranges[c] = (Interval){0, MAX_TOKENS};
    Features features = query.goal->flags & EXPR_TESTS_DEADLOCK ? FEATURE_DEADLOCK_GOALS : 0;
    return g_memdup2(&(Sample){seed, features | FEATURE_VARIABLES, network, query, ranges},
                     sizeof(Sample));
}

Sample *sample_net_new(uint32_t seed, NetTraits allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Sketch sketch = {.draw = {.random = random}, .net = net_new()};
    sketch.traits = allowed & g_rand_int(random);
    add_places(&sketch);
    for (uint32_t m = 0; m < sketch.machine_count; m++)
        for (uint32_t p = sketch.starts[m]; p < sketch.starts[m + 1]; p++)
            for (bool more = draw_chance(&sketch.draw, 95); more;
                 more = draw_chance(&sketch.draw, 25))
                add_transition(&sketch, m, p);
    net_finish(sketch.net);
    return sample_of_net(seed, allowed, sketch.net);
}
