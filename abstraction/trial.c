#include "abstraction/trial.h"

#include "abstraction/coupling.h"
#include "abstraction/product.h"
#include "abstraction/scratch_set.h"

enum {
    MAX_TRIALS = 12,
    SHARES = 12,       /* one call spends at most one in so many of the remaining effort */
    DEAD_END_GAIN = 2, /* what it is worth to learn that a state cannot reach the error */
    SETUP_WORK = 1000,
    LABEL_WORK = 8,
    ARC_WORK = 3,
    PAIR_WORK = 5,
};

/* Some states of the product: a set of places beside each state of the factor. */
typedef struct {
    Places *places;
    uint32_t *states; /* those with a place */
    uint32_t count;
} Front;

/* A breadth-first search of the product. */
typedef struct {
    const Factor *factor;
    const Coupling *coupling;
    Meter *meter;
    Places *unseen; /* by state */
    Front front, next;
    bool has_free_steps;
    uint64_t discoveries;

    uint64_t *outlooks;
    int64_t total_gain, initial_gain;
    uint64_t pair_count;
} Sweep;

static inline void discover(Sweep *sweep, uint32_t state, Places places)
{
    places &= sweep->unseen[state];
    sweep->unseen[state] &= ~places;
    sweep->discoveries += places != 0;
    sweep->next.states[sweep->next.count] = state;
    sweep->next.count += (places != 0) & (sweep->next.places[state] == 0);
    sweep->next.places[state] |= places;
}

static void appraise(Sweep *sweep, uint32_t state, Places places, uint32_t distance)
{
    uint32_t own = sweep->factor->distances[state];
    if (own == UNREACHABLE)
        return;
    Places initial = sweep->factor->is_initial[state] ? sweep->coupling->initial : 0;
    uint64_t before = sweep->pair_count;
    FOR_EACH_PLACE (place, places) {
        uint32_t other = sweep->coupling->distances[place];
        if (distance != MAX(own, other))
            sweep->outlooks[state] += key_scramble(key_scramble(place << 32 | distance) >> 7);
        int64_t gain = distance == UNREACHABLE ? DEAD_END_GAIN : (int64_t)distance - own - other;
        sweep->total_gain += gain;
        sweep->initial_gain = initial >> place & 1 ? gain : sweep->initial_gain;
        sweep->pair_count++;
    }
    meter_count(sweep->meter, PAIR_WORK * (sweep->pair_count - before), 0);
}

static inline void spread(Sweep *sweep, Direction direction, uint32_t state, Places places)
{
    const Coupling *coupling = sweep->coupling;
    const Factor *graph = direction == FORWARD ? sweep->factor : sweep->factor->reverse;
    const Link *links = coupling->links;
    const Places *unseen = sweep->unseen;
    for (LabelKind kind = LABEL_STEP; kind <= LABEL_FREE; kind++)
        discover(sweep, state, link_follow(coupling, &coupling->own[kind], direction, places));
    FOR_EACH_ARC (arc, graph, state) {
        Places found = link_follow(coupling, &links[arc->group], direction, places);
        if (found & unseen[arc->target])
            discover(sweep, arc->target, found);
    }
    meter_count(sweep->meter, (uint64_t)ARC_WORK * (factor_degree(graph, state) + 2), 0);
}

/* Adds to the next front all that reaches it by free steps. */
static void close_backwards(Sweep *sweep)
{
    const Coupling *coupling = sweep->coupling;
    const Factor *factor = sweep->factor;
    Front *next = &sweep->next;
    for (bool has_grown = sweep->has_free_steps; has_grown;) {
        uint64_t before = sweep->discoveries;
        for (uint32_t i = 0; i < next->count; i++) {
            uint32_t state = next->states[i];
            discover(
                sweep, state,
                link_follow(coupling, &coupling->own[LABEL_FREE], BACKWARD, next->places[state]));
            FOR_EACH_ARC (arc, factor->reverse, state)
                if (factor->groups[arc->group].kind == LABEL_FREE)
                    discover(sweep, arc->target,
                             link_follow(coupling, &coupling->links[arc->group], BACKWARD,
                                         next->places[state]));
            meter_count(sweep->meter,
                        (uint64_t)ARC_WORK * (factor_degree(factor->reverse, state) + 2), 0);
        }
        has_grown = sweep->discoveries > before;
    }
}

static bool advance(Sweep *sweep)
{
    Front spent = sweep->front;
    sweep->front = sweep->next;
    sweep->next = (Front){spent.places, spent.states, 0};
    return sweep->front.count > 0;
}

