#include "models/syntax/parts.h"

static bool fits(Lowering *lowering, uint64_t count, uint32_t limit, const char *what,
                 Position position)
{
    if (count > limit)
        position_fail(position, lowering->error, DOWSER_ERROR_INPUT,
                      "the model has more than the limit of %u %s", limit, what);
    return lowering_ok(lowering);
}

Symbol *parts_add_symbol(Lowering *lowering, Symbol symbol, int32_t owner, Position position)
{
    Network *network = lowering->network;
    Arena *arena = network->pool->arena;
    bool is_clock = symbol.kind == SYMBOL_CLOCK;
    symbol.name = arena_strdup(arena, symbol.name);
    symbol.first = is_clock ? network->clock_count : network->cell_count;
    if (!fits(lowering, (uint64_t)symbol.first + symbol.length, is_clock ? MAX_CLOCKS : MAX_CELLS,
              is_clock ? "clocks" : "integers", position))
        return NULL;
    for (uint32_t i = 0; i < symbol.length; i++) {
        const char *name =
            symbol.is_array ? arena_printf(arena, "%s[%u]", symbol.name, i) : symbol.name;
        if (is_clock)
            network_add_clock(network, name);
        else
            network_add_cell(network, (Cell){name, CELL_INTEGER, owner, 0, symbol.range});
    }
    return arena_copy(arena, &symbol, sizeof symbol);
}

bool parts_add_process(Lowering *lowering, const Node *name, uint32_t location_count)
{
    Network *network = lowering->network;
    if (!fits(lowering, network->process_count + 1, MAX_PROCESSES, "processes", name->position) ||
        !fits(lowering, network->cell_count + 1, MAX_CELLS, "integers", name->position))
        return false;
    network_add_process(network, arena_strdup(network->pool->arena, name->text), location_count);
    return true;
}

bool parts_add_channel(Lowering *lowering, const Node *name)
{
    Network *network = lowering->network;
    if (!fits(lowering, network->channel_count + 1, MAX_CHANNELS, "channels or events",
              name->position))
        return false;
    network_add_channel(network, (Channel){.name = arena_strdup(network->pool->arena, name->text)});
    return true;
}

static uint32_t next_ordinal(GHashTable *ordinals, const Edge *edge)
{
    char *key = g_strdup_printf("%u %u %u", edge->process, edge->source, edge->target);
    uint32_t ordinal = GPOINTER_TO_UINT(g_hash_table_lookup(ordinals, key));
    g_hash_table_insert(ordinals, key, GUINT_TO_POINTER(ordinal + 1));
    return ordinal;
}

bool parts_add_edge(Lowering *lowering, GHashTable *ordinals, Edge edge, const Expr *condition,
                    Position condition_position)
{
    Network *network = lowering->network;
    GError **error = lowering->error;
    if (!fits(lowering, network->edge_count + 1, MAX_EDGES, "edges", edge.position) ||
        !guard_split(network->pool, condition, condition_position, &edge.guard, error) ||
        !expr_within_limits(edge.update, edge.position, error) ||
        (edge.prepare && !expr_within_limits(edge.prepare, edge.position, error)))
        return false;
    edge.ordinal = next_ordinal(ordinals, &edge);
    network_add_edge(network, edge);
    return true;
}
