#include "tests/support/draw.h"
#include "trace/semantics.h"

enum {
    STROLL_STEPS = 100,
};

static ConcreteState *initial_state(const Network *network)
{
    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    network_first_initial(network, cells);
    return concrete_state_new(network, cells, 1);
}

/* Perhaps waits, then takes a step. False if neither gets anywhere. */
static bool advance(Draw *draw, Semantics *semantics, ConcreteState *state)
{
    bool has_waited = draw_feature(draw, FEATURE_CLOCKS, 60) &&
                      semantics_delay(semantics, state, 1) == ATTEMPT_DONE;
    g_autoptr(Path) steps = semantics_list(semantics, state);
    if (path_length(steps) == 0)
        return has_waited;
    uint32_t count;
    const Move *moves = path_step(steps, draw_below(draw, path_length(steps)), &count);
    return semantics_fire(semantics, state, moves, count) == ATTEMPT_DONE;
}

uint32_t draw_stroll(Draw *draw)
{
    const Network *network = draw->network;
    g_autoptr(Semantics) semantics = semantics_new(network);
    g_autoptr(ConcreteState) start = initial_state(network);
    g_autoptr(ConcreteState) state = initial_state(network);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    if (semantics_admit(semantics, start) != ATTEMPT_DONE)
        return 0;
    size_t size = network->cell_count * sizeof(int32_t);
    for (uint32_t i = 0; i < STROLL_STEPS; i++) {
        if (!advance(draw, semantics, state))
            concrete_state_assign(network, state, start);
        else if (g_hash_table_add(seen, g_bytes_new(state->cells, size)))
            draw->aim = arena_copy(draw->pool->arena, state->cells, size);
    }
    return g_hash_table_size(seen);
}

bool holds_at_start(const Network *network, const Expr *formula)
{
    g_autoptr(Semantics) semantics = semantics_new(network);
    g_autoptr(ConcreteState) start = initial_state(network);
    return semantics_admit(semantics, start) == ATTEMPT_DONE &&
           semantics_test(semantics, start, formula) == ATTEMPT_DONE;
}
