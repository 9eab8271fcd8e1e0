#include "abstraction/timed/zone_graph.h"

#include "models/zones/inspector.h"

#include <xxhash.h>

enum {
    NO_ZONE = -1,
    NO_INFLOW = -1,
    ARRIVAL_WORK = 60,
    COMPARISON_WORK = 10,
};

/* A discrete state. */
typedef struct {
    const Word *words;
    uint32_t word_count;
    int32_t last_zone;
    uint32_t distance;
} Entry;

typedef struct {
    Entry *entry;
    Key key;
    int32_t previous; /* of the same entry */
    int32_t parent;
    const Move *moves; /* of the step from there */
    uint32_t move_count;
    int32_t last_inflow;
    uint32_t distance;
} Zone;

/* A step into a zone. */
typedef struct {
    int32_t source;
    int32_t previous; /* into the same zone */
} Inflow;

typedef struct {
    ZoneGraph *graph;
    const TimedRules *rules;
    ZoneStepper *stepper;
    Meter meter;
    Arena *arena; /* of keys and moves */
    Word *scratch;
    GArray *zones; /* in breadth-first order */
    GArray *inflows;
    GArray *measured; /* of int32_t: zones in order of distance, and then of depth */
} Builder;

static guint entry_hash(gconstpointer key)
{
    const Entry *entry = key;
    return (guint)XXH3_64bits(entry->words, entry->word_count * sizeof(Word));
}

static gboolean entry_equal(gconstpointer left, gconstpointer right)
{
    const Entry *a = left;
    return memcmp(a->words, ((const Entry *)right)->words, a->word_count * sizeof(Word)) == 0;
}

/* Leaves the bits that count in `scratch`. */
static Entry *find_entry(const ZoneGraph *graph, const Word *state, Word *scratch)
{
    for (uint32_t w = 0; w < graph->word_count; w++)
        scratch[w] = state[w] & graph->mask[w];
    return g_hash_table_lookup(graph->states, &(Entry){scratch, .word_count = graph->word_count});
}

static Entry *entry_for(Builder *builder, const Word *state)
{
    ZoneGraph *graph = builder->graph;
    Entry *entry = find_entry(graph, state, builder->scratch);
    if (entry)
        return entry;
    entry = ARENA_NEW(graph->arena, Entry, 1);
    *entry = (Entry){arena_copy(graph->arena, builder->scratch, graph->word_count * sizeof(Word)),
                     graph->word_count, NO_ZONE, UNREACHABLE};
    g_hash_table_add(graph->states, entry);
    return entry;
}

static Zone *zone_at(const Builder *builder, int32_t number)
{
    return &g_array_index(builder->zones, Zone, number);
}

/* The zone that stands for an outcome of the last firing. Only an older zone may cover a new one,
 * so no run from an initial zone gets shorter. */
static int32_t arrive(Builder *builder, uint32_t outcome, int32_t parent, const Step *step)
{
    Entry *entry = entry_for(builder, builder->stepper->next);
    Key key = zone_stepper_key(builder->stepper, outcome);
    builder->meter.work += ARRIVAL_WORK + builder->graph->word_count + key.size;
    for (int32_t z = entry->last_zone; z != NO_ZONE; z = zone_at(builder, z)->previous) {
        builder->meter.work += COMPARISON_WORK;
        if (builder->rules->key_kernels->compare(key.bytes, zone_at(builder, z)->key.bytes,
                                                 key.size) &
            INCLUSION_BELOW)
            return z;
    }
    key.bytes = memcpy(arena_alloc(builder->arena, key.size + WIDEST_VECTOR), key.bytes, key.size);
    Zone zone = {entry,     key,        entry->last_zone, parent, NULL, step ? step->move_count : 0,
                 NO_INFLOW, UNREACHABLE};
    if (step)
        zone.moves = arena_copy(builder->arena, step->moves, step->move_count * sizeof(Move));
    entry->last_zone = (int32_t)builder->zones->len;
    g_array_append_val(builder->zones, zone);
    return entry->last_zone;
}

static bool count_work(Builder *builder, uint64_t *counted)
{
    uint64_t before = *counted;
    *counted = zone_stepper_work(builder->stepper);
    return meter_count(&builder->meter, *counted - before, 0);
}

static void start(Builder *builder)
{
    const Network *network = builder->rules->network;
    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    g_autofree Word *state = g_new0(Word, builder->graph->word_count);
    network_first_initial(network, cells);
    do {
        layout_pack(builder->rules->layout, cells, state);
        bool starts = zone_stepper_start(builder->stepper, state) == FIRING_DONE;
        for (uint32_t i = 0; starts && i < builder->stepper->outcomes.count; i++)
            arrive(builder, i, NO_ZONE, NULL);
    } while (meter_count(&builder->meter, network->cell_count, 0) &&
             network_next_initial(network, cells));
}

static void add_inflow(Builder *builder, int32_t source, int32_t target)
{
    Zone *zone = zone_at(builder, target);
    g_array_append_val(builder->inflows, ((Inflow){source, zone->last_inflow}));
    zone->last_inflow = (int32_t)builder->inflows->len - 1;
}