/* Leaves the reachable states as the unseen ones. */
static void find_reachable(Sweep *sweep)
{
    const Factor *factor = sweep->factor;
    for (uint32_t s = 0; s < factor->state_count; s++) {
        sweep->unseen[s] = factor->distances[s] == UNREACHABLE ? 0 : ~(Places)0;
        discover(sweep, s, factor->is_initial[s] ? sweep->coupling->initial : 0);
    }
    while (advance(sweep)) {
        for (uint32_t i = 0; i < sweep->front.count; i++) {
            uint32_t state = sweep->front.states[i];
            spread(sweep, FORWARD, state, sweep->front.places[state]);
            sweep->front.places[state] = 0;
        }
    }
    for (uint32_t s = 0; s < factor->state_count; s++)
        sweep->unseen[s] = factor->distances[s] == UNREACHABLE ? 0 : ~sweep->unseen[s];
}

static Places errors_beside(const Sweep *sweep, uint32_t state)
{
    const Coupling *coupling = sweep->coupling;
    Places allowing[LABEL_KIND_COUNT];
    for (int kind = 0; kind < LABEL_KIND_COUNT; kind++)
        allowing[kind] = coupling->own[kind].staying;
    if (sweep->factor->distances[state] == 0 || allowing[LABEL_GOAL])
        FOR_EACH_ARC (arc, sweep->factor, state)
            allowing[sweep->factor->groups[arc->group].kind] |= coupling->links[arc->group].staying;
    return allowing[LABEL_GOAL] & ~allowing[LABEL_BLOCKER];
}

static void appraise_by_distance(Sweep *sweep)
{
    for (uint32_t s = 0; s < sweep->factor->state_count; s++)
        discover(sweep, s, errors_beside(sweep, s));
    uint32_t distance = 0;
    for (close_backwards(sweep); advance(sweep); close_backwards(sweep), distance++) {
        for (uint32_t i = 0; i < sweep->front.count; i++) {
            uint32_t state = sweep->front.states[i];
            appraise(sweep, state, sweep->front.places[state], distance);
            spread(sweep, BACKWARD, state, sweep->front.places[state]);
            sweep->front.places[state] = 0;
        }
    }
    for (uint32_t s = 0; s < sweep->factor->state_count; s++)
        appraise(sweep, s, sweep->unseen[s],
                 sweep->coupling->sees_whole_goal ? UNREACHABLE : distance);
}

static Trial try_neighbour(const Scout *scout, const Factor *factor, Neighbour neighbour)
{
    size_t count = factor->state_count;
    g_auto(Coupling) coupling = coupling_of(factor, neighbour.factor, scout->labels);
    g_autofree Places *places = g_new0(Places, 3 * count);
    g_autofree uint32_t *states = g_new(uint32_t, 2 * (count + 1));
    Sweep sweep = {factor,
                   &coupling,
                   scout->meter,
                   places,
                   .front = {places + count, states, 0},
                   .next = {places + 2 * count, states + count + 1, 0},
                   .has_free_steps = factor_mentions(factor, LABEL_FREE) ||
                                     factor_mentions(neighbour.factor, LABEL_FREE),
                   .outlooks = g_new0(uint64_t, count)};
    find_reachable(&sweep);
    appraise_by_distance(&sweep);
    /* The mean treats all states alike, but every run passes the initial one. */
    double gain = (double)sweep.total_gain / (double)MAX(sweep.pair_count, 1) +
                  (double)sweep.initial_gain / 2;
    return (Trial){neighbour.number, gain, sweep.outlooks};
}

static int compare_gains(const void *left, const void *right)
{
    double a = ((const Trial *)left)->gain;
    double b = ((const Trial *)right)->gain;
    return (a < b) - (a > b);
}

static void trial_clear(void *trial)
{
    g_free(((Trial *)trial)->outlooks);
}

static uint64_t coupling_work(const Factor *factor, const Factor *neighbour)
{
    return SETUP_WORK + (uint64_t)LABEL_WORK * (factor->label_count + neighbour->label_count) +
           (uint64_t)ARC_WORK * factor_arc_count(neighbour);
}

GArray *scout_try(Scout *scout, const Factor *factor)
{
    GArray *trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_array_set_clear_func(trials, trial_clear);
    uint64_t floor = scout->effort - scout->effort / SHARES;
    if (scout->effort - floor < 2 * (uint64_t)factor_arc_count(factor) + factor->label_count)
        return trials;
    g_autoptr(GArray) neighbours = neighbours_of(scout->neighbours, factor);
    for (uint32_t i = 0; i < neighbours->len && trials->len < MAX_TRIALS; i++) {
        Neighbour neighbour = g_array_index(neighbours, Neighbour, i);
        uint64_t cost = factor_product_cost(factor, neighbour.factor);
        if (cost <= scout->effort - floor && factor_product_fits(factor, neighbour.factor) &&
            meter_count(scout->meter, coupling_work(factor, neighbour.factor), 0)) {
            scout->effort -= cost;
            Trial trial = try_neighbour(scout, factor, neighbour);
            g_array_append_val(trials, trial);
        }
    }
    g_array_sort(trials, compare_gains);
    return trials;
}
