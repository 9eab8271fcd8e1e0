#include "tests/support/draw.h"

/* Every sample has the same channels: an array of each kind. */
enum {
    FIRST_BINARY = 0,
    FIRST_BROADCAST = FIRST_BINARY + ARRAY_LENGTH,
    FIRST_EVENT = FIRST_BROADCAST + ARRAY_LENGTH,
    CHANNEL_COUNT = FIRST_EVENT + ARRAY_LENGTH,
};

enum {
    LIVELY_STATES = 12,
    LIVELY_STATES_IF_LARGE = 70,
};

static Features draw_features(Draw *draw, Features allowed)
{
    const Features common = FEATURE_VARIABLES | FEATURE_BINARY;
    const Features rare = FEATURE_FAULTS | FEATURE_PRIORITIES | FEATURE_MESSAGES;
    Features features = FEATURE_CLOCKS | ~(Features)FEATURES_ALL;
    for (Features feature = 1; feature & FEATURES_ALL; feature <<= 1)
        if (draw_chance(draw, feature & common ? 75 : feature & rare ? 20 : 40))
            features |= feature;
    features &= allowed;
    if (features & FEATURE_STOPWATCHES)
        features &= ~(Features)FEATURE_DIAGONALS;
    if (!(features & FEATURE_VARIABLES))
        features &= ~(Features)(FEATURE_ARRAYS | FEATURE_DATA_INVARIANTS | FEATURE_VARIABLE_BOUNDS);
    return features & FEATURE_CLOCKS ? features
                                     : features & (FEATURES_UNTIMED | ~(Features)FEATURES_ALL);
}

static int32_t draw_priority(Draw *draw)
{
    return draw_feature(draw, FEATURE_PRIORITIES, 40) ? draw_between(draw, -1, 1) : 0;
}

static void add_variable(Draw *draw, const char *name, Interval range)
{
    int32_t initial = draw_chance(draw, 70) ? range.min : draw_between(draw, range.min, range.max);
    network_add_cell(draw->network, (Cell){name, CELL_INTEGER, NO_PROCESS, initial, range});
}

/* Adds to a count in a large sample. */
static uint32_t draw_more(Draw *draw, uint32_t least, uint32_t most)
{
    return draw->features & FEATURE_LARGE ? least + draw_below(draw, most - least + 1) : 0;
}

static void add_variables(Draw *draw)
{
    Arena *arena = draw->pool->arena;
    draw->scalar_count = draw->features & FEATURE_VARIABLES ? 1 + draw_below(draw, 2) : 0;
    draw->scalar_count += draw->scalar_count ? draw_more(draw, 0, 4) : 0;
    for (uint32_t i = 0; i < draw->scalar_count; i++) {
        int32_t min = draw_chance(draw, 80) ? 0 : draw_between(draw, -2, 1);
        add_variable(draw, arena_printf(arena, "v%u", i),
                     (Interval){min, min + draw_between(draw, 1, 3)});
    }
    Interval range = {0, draw_between(draw, 1, 2)};
    for (uint32_t i = 0; (draw->features & FEATURE_ARRAYS) && i < ARRAY_LENGTH; i++)
        add_variable(draw, arena_printf(arena, "a[%u]", i), range);
    draw->first_wide = draw->network->cell_count;
    draw->wide_count = draw->features & FEATURE_WIDE_STATES ? 2 + draw_below(draw, 12) : 0;
    for (uint32_t i = 0; i < draw->wide_count; i++)
        add_variable(draw, arena_printf(arena, "w%u", i), WIDE_RANGE);
}

static void add_clocks(Draw *draw)
{
    static const uint32_t counts[] = {1, 2, 2, 2, 3};
    uint32_t count = counts[draw_below(draw, G_N_ELEMENTS(counts))];
    count += draw_more(draw, 0, 5);
    for (uint32_t i = 1; i <= count; i++)
        network_add_clock(draw->network, arena_printf(draw->pool->arena, "x%u", i));
}

