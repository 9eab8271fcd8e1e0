#include "tests/support/oracle.h"

#include "trace/semantics.h"

enum {
    MAX_STATES = 4000,
};

typedef struct {
    uint32_t source, target;
    uint32_t steps; /* 0 for a delay */
} Arc;

typedef struct {
    const Sample *sample;
    const Network *network;
    Semantics *semantics;
    Oracle *oracle;
    GArray *states;      /* of OracleState */
    GArray *arcs;        /* of Arc */
    GHashTable *numbers; /* from a state's bytes to its index */
} Walk;

static ConcreteState *copy_state(const Network *network, const ConcreteState *state)
{
    ConcreteState *copy = concrete_state_new(network, state->cells, state->ticks);
    concrete_state_assign(network, copy, state);
    return copy;
}

/* Closes the gap between `floor` and the next clock to at most `widest`, and so on upwards. */
static void narrow_gaps(const Network *network, int64_t *clocks, int64_t floor, int64_t widest)
{
    int64_t next = INT64_MAX;
    for (uint32_t x = 1; x < network->clock_count; x++)
        if (clocks[x] > floor)
            next = MIN(next, clocks[x]);
    if (next == INT64_MAX)
        return;
    int64_t excess = MAX(next - floor - widest, 0);
    for (uint32_t x = 1; x < network->clock_count; x++)
        if (clocks[x] > floor)
            clocks[x] -= excess;
    narrow_gaps(network, clocks, next - excess, widest);
}

/* Diagonals still see the difference of two large clocks, even after one is set to a constant. */
static void cap_clocks(const Walk *walk, ConcreteState *state)
{
    if (walk->sample->features & FEATURE_DIAGONALS) {
        narrow_gaps(walk->network, state->clocks, 0,
                    (SAMPLE_MAX_BOUND + SAMPLE_MAX_CLOCK_VALUE) * state->ticks + 1);
        return;
    }
    for (uint32_t x = 1; x < walk->network->clock_count; x++)
        state->clocks[x] = MIN(state->clocks[x], SAMPLE_MAX_BOUND * state->ticks + 1);
}

static GBytes *state_key(const Network *network, const ConcreteState *state)
{
    GString *key = g_string_new_len((char *)state->cells, network->cell_count * sizeof(int32_t));
    g_string_append_len(key, (char *)state->clocks, network->clock_count * sizeof(int64_t));
    return g_string_free_to_bytes(key);
}

static void add_arc(Walk *walk, uint32_t source, uint32_t target, uint32_t steps)
{
    g_array_append_vals(walk->arcs, &(Arc){source, target, steps}, 1);
}

/* Returns the state's number. A new state brings those that it waits into, at the same depth. */
static uint32_t visit(Walk *walk, ConcreteState *state, uint32_t depth)
{
    cap_clocks(walk, state);
    g_autoptr(GBytes) key = state_key(walk->network, state);
    void *known;
    if (g_hash_table_lookup_extended(walk->numbers, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t number = walk->states->len;
    g_hash_table_insert(walk->numbers, g_steal_pointer(&key), GUINT_TO_POINTER(number));

    Attempt goal = semantics_test(walk->semantics, state, walk->sample->query.goal);
    walk->oracle->goal_faults |= goal == ATTEMPT_FAULT;
    if (goal == ATTEMPT_DONE)
        walk->oracle->shortest = MIN(walk->oracle->shortest, depth);
    OracleState entry = {copy_state(walk->network, state), depth,
                         goal == ATTEMPT_DONE ? 0 : ORACLE_NEVER};
    g_array_append_val(walk->states, entry);

    if (network_is_timed(walk->network) &&
        semantics_delay(walk->semantics, state, 1) == ATTEMPT_DONE)
        add_arc(walk, number, visit(walk, state, depth), 0);
    return number;
}

static void visit_initial_states(Walk *walk, int64_t ticks)
{
    g_autofree int32_t *cells = g_new(int32_t, walk->network->cell_count);
    network_first_initial(walk->network, cells);
    do {
        g_autoptr(ConcreteState) state = concrete_state_new(walk->network, cells, ticks);
        Attempt attempt = semantics_admit(walk->semantics, state);
        walk->oracle->model_faults |= attempt == ATTEMPT_FAULT;
        if (attempt == ATTEMPT_DONE)
            visit(walk, state, 0);
    } while (network_next_initial(walk->network, cells));
}

static void expand(Walk *walk, uint32_t number)
{
    OracleState source = g_array_index(walk->states, OracleState, number);
    g_autoptr(Path) steps = semantics_list(walk->semantics, source.state);
    walk->oracle->transitions += path_length(steps);
    walk->oracle->deadlocks += path_length(steps) == 0;
    for (uint32_t s = 0; s < path_length(steps); s++) {
        uint32_t count;
        const Move *moves = path_step(steps, s, &count);
        g_autoptr(ConcreteState) state = copy_state(walk->network, source.state);
        Attempt attempt = semantics_fire(walk->semantics, state, moves, count);
        g_assert(attempt != ATTEMPT_REFUSED);
        if (attempt == ATTEMPT_FAULT)
            walk->oracle->model_faults = true;
        else
            add_arc(walk, number, visit(walk, state, source.depth + 1), 1);
    }
}

/* Relaxes every arc until nothing changes. */
static void find_goal_distances(OracleState *states, const GArray *arcs)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = arcs->len; i-- > 0;) {
            Arc arc = g_array_index(arcs, Arc, i);
            uint64_t distance = (uint64_t)states[arc.target].goal_distance + arc.steps;
            if (distance < states[arc.source].goal_distance) {
                states[arc.source].goal_distance = (uint32_t)distance;
                has_changed = true;
            }
        }
    }
}

Oracle *oracle_new(const Sample *sample)
{
    g_autoptr(Oracle) oracle = g_new0(Oracle, 1);
    g_autoptr(Semantics) semantics = semantics_new(sample->network);
    g_autoptr(GArray) states = g_array_new(FALSE, FALSE, sizeof(OracleState));
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Walk walk = {sample, sample->network, semantics, oracle, states, arcs, numbers};

    oracle->is_exact = !network_is_timed(sample->network) || !(sample->features & FEATURES_OPEN);
    oracle->shortest = ORACLE_NEVER;
    visit_initial_states(&walk, oracle->is_exact ? 1 : 2);
    for (uint32_t next = 0; next < states->len && states->len <= MAX_STATES; next++)
        expand(&walk, next);
    oracle->state_count = states->len;
    oracle->states = g_array_steal(states, NULL);
    if (oracle->state_count > MAX_STATES)
        return NULL;
    find_goal_distances(oracle->states, arcs);
    return g_steal_pointer(&oracle);
}

void oracle_free(Oracle *oracle)
{
    for (uint32_t i = 0; i < oracle->state_count; i++)
        concrete_state_free(oracle->states[i].state);
    g_free(oracle->states);
    g_free(oracle);
}
