#include "abstraction/net/decomposition.h"

#include "abstraction/relation.h"
#include "base/heap.h"
#include "models/net/invariants.h"

enum {
    SPARE_COUNTS = 12, /* one in so many of those that a counter may have */
    ARC_WORK = 5,
    COMPONENT_WORK = 400,
};

typedef struct {
    Decomposition *decomposition;
    const Net *net;
    const bool *allowed;
    Meter *meter;
} Decomposer;

static bool is_free(const Decomposer *decomposer, uint32_t place)
{
    return decomposer->decomposition->memberships[place].component == NO_COMPONENT &&
           (!decomposer->allowed || decomposer->allowed[place]);
}

static void add_choice(Decomposer *decomposer, const uint32_t *members, uint32_t count)
{
    Network *network = decomposer->decomposition->network;
    const NetPlace *places = decomposer->net->places;
    uint32_t initial = 0;
    for (uint32_t i = 0; i < count; i++) {
        decomposer->decomposition->memberships[members[i]] =
            (Membership){(int32_t)network->cell_count, i + 1};
        initial += (i + 1) * (uint32_t)places[members[i]].initial;
    }
    const char *first = places[members[0]].name;
    const char *name =
        count == 2 ? arena_printf(network->pool->arena, "%s or %s", first, places[members[1]].name)
                   : arena_printf(network->pool->arena, "%s or %u other places", first, count - 1);
    uint32_t process = network_add_process(network, name, count + 1);
    network->processes[process].locations[initial].is_initial = true;
    meter_count(decomposer->meter, COMPONENT_WORK, 0);
}

/* Places exclude each other if any two tokens on them would outweigh the invariant. */
static void cover_by(Decomposer *decomposer, const Invariant *invariant)
{
    uint32_t members[MAX_DOMAIN - 1];
    uint32_t count = 0;
    meter_count(decomposer->meter, (uint64_t)ARC_WORK * invariant->weights.count, 0);
    FOR_EACH_NET_ARC (arc, invariant->weights) {
        if (is_free(decomposer, arc->node) && arc->weight <= invariant->tokens &&
            2 * (int64_t)arc->weight > invariant->tokens)
            members[count++] = arc->node;
        if (count == G_N_ELEMENTS(members)) {
            add_choice(decomposer, members, count);
            count = 0;
        }
    }
    if (count >= 2)
        add_choice(decomposer, members, count);
}

/* The fewest tokens come first, and then the fewest places: a large invariant is often a resource
 * that cuts across processes. */
static void cover_by_invariants(Decomposer *decomposer)
{
    const Invariants *invariants = decomposer->net->invariants;
    g_auto(Heap) heap = {0};
    for (uint32_t i = 0; i < invariants->semiflow_count; i++) {
        const Invariant *invariant = &invariants->semiflows[i];
        heap_push(&heap, (HeapEntry){(uint64_t)invariant->tokens,
                                     (uint64_t)invariant->weights.count << 32 | i, i});
    }
    while (heap.count > 0 && !budget_spent(decomposer->meter->budget))
        cover_by(decomposer, &invariants->semiflows[heap_pop(&heap).item]);
}

static int32_t heaviest(NetArcs arcs, int32_t weight)
{
    FOR_EACH_NET_ARC (arc, arcs)
        weight = MAX(weight, arc->weight);
    return weight;
}

/* If it cannot reach the bound, it counts a little beyond what the arcs and a small initial marking
 * mention. */
static void add_counter(Decomposer *decomposer, uint32_t number, int32_t max_count)
{
    Decomposition *decomposition = decomposer->decomposition;
    const NetPlace *place = &decomposer->net->places[number];
    int32_t mentioned = place->initial < max_count ? place->initial : 0;
    mentioned = heaviest(place->consumers,
                         heaviest(place->producers, heaviest(place->inhibited, mentioned)));
    int32_t greatest = place->bound <= max_count
                           ? place->bound
                           : MIN(mentioned + 1 + max_count / SPARE_COUNTS, max_count);
    Cell cell = {
        place->name, CELL_INTEGER, NO_PROCESS, MIN(place->initial, greatest), {0, greatest}};
    decomposition->memberships[number] =
        (Membership){(int32_t)network_add_cell(decomposition->network, cell), 1};
    decomposition->is_coarse |= greatest < place->bound;
    meter_count(decomposer->meter, COMPONENT_WORK + (uint64_t)ARC_WORK * place->consumers.count, 0);
}

Decomposition *decomposition_new(const Net *net, const bool *allowed, int32_t max_count,
                                 Meter *meter)
{
    Decomposition *decomposition = g_atomic_rc_box_new(Decomposition);
    *decomposition =
        (Decomposition){net, network_new(), .memberships = g_new(Membership, net->place_count)};
    for (uint32_t p = 0; p < net->place_count; p++)
        decomposition->memberships[p] = (Membership){.component = NO_COMPONENT};
    Decomposer decomposer = {decomposition, net, allowed, meter};
    cover_by_invariants(&decomposer);
    for (uint32_t p = 0; p < net->place_count && !budget_spent(meter->budget); p++)
        if (is_free(&decomposer, p))
            add_counter(&decomposer, p, max_count);
    decomposition->layout = layout_new(decomposition->network);
    return decomposition;
}

Decomposition *decomposition_share(Decomposition *decomposition)
{
    return g_atomic_rc_box_acquire(decomposition);
}

static void decomposition_clear(void *data)
{
    Decomposition *decomposition = data;
    layout_free(decomposition->layout);
    network_free(decomposition->network);
    g_free(decomposition->memberships);
}

void decomposition_free(Decomposition *decomposition)
{
    g_atomic_rc_box_release_full(decomposition, decomposition_clear);
}

Interval place_tokens(const Decomposition *decomposition, uint32_t place, uint32_t value)
{
    Membership membership = decomposition->memberships[place];
    if (component_is_choice(decomposition, (uint32_t)membership.component))
        return interval_point(value == membership.stride);
    bool is_greatest =
        value + 1 == component_value_count(decomposition, (uint32_t)membership.component);
    return (Interval){(int32_t)value,
                      is_greatest ? decomposition->net->places[place].bound : (int32_t)value};
}