static void set_distance(Builder *builder, int32_t number, uint32_t distance)
{
    Zone *zone = zone_at(builder, number);
    if (zone->distance != UNREACHABLE)
        return;
    zone->distance = distance;
    zone->entry->distance = MIN(zone->entry->distance, distance);
    if (zone->parent == NO_ZONE)
        builder->graph->initial_distance = MIN(builder->graph->initial_distance, distance);
    g_array_append_val(builder->measured, number);
}

/* A step that faults here does so in the original too, where it leads to no goal. */
static void explore(Builder *builder)
{
    ZoneStepper *stepper = builder->stepper;
    Inspector inspector = {.stepper = stepper};
    uint64_t counted = 0;
    for (int32_t z = 0;
         z < (int32_t)builder->zones->len && count_work(builder, &counted) &&
         zone_stepper_enter(stepper, zone_at(builder, z)->entry->words, zone_at(builder, z)->key);
         z++) {
        if (inspector_test(&inspector) != ZONE_MISSES)
            set_distance(builder, z, 0);
        for (uint32_t s = 0; s < stepper->step_count && count_work(builder, &counted); s++) {
            bool fires = zone_stepper_fire(stepper, s) == FIRING_DONE &&
                         zone_stepper_complete(stepper) == FIRING_DONE;
            for (uint32_t i = 0; fires && i < stepper->outcomes.count; i++)
                add_inflow(builder, z, arrive(builder, i, z, &stepper->steps[s]));
        }
    }
    inspector_release(&inspector);
}

static void measure(Builder *builder)
{
    for (uint32_t i = 0; i < builder->measured->len; i++) {
        const Zone *zone = zone_at(builder, g_array_index(builder->measured, int32_t, i));
        for (int32_t number = zone->last_inflow; number != NO_INFLOW;) {
            Inflow inflow = g_array_index(builder->inflows, Inflow, number);
            set_distance(builder, inflow.source, zone->distance + 1);
            number = inflow.previous;
        }
    }
    builder->graph->zone_count = builder->zones->len;
    builder->graph->state_count = g_hash_table_size(builder->graph->states);
}

static bool is_offer(const Relaxation *projection, uint32_t edge)
{
    return g_array_index(projection->origins, uint32_t, edge) == NO_ORIGIN;
}

static int32_t find_suspect(const Builder *builder, const Relaxation *projection)
{
    const Network *network = projection->network;
    if (builder->measured->len == 0)
        return NO_PROCESS;
    for (int32_t z = g_array_index(builder->measured, int32_t, 0); z != NO_ZONE;
         z = zone_at(builder, z)->parent)
        for (uint32_t i = 0; i < zone_at(builder, z)->move_count; i++)
            if (is_offer(projection, zone_at(builder, z)->moves[i].edge))
                return (int32_t)network->edges[zone_at(builder, z)->moves[i].edge].process;
    for (uint32_t e = 0; e < network->edge_count; e++)
        if (is_offer(projection, e))
            return (int32_t)network->edges[e].process;
    return NO_PROCESS;
}

static ZoneGraph *empty_graph(const Layout *layout, const bool *cells)
{
    ZoneGraph *graph = g_new(ZoneGraph, 1);
    *graph = (ZoneGraph){.initial_distance = UNREACHABLE,
                         .word_count = layout->word_count,
                         .mask = g_new0(Word, layout->word_count),
                         .states = g_hash_table_new(entry_hash, entry_equal),
                         .arena = arena_new()};
    for (uint32_t c = 0; c < layout->cell_count; c++)
        if (cells[c])
            graph->mask[layout->fields[c].word] |= (Word)layout->fields[c].mask
                                                   << layout->fields[c].shift;
    return graph;
}

ZoneGraph *zone_graph_new(const Relaxation *projection, const Layout *layout, const bool *cells,
                          Budget *budget)
{
    g_autoptr(ZoneGraph) graph = empty_graph(layout, cells);
    Rules *discrete = rules_new(projection->network, layout);
    TimedRules *rules = timed_rules_new(discrete, &(Observation){.goal = projection->goal});
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) zones = g_array_new(FALSE, FALSE, sizeof(Zone));
    g_autoptr(GArray) inflows = g_array_new(FALSE, FALSE, sizeof(Inflow));
    g_autoptr(GArray) measured = g_array_new(FALSE, FALSE, sizeof(int32_t));
    Builder builder = {graph,
                       rules,
                       zone_stepper_new(rules, budget),
                       {.budget = budget},
                       arena,
                       ARENA_NEW(arena, Word, layout->word_count),
                       zones,
                       inflows,
                       measured};
    start(&builder);
    explore(&builder);
    bool is_whole = !budget_spent(budget);
    if (is_whole) {
        measure(&builder);
        graph->suspect = find_suspect(&builder, projection);
    }
    budget_count(budget, builder.meter.work, 0);
    zone_stepper_free(builder.stepper);
    timed_rules_free(rules);
    rules_free(discrete);
    return is_whole ? g_steal_pointer(&graph) : NULL;
}

void zone_graph_free(ZoneGraph *graph)
{
    g_free(graph->mask);
    g_hash_table_unref(graph->states);
    arena_free(graph->arena);
    g_free(graph);
}

uint32_t zone_graph_distance(const ZoneGraph *graph, const Word *state, Word *scratch)
{
    const Entry *entry = find_entry(graph, state, scratch);
    return entry ? entry->distance : 0;
}