static void add_channels(Draw *draw)
{
    static const char *const names[] = {"binary", "broadcast", "event"};
    for (uint32_t first = 0; first < CHANNEL_COUNT; first += ARRAY_LENGTH) {
        Channel channel = {.is_broadcast = first == FIRST_BROADCAST};
        channel.is_urgent = first != FIRST_EVENT && draw_feature(draw, FEATURE_URGENT_CHANNELS, 60);
        for (uint32_t i = 0; i < ARRAY_LENGTH; i++) {
            channel.name = arena_printf(draw->pool->arena, "%s%u", names[first / ARRAY_LENGTH], i);
            channel.priority = first == FIRST_EVENT ? 0 : draw_priority(draw);
            network_add_channel(draw->network, channel);
        }
    }
}

static Guard as_guard(Draw *draw, const Expr *condition)
{
    Guard guard;
    g_autoptr(GError) error = NULL;
    guard_split(draw->pool, condition, (Position){0}, &guard, &error);
    g_assert_no_error(error);
    return guard;
}

static void draw_location(Draw *draw, Location *location, bool is_start)
{
    const Expr *invariant = expr_constant(draw->pool, 1);
    if (draw_feature(draw, FEATURE_DATA_INVARIANTS, is_start ? 3 : 20))
        invariant = draw_condition(draw);
    if (draw_feature(draw, FEATURE_CLOCKS, 30))
        invariant = expr_and(draw->pool, invariant, draw_clock_invariant(draw));
    if (draw_feature(draw, FEATURE_STOPWATCHES, 25))
        invariant = expr_and(draw->pool, invariant, draw_clock_rate(draw));
    location->invariant = as_guard(draw, invariant);
    location->is_initial = is_start || draw_feature(draw, FEATURE_INITIAL_CHOICE, 15);
    location->is_committed = draw_feature(draw, FEATURE_COMMITTED, 15);
    location->is_urgent =
        !location->is_committed && draw_feature(draw, FEATURE_URGENT_LOCATIONS, 15);
}

static void draw_selection(Draw *draw, Edge *edge)
{
    Selection *selection = ARENA_NEW(draw->pool->arena, Selection, 1);
    int32_t min = draw_between(draw, 0, 1);
    *selection = (Selection){"s", {min, min + draw_between(draw, 0, 2)}, TEMP_SELECTION};
    edge->selections = selection;
    edge->selection_count = 1;
    draw->selected = expr_load(draw->pool, STORAGE_TEMP, expr_constant(draw->pool, TEMP_SELECTION),
                               selection->values);
}

/* Returns the first channel of the array that the edge uses, or CHANNEL_COUNT. */
static uint32_t draw_sync(Draw *draw, Edge *edge)
{
    uint32_t first = draw_feature(draw, FEATURE_BINARY, 30)      ? FIRST_BINARY
                     : draw_feature(draw, FEATURE_BROADCAST, 30) ? FIRST_BROADCAST
                     : draw_feature(draw, FEATURE_VECTORS, 35)   ? FIRST_EVENT
                                                                 : CHANNEL_COUNT;
    if (first == CHANNEL_COUNT)
        return first;
    edge->sync = first == FIRST_EVENT ? SYNC_EVENT : draw_between(draw, SYNC_SEND, SYNC_RECEIVE);
    edge->channel = first != FIRST_EVENT && draw_feature(draw, FEATURE_ARRAYS, 40)
                        ? draw_element(draw, first)
                        : expr_constant(draw->pool, (int32_t)first + draw_chance(draw, 25));
    return first;
}

static bool may_test_clocks(const Draw *draw, const Edge *edge, uint32_t channel)
{
    if (edge->sync == SYNC_NONE)
        return true;
    bool may_stay_out = (channel == FIRST_BROADCAST && edge->sync == SYNC_RECEIVE) ||
                        (channel == FIRST_EVENT && (draw->features & FEATURE_WEAK_PARTICIPANTS));
    return !draw->network->channels[channel].is_urgent &&
           (!may_stay_out || (draw->features & FEATURE_STRICT_BOUNDS));
}

