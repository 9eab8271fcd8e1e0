#include "models/syntax/parts.h"

static bool fits(Elaborator *elaborator, uint64_t count, uint32_t limit, const char *what,
                 Position position)
{
    if (count > limit)
        position_fail(position, elaborator->error, DOWSER_ERROR_INPUT,
                      "the model has more than the limit of %u %s", limit, what);
    return elaborator_ok(elaborator);
}

Binding *parts_add_binding(Elaborator *elaborator, Binding binding, int32_t owner,
                           Position position)
{
    Network *network = elaborator->network;
    Arena *arena = network->pool->arena;
    bool is_clock = binding.kind == BINDING_CLOCK;
    binding.name = arena_strdup(arena, binding.name);
    binding.first = is_clock ? network->clock_count : network->cell_count;
    if (!fits(elaborator, (uint64_t)binding.first + binding.length,
              is_clock ? MAX_CLOCKS : MAX_CELLS, is_clock ? "clocks" : "integers", position))
        return NULL;
    for (uint32_t i = 0; i < binding.length; i++) {
        const char *name =
            binding.is_array ? arena_printf(arena, "%s[%u]", binding.name, i) : binding.name;
        if (is_clock)
            network_add_clock(network, name);
        else
            network_add_cell(network, (Cell){name, CELL_INTEGER, owner, 0, binding.range});
    }
    if (!is_clock && binding.length == 1)
        binding.whole = binding_load(network->pool, &binding,
                                     expr_constant(network->pool, (int32_t)binding.first));
    return arena_copy(arena, &binding, sizeof binding);
}

bool parts_add_process(Elaborator *elaborator, const Phrase *name, uint32_t location_count)
{
    Network *network = elaborator->network;
    if (!fits(elaborator, network->process_count + 1, MAX_PROCESSES, "processes", name->position) ||
        !fits(elaborator, network->cell_count + 1, MAX_CELLS, "integers", name->position))
        return false;
    network_add_process(network, arena_strdup(network->pool->arena, name->text), location_count);
    return true;
}

bool parts_add_channel(Elaborator *elaborator, const Phrase *name)
{
    Network *network = elaborator->network;
    if (!fits(elaborator, network->channel_count + 1, MAX_CHANNELS, "channels or events",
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

bool parts_add_edge(Elaborator *elaborator, GHashTable *ordinals, Edge edge, const Expr *condition,
                    Position condition_position)
{
    Network *network = elaborator->network;
    GError **error = elaborator->error;
    if (!fits(elaborator, network->edge_count + 1, MAX_EDGES, "edges", edge.position) ||
        !guard_split(network->pool, condition, condition_position, &edge.guard, error) ||
        !expr_within_limits(edge.update, edge.position, error) ||
        (edge.prepare && !expr_within_limits(edge.prepare, edge.position, error)))
        return false;
    edge.ordinal = next_ordinal(ordinals, &edge);
    network_add_edge(network, edge);
    return true;
}
