#include "search/space.h"
#include "search/timed/explorer.h"

enum {
    RECEIVED_AT_ONCE = 16,
};

typedef struct {
    Space space;
    TimedRules *rules;
    Explorer explorer;
    ZoneStore *store;
    bool tests_arrivals;
} ZoneSpace;

static void publish(ZoneSpace *zones)
{
    zones->space.has_found = zones->explorer.ending.is_reached;
    zones->space.stored = zone_store_count(zones->store);
}

static bool keep(ZoneSpace *zones, const Visit *visit, uint64_t hash, Node *node)
{
    uint32_t number = zone_store_add_expected(zones->store, visit, hash).node;
    if (number == NO_NODE)
        return false;
    *node = node_make(visit->depth, number);
    if (zones->tests_arrivals)
        explorer_test_data(&zones->explorer, visit->state,
                           (uint32_t)space_name(&zones->space, number));
    publish(zones);
    return true;
}

static uint32_t receive(Space *space, const Letter **letters, uint32_t count, Node *nodes)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    uint32_t arrived = 0;
    for (uint32_t first = 0; first < count; first += RECEIVED_AT_ONCE) {
        uint64_t hashes[RECEIVED_AT_ONCE];
        uint32_t size = MIN(count - first, RECEIVED_AT_ONCE);
        for (uint32_t i = 0; i < size; i++)
            hashes[i] = zone_store_expect(zones->store, letters[first + i]->words);
        for (uint32_t i = 0; i < size; i++)
            zone_store_approach(zones->store, hashes[i]);
        for (uint32_t i = 0; i < size; i++) {
            letters[arrived] = letters[first + i];
            Visit visit = visit_unpack(letters[arrived]->words, space->request.layout);
            arrived += keep(zones, &visit, hashes[i], &nodes[arrived]);
        }
    }
    return arrived;
}

static Arrivals start(Space *space, const Word *state)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    uint32_t count = explorer_start(&zones->explorer, state);
    Node *nodes = (Node *)g_array_set_size(space->arrived_nodes, count)->data;
    Arrivals arrivals = {.nodes = nodes};
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = explorer_visit(&zones->explorer, i);
        arrivals.count += keep(zones, &visit, zone_store_expect(zones->store, visit.state),
                               &nodes[arrivals.count]);
    }
    publish(zones);
    return arrivals;
}

static bool enter(Space *space, Node node)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    Explorer *explorer = &zones->explorer;
    if (!explorer_enter(explorer, zones->store, (uint32_t)node,
                        (uint32_t)space_name(space, (uint32_t)node), node_depth(node)))
        return false;
    if (!zones->tests_arrivals)
        explorer_test(explorer);
    space->state = explorer->stepper->state;
    space->steps = explorer->stepper->steps;
    space->step_count = explorer->stepper->step_count;
    space->depth = explorer->depth;
    publish(zones);
    return true;
}

static const Word *fire(Space *space, uint32_t step)
{
    Explorer *explorer = &((ZoneSpace *)space)->explorer;
    if (explorer_fire(explorer, step))
        return explorer->stepper->next;
    space->has_found = explorer->ending.is_reached;
    return NULL;
}

static bool send(Space *space, Note note)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    const Layout *layout = space->request.layout;
    uint32_t count = explorer_complete(&zones->explorer);
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = explorer_visit(&zones->explorer, i);
        Parcel *parcel = &space->outgoing[space_owner(space, visit.state)];
        size_t word_count = visit_packed_size(&visit, layout) / sizeof(Word);
        visit_pack(&visit, layout, parcel_add(parcel, note, (uint32_t)word_count));
    }
    publish(zones);
    return count > 0;
}

static const Word *peek(Space *space, Node node)
{
    const Word *state = NULL;
    Key key;
    return zone_store_enter(((ZoneSpace *)space)->store, (uint32_t)node, &state, &key) ? state
                                                                                       : NULL;
}

static uint64_t work(const Space *space)
{
    const ZoneSpace *zones = (const ZoneSpace *)space;
    return explorer_work(&zones->explorer) + zone_store_work(zones->store);
}

static Path *path(Space *space)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    uint32_t count = space->request.partition.count;
    g_autofree ZoneStore **stores = g_new(ZoneStore *, count);
    for (uint32_t i = 0; i < count; i++)
        stores[i] = ((ZoneSpace *)space_partner(space, i))->store;
    return explorer_path(&zones->explorer, stores);
}

static void zone_space_free(Space *space)
{
    ZoneSpace *zones = (ZoneSpace *)space;
    zone_store_free(zones->store);
    explorer_release(&zones->explorer);
    timed_rules_free(zones->rules);
    g_free(zones);
}

Space *zone_space_new(const SpaceRequest *request)
{
    static const SpaceClass class = {start,   enter, fire, send, space_expand_by_steps,
                                     receive, peek,  work, path, zone_space_free};
    ZoneSpace *zones = g_new0(ZoneSpace, 1);
    zones->space.class = &class;
    Observation observation = observation_of_goal(request->goal);
    zones->rules = timed_rules_new(request->rules, &observation);
    zones->explorer =
        explorer_make(zones->rules, request->symmetry, request->goal, request->budget);
    zones->store = zone_store_new(zones->rules, request->budget, request->partition.count,
                                  request->keeps_shortest ? COVER_NO_SHALLOWER : COVER_FREELY);
    zones->tests_arrivals = !request->keeps_shortest && !(zones->rules->goal_flags & EXPR_SYMBOLIC);
    return &zones->space;
}