static void pass_message(Draw *draw, Edge *edge)
{
    const Expr *temp = expr_constant(draw->pool, TEMP_MESSAGE);
    if (edge->sync == SYNC_SEND)
        edge->prepare = expr_store(draw->pool, STORAGE_TEMP, temp,
                                   draw_value_in(draw, MESSAGE_RANGE, CHECK_RANGE));
    else
        edge->update =
            draw_assignment(draw, expr_load(draw->pool, STORAGE_TEMP, temp, MESSAGE_RANGE));
}

static void draw_labels(Draw *draw, Edge *edge)
{
    ExprPool *pool = draw->pool;
    const Expr *guard = expr_constant(pool, 1);
    edge->update = expr_constant(pool, 0);
    uint32_t channel = draw_sync(draw, edge);
    if (channel == FIRST_BINARY && (draw->features & FEATURE_MESSAGES))
        pass_message(draw, edge);
    bool counts = edge->sync == SYNC_NONE
                      ? draw_feature(draw, FEATURE_VARIABLES, 15)
                      : draw->scalar_count > 0 && draw_feature(draw, FEATURE_RACES, 50);
    if (counts)
        draw_counting(draw, &guard, &edge->update);
    else if (draw_feature(draw, FEATURE_VARIABLES, 30))
        guard = draw_condition(draw);
    if (draw_feature(draw, FEATURE_VARIABLES, 40))
        edge->update = expr_sequence(pool, edge->update, draw_statement(draw));
    if (draw_feature(draw, FEATURE_WIDE_STATES, 25))
        edge->update = expr_sequence(pool, edge->update, draw_wide_assignment(draw));
    if (may_test_clocks(draw, edge, channel) && draw_feature(draw, FEATURE_CLOCKS, 45))
        guard = expr_and(pool, guard, draw_clock_guard(draw));
    while (draw_feature(draw, FEATURE_CLOCKS, 35)) {
        const Expr *set = draw_clock_set(draw);
        if (draw_feature(draw, FEATURE_VARIABLE_BOUNDS, 15))
            set = expr_if(pool, draw_condition(draw), set, expr_constant(pool, 0));
        edge->update = expr_sequence(pool, edge->update, set);
    }
    edge->guard = as_guard(draw, guard);
}

static void add_edge(Draw *draw, uint32_t process, uint32_t source, uint32_t target)
{
    Edge edge = {.process = process, .source = source, .target = target};
    for (uint32_t e = 0; e < draw->network->edge_count; e++) {
        const Edge *other = &draw->network->edges[e];
        edge.ordinal +=
            other->process == process && other->source == source && other->target == target;
    }
    if (draw_feature(draw, FEATURE_SELECTIONS, 25))
        draw_selection(draw, &edge);
    draw_labels(draw, &edge);
    draw->selected = NULL;
    network_add_edge(draw->network, edge);
}

/* A ring with few short cuts keeps some goals far away. Few rings start at location 0. */
static void add_process(Draw *draw, uint32_t index, uint32_t start, int32_t max_locations)
{
    uint32_t count = (uint32_t)draw_between(draw, 2, max_locations);
    network_add_process(draw->network, arena_printf(draw->pool->arena, "P%u", index), count);
    Process *process = &draw->network->processes[index];
    process->priority = draw_priority(draw);
    for (uint32_t l = 0; l < count; l++) {
        uint32_t source = (start + l) % count;
        process->locations[source].name = arena_printf(draw->pool->arena, "l%u", source);
        draw_location(draw, &process->locations[source], l == 0);
        if (l + 1 < count || draw_chance(draw, 85))
            add_edge(draw, index, source, (source + 1) % count);
        while (draw_chance(draw, 40))
            add_edge(draw, index, source, (start + draw_below(draw, MIN(count, l + 3))) % count);
    }
}

