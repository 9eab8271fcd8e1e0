#include "models/steps/rules.h"

static Routine add_routine(Rules *rules, const Expr *expr)
{
    return expr ? program_add(rules->program, expr) : NO_ROUTINE;
}

/* Takes the first item from `first` on out of the array, and spans the others. */
static Span split_first(GArray *items, uint32_t first, void *item)
{
    if (items->len > first) {
        size_t size = g_array_get_element_size(items);
        memcpy(item, items->data + first * size, size);
        g_array_remove_index(items, first);
    }
    return (Span){first, items->len - first};
}

static void *port_key(uint32_t process, uint32_t channel)
{
    return GSIZE_TO_POINTER((size_t)process * MAX_CHANNELS + channel);
}

/* Gives the ports of participants, by `port_key`. */
static GHashTable *number_ports(Rules *rules)
{
    const Network *network = rules->network;
    Arena *arena = rules->pool->arena;
    GHashTable *ports = g_hash_table_new(NULL, NULL);
    rules->port_count = network->channel_count;
    rules->vector_ports = ARENA_NEW(arena, uint32_t *, network->vector_count);
    for (uint32_t v = 0; v < network->vector_count; v++) {
        const SyncVector *vector = &network->vectors[v];
        rules->vector_ports[v] = ARENA_NEW(arena, uint32_t, vector->count);
        for (uint32_t i = 0; i < vector->count; i++) {
            void *key = port_key(vector->participants[i].process, vector->participants[i].channel);
            if (!g_hash_table_contains(ports, key))
                g_hash_table_insert(ports, key, GUINT_TO_POINTER(rules->port_count++));
            rules->vector_ports[v][i] = GPOINTER_TO_UINT(g_hash_table_lookup(ports, key));
        }
    }
    return ports;
}

static void chain_vectors(Rules *rules)
{
    const Network *network = rules->network;
    rules->first_vector = ARENA_NEW(rules->pool->arena, uint32_t, rules->port_count);
    rules->next_vector = ARENA_NEW(rules->pool->arena, uint32_t, network->vector_count);
    rules->first_weak_vector = NO_VECTOR;
    for (uint32_t port = 0; port < rules->port_count; port++)
        rules->first_vector[port] = NO_VECTOR;
    for (uint32_t v = network->vector_count; v-- > 0;) {
        uint32_t *chain = &rules->first_weak_vector;
        for (uint32_t i = network->vectors[v].count; i-- > 0;)
            if (!network->vectors[v].participants[i].is_weak)
                chain = &rules->first_vector[rules->vector_ports[v][i]];
        rules->next_vector[v] = *chain;
        *chain = v;
    }
}

static EdgeTest compile_test(Rules *rules, const Edge *edge, GHashTable *ports)
{
    EdgeTest test = {.channel = NO_ROUTINE,
                     .process = edge->process,
                     .port = NO_PORT,
                     .choice_count = edge_choice_count(edge),
                     .sync = edge->sync,
                     .has_selections = edge->selection_count > 0};
    uint32_t first = rules->filters->len;
    test.guard = add_routine(
        rules, filters_extract(rules->layout, rules->pool, edge->guard.data, rules->filters));
    test.more_filters = split_first(rules->filters, first, &test.filter);
    if (edge->sync == SYNC_NONE)
        return test;
    Interval channels = edge->channel->range;
    if (edge->sync == SYNC_EVENT) {
        void *port = g_hash_table_lookup(ports, port_key(edge->process, (uint32_t)channels.min));
        test.port = GPOINTER_TO_UINT(port);
        test.choice_count = port ? test.choice_count : 0;
        return test;
    }
    if (expr_is_constant(edge->channel))
        test.port = (uint32_t)channels.min;
    else
        test.channel = add_routine(rules, edge->channel);
    return test;
}

static EdgeEffect compile_effect(Rules *rules, const Edge *edge)
{
    EdgeEffect effect = {.prepare = add_routine(rules, edge->prepare),
                         .has_selections = edge->selection_count > 0};
    uint32_t first = rules->patches->len;
    effect.update = add_routine(
        rules, patches_extract(rules->network, rules->layout, rules->pool, edge, rules->patches));
    effect.more_patches = split_first(rules->patches, first, &effect.patch);
    return effect;
}

