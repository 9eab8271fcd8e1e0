#include "tests/support/draw.h"
#include "tests/support/sample_symmetric.h"

enum {
    SHARED_PLACES = 2,
    MOST_ARCS = 4,
};

/* Whose place an arc has, for a transition of the copies i and j. */
typedef enum {
    OWNER_ALL,
    OWNER_FIRST,
    OWNER_SECOND,
    OWNER_PAIR,
} Owner;

typedef struct {
    ArcKind kind;
    Owner owner;
    uint32_t place;
    int32_t weight;
} ArcPattern;

typedef struct {
    ArcPattern arcs[2 * MOST_ARCS + 1];
    uint32_t count;
    bool is_for_pairs;
} Pattern;

typedef struct {
    Draw draw;
    NetTraits traits;
    Net *net;
    uint32_t copies, size; /* of each */
    bool is_ring, is_flawed;
} Replicas;

static uint32_t place_of(const Replicas *replicas, ArcPattern arc, uint32_t i, uint32_t j)
{
    uint32_t first_pair = SHARED_PLACES + replicas->copies * replicas->size;
    if (arc.owner == OWNER_PAIR)
        return first_pair + i * replicas->copies + j;
    uint32_t copy = arc.owner == OWNER_FIRST ? i : j;
    return arc.owner == OWNER_ALL ? arc.place : SHARED_PLACES + copy * replicas->size + arc.place;
}

static ArcPattern draw_arc(Replicas *replicas, Pattern *pattern, ArcKind kind, int32_t weight)
{
    Draw *draw = &replicas->draw;
    Owner owner = draw_chance(draw, 50) ? draw_below(draw, OWNER_PAIR + 1) : OWNER_FIRST;
    pattern->is_for_pairs |= owner >= OWNER_SECOND;
    return (ArcPattern){
        kind, owner, draw_below(draw, owner == OWNER_ALL ? SHARED_PLACES : replicas->size), weight};
}

/* It moves a token of its copy on from `source`, and gives as many as it takes. */
static Pattern draw_pattern(Replicas *replicas, uint32_t source)
{
    Draw *draw = &replicas->draw;
    Pattern pattern = {{{ARC_INPUT, OWNER_FIRST, source, 1},
                        {ARC_OUTPUT, OWNER_FIRST, (source + 1) % replicas->size, 1}},
                       .count = 2};
    if (draw_chance(draw, 30))
        pattern.arcs[1] = draw_arc(replicas, &pattern, ARC_OUTPUT, 1);
    while (pattern.count < 2 * MOST_ARCS && draw_chance(draw, 35)) {
        int32_t weight = replicas->traits & NET_WEIGHTS && draw_chance(draw, 20) ? 2 : 1;
        pattern.arcs[pattern.count++] = draw_arc(replicas, &pattern, ARC_INPUT, weight);
        pattern.arcs[pattern.count++] = draw_arc(replicas, &pattern, ARC_OUTPUT, weight);
    }
    if (replicas->traits & NET_INHIBITORS && draw_chance(draw, 20))
        pattern.arcs[pattern.count++] = draw_arc(replicas, &pattern, ARC_INHIBITOR, 1);
    return pattern;
}

static void add_transition(Replicas *replicas, const Pattern *pattern, uint32_t i, uint32_t j)
{
    Net *net = replicas->net;
    uint32_t transition = net_add_transition(
        net, arena_printf(net->arena, "t%u", net->transition_count), (Position){0});
    for (uint32_t a = 0; a < pattern->count; a++) {
        ArcPattern arc = pattern->arcs[a];
        if (arc.kind != ARC_OUTPUT && replicas->is_flawed && draw_chance(&replicas->draw, 4))
            arc.weight++;
        net_add_arc(net, arc.kind, place_of(replicas, arc, i, j), transition, arc.weight);
    }
}

static void add_transitions(Replicas *replicas, Pattern pattern)
{
    for (uint32_t i = 0; i < replicas->copies; i++)
        for (uint32_t j = 0; j < replicas->copies; j++) {
            bool is_next = j == (i + 1) % replicas->copies;
            if (pattern.is_for_pairs && !replicas->is_ring ? i != j : is_next)
                add_transition(replicas, &pattern, i, j);
        }
}

static void add_places(Replicas *replicas)
{
    Net *net = replicas->net;
    uint32_t first_pair = SHARED_PLACES + replicas->copies * replicas->size;
    for (uint32_t p = 0; p < first_pair + replicas->copies * replicas->copies; p++) {
        int32_t tokens = p < first_pair && (p - SHARED_PLACES) % replicas->size == 0;
        if (p < SHARED_PLACES)
            tokens = draw_between(&replicas->draw, 0, 2);
        else if (p < first_pair && replicas->is_flawed)
            tokens += draw_chance(&replicas->draw, 5);
        net_add_place(net, arena_printf(net->arena, "p%u", p), tokens);
    }
}

/* Some or all copies have so many tokens on one place, and few on another. */
static const Expr *draw_even_goal(Replicas *replicas, Network *network)
{
    Draw *draw = &replicas->draw;
    ExprPool *pool = network->pool;
    ArcPattern arcs[2] = {{.owner = OWNER_FIRST}, {.owner = OWNER_FIRST}};
    arcs[0].place = 1 + draw_below(draw, replicas->size - 1);
    arcs[1].place = draw_below(draw, replicas->size);
    const Expr *least = expr_constant(pool, draw_between(draw, 1, 2));
    const Expr *count = expr_constant(pool, 0);
    for (uint32_t i = 0; i < replicas->copies; i++) {
        const Expr *many = network_read_cell(network, place_of(replicas, arcs[0], i, i));
        const Expr *few = network_read_cell(network, place_of(replicas, arcs[1], i, i));
        count =
            expr_add(pool, count,
                     expr_and(pool, expr_binary(pool, OP_GREATER_EQUAL, many, least, (Position){0}),
                              expr_binary(pool, OP_LESS_EQUAL, few, least, (Position){0})));
    }
    return expr_binary(pool, OP_GREATER_EQUAL, count,
                       expr_constant(pool, draw_between(draw, 1, (int32_t)replicas->copies)),
                       (Position){0});
}

Sample *sample_replicas_new(uint32_t seed, NetTraits allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Replicas replicas = {{.random = random}, allowed, .net = net_new()};
    Draw *draw = &replicas.draw;
    replicas.copies = (uint32_t)draw_between(draw, 2, 4);
    replicas.size = (uint32_t)draw_between(draw, 2, 3);
    replicas.is_ring = draw_chance(draw, 35);
    replicas.is_flawed = draw_chance(draw, 25);
    add_places(&replicas);
    for (uint32_t source = 0; source < replicas.size; source++)
        do
            add_transitions(&replicas, draw_pattern(&replicas, source));
        while (draw_chance(draw, 30));
    net_finish(replicas.net);
    Sample *sample = sample_of_net(seed, allowed, replicas.net);
    if (draw_chance(draw, 50))
        sample->query.goal = draw_even_goal(&replicas, sample->network);
    return sample;
}