static void add_vector(Draw *draw)
{
    uint32_t process_count = draw->network->process_count;
    uint32_t count = draw_chance(draw, 70) ? 2 : 1 + draw_below(draw, process_count);
    uint32_t first = draw_below(draw, process_count);
    Participant *participants = ARENA_NEW(draw->pool->arena, Participant, count);
    for (uint32_t i = 0; i < count; i++) {
        participants[i].process = (first + i) % process_count;
        participants[i].channel = FIRST_EVENT + draw_chance(draw, 25);
        participants[i].is_weak = draw_feature(draw, FEATURE_WEAK_PARTICIPANTS, 40);
    }
    network_add_vector(draw->network, (SyncVector){participants, count});
}

static void draw_network(Draw *draw)
{
    bool is_timed = draw->features & FEATURE_CLOCKS;
    draw->pool->temp_count = TEMP_COUNT;
    draw->network->receiver_first = draw_feature(draw, FEATURE_MESSAGES, 70);
    draw->network->commits_all_moves = draw_feature(draw, FEATURE_MESSAGES, 70) &&
                                       !(draw->features & (FEATURE_BROADCAST | FEATURE_VECTORS));
    draw->network->default_priority = draw_priority(draw);
    add_variables(draw);
    if (is_timed)
        add_clocks(draw);
    add_channels(draw);
    uint32_t process_count = 2 + draw_below(draw, is_timed ? 2 : 3);
    process_count += is_timed ? draw_more(draw, 2, 4) : draw_more(draw, 4, 7);
    bool has_twins = draw->features & FEATURE_TWINS;
    uint32_t twin_seed = has_twins ? g_rand_int(draw->random) : 0;
    for (uint32_t p = 0; p < process_count + has_twins; p++) {
        if (has_twins && p > 0)
            g_rand_set_seed(draw->random, twin_seed);
        add_process(draw, p, has_twins ? MIN(p, 1) : p, is_timed ? 4 : 5);
    }
    for (uint32_t v = 0; (draw->features & FEATURE_VECTORS) && v < process_count; v++)
        add_vector(draw);
    draw->declared_ranges = ARENA_NEW(draw->pool->arena, Interval, draw->network->cell_count);
    for (uint32_t c = 0; c < draw->network->cell_count; c++)
        draw->declared_ranges[c] = draw->network->cells[c].range;
    network_finish(draw->network);
}

/* Most random networks are stuck within a few steps, and most goals hold at once or never. A few of
 * those are kept, for they are corner cases too. */
Sample *sample_new(uint32_t seed, Features allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Draw draw = {.random = random};
    Features features = draw_features(&draw, allowed);
    uint32_t lively = features & FEATURE_LARGE ? LIVELY_STATES_IF_LARGE : LIVELY_STATES;
    do {
        g_clear_pointer(&draw.network, network_free);
        Network *network = network_new();
        draw = (Draw){random, features, network, .pool = network->pool};
        draw_network(&draw);
    } while (draw_stroll(&draw) < lively && draw_chance(&draw, 95));

    draw.aim = draw_chance(&draw, 70) ? draw.aim : NULL;
    Query query = {.kind = QUERY_POSSIBLY, .text = "E<> goal"};
    do
        query.goal = draw_goal(&draw);
    while (holds_at_start(draw.network, query.goal) && draw_chance(&draw, 85));
    return g_memdup2(&(Sample){seed, features, draw.network, query, draw.declared_ranges},
                     sizeof(Sample));
}

void sample_free(Sample *sample)
{
    network_free(sample->network);
    g_free(sample);
}

uint32_t sample_count(uint32_t usual)
{
    const char *text = g_getenv("DOWSER_TEST_EFFORT");
    guint64 effort = 1;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT32 / usual, &effort, NULL))
        g_error("DOWSER_TEST_EFFORT is '%s', not a small positive number", text);
    return usual * (uint32_t)effort;
}