/* Processes come in rising order, so a repeat can only be the last. */
static void add_process_once(GArray *processes, uint32_t process)
{
    if (!processes->len || g_array_index(processes, uint32_t, processes->len - 1) != process)
        g_array_append_val(processes, process);
}

static void compile_edges(Rules *rules)
{
    const Network *network = rules->network;
    g_autoptr(GHashTable) ports = number_ports(rules);
    g_autofree bool *may_be_urgent = network_urgent_edges(network);
    rules->tests = ARENA_NEW(rules->pool->arena, EdgeTest, network->edge_count);
    rules->effects = ARENA_NEW(rules->pool->arena, EdgeEffect, network->edge_count);
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        rules->tests[e] = compile_test(rules, edge, ports);
        rules->tests[e].may_be_urgent = may_be_urgent[e];
        rules->effects[e] = compile_effect(rules, edge);
        if (may_be_urgent[e])
            add_process_once(rules->urging, edge->process);
    }
}

static LocationRule compile_location(Rules *rules, uint32_t process, const Location *location)
{
    LocationRule rule = {{location->first_edge, location->edge_count},
                         NO_ROUTINE,
                         location->is_committed,
                         location->is_committed || location->is_urgent};
    const Expr *invariant = location->invariant.data;
    if (!expr_is_constant(invariant) || invariant->range.min == 0) {
        rule.invariant = add_routine(rules, invariant);
        watches_add_field(&rules->watches,
                          rules->layout->fields[rules->network->processes[process].cell], process);
        watches_add_reads(&rules->watches, rules->layout, invariant, process);
    }
    if (rule.is_committed)
        add_process_once(rules->committing, process);
    if (rule.stops_time)
        add_process_once(rules->time_stopping, process);
    return rule;
}

static void compile_processes(Rules *rules)
{
    const Network *network = rules->network;
    rules->processes = ARENA_NEW(rules->pool->arena, ProcessRule, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        LocationRule *locations =
            ARENA_NEW(rules->pool->arena, LocationRule, process->location_count);
        for (uint32_t l = 0; l < process->location_count; l++)
            locations[l] = compile_location(rules, p, &process->locations[l]);
        rules->processes[p] = (ProcessRule){rules->layout->fields[process->cell], locations};
    }
    watches_index(&rules->watches);
}

static Rules *compile(const Network *network, const Layout *layout, bool needs_edges)
{
    Rules *rules = g_new(Rules, 1);
    *rules = (Rules){.network = network,
                     .layout = layout,
                     .pool = expr_pool_new(),
                     .program = program_new(network, layout),
                     .filters = g_array_new(FALSE, FALSE, sizeof(Filter)),
                     .patches = g_array_new(FALSE, FALSE, sizeof(Patch)),
                     .watches = watches_make(),
                     .committing = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .time_stopping = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .urging = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    if (network->net)
        rules->tokens = token_rules_new(network->net, layout);
    if (needs_edges)
        compile_edges(rules);
    chain_vectors(rules);
    compile_processes(rules);
    rules->native = native_new(rules);
    return rules;
}

Rules *rules_new(const Network *network, const Layout *layout)
{
    return compile(network, layout, !network->net);
}

Rules *rules_new_with_edges(const Network *network, const Layout *layout)
{
    return compile(network, layout, true);
}

void rules_free(Rules *rules)
{
    native_free(rules->native);
    g_clear_pointer(&rules->tokens, token_rules_free);
    GArray *arrays[] = {rules->filters, rules->patches, rules->committing, rules->time_stopping,
                        rules->urging};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    watches_clear(&rules->watches);
    program_free(rules->program);
    expr_pool_free(rules->pool);
    g_free(rules);
}

bool rules_may_block(const Rules *rules)
{
    return rules->watches.items->len > 0;
}

bool rules_await_compiler(const Rules *rules)
{
    return native_expansion_is_pending(rules->native);
}
