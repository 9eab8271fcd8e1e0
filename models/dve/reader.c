/* Builds a network from a DVE system. All declarations come before any transition, since a guard
 * may name a later process. */
#include "models/dve/channel.h"
#include "models/dve/parse.h"
#include "models/dve/variables.h"
#include "models/syntax/names.h"
#include "models/syntax/parts.h"

typedef struct {
    Lowering lowering;
    Model *model;
    DveScope *scope;
    const Node *property; /* the name of the property process, or NULL */
    GHashTable *channels;
    GHashTable *ordinals;
    GError **error;
} Builder;

static bool find_state(Builder *builder, const Node *name, uint32_t *state)
{
    return names_find_number(builder->scope->current->states, name, "state", state, builder->error);
}

/* `locations` is NULL for the property process, whose states are only checked. */
static void declare_states(Builder *builder, const Node *process, Location *locations)
{
    Arena *arena = builder->model->network->pool->arena;
    uint32_t state = 0;
    for (const Node *name = list_first(process->parts[PROCESS_STATES]); name; name = name->next) {
        if (locations)
            locations[state].name = arena_strdup(arena, name->text);
        names_declare_number(builder->scope->current->states, name, state++, "state",
                             builder->error);
    }
    if (find_state(builder, process->parts[PROCESS_INITIAL], &state) && locations)
        locations[state].is_initial = true;
    for (const Node *mark = list_first(process->parts[PROCESS_MARKS]); mark; mark = mark->next)
        for (const Node *name = list_first(mark->parts[0]); name && lowering_ok(&builder->lowering);
             name = name->next)
            if (find_state(builder, name, &state) && locations && mark->kind == DVE_COMMIT)
                locations[state].is_committed = true;
}

static void refuse_in_property(Builder *builder, const Node *node, const char *feature)
{
    if (node && builder->scope->current->number == NO_PROCESS)
        position_fail(node->position, builder->error, DOWSER_ERROR_UNSUPPORTED,
                      "%s in a property process is not supported", feature);
}

static void declare_process(Builder *builder, const Node *process)
{
    Network *network = builder->model->network;
    const Node *name = process->parts[PROCESS_NAME];
    bool is_property = builder->property && g_str_equal(builder->property->text, name->text);
    int32_t number = is_property ? NO_PROCESS : (int32_t)network->process_count;
    builder->scope->current = dve_scope_add_process(builder->scope, name, number, builder->error);
    if (!builder->scope->current ||
        (!is_property &&
         !parts_add_process(&builder->lowering, name, list_length(process->parts[PROCESS_STATES]))))
        return;
    declare_states(builder, process, is_property ? NULL : network->processes[number].locations);
    for (const Node *node = list_first(process->parts[PROCESS_DECLARATIONS]); node;
         node = node->next) {
        if (node->kind == DVE_VARIABLES)
            refuse_in_property(builder, node, "a variable");
        dve_declare_variables(&builder->lowering, builder->model, name->text, node);
    }
}

static void declare_all(Builder *builder, const Node *globals)
{
    for (const Node *node = list_first(globals); node && lowering_ok(&builder->lowering);
         node = node->next) {
        if (node->kind == DVE_PROCESS)
            declare_process(builder, node);
        else if (node->kind == DVE_CHANNELS)
            dve_declare_channels(&builder->lowering, builder->channels, node);
        else
            dve_declare_variables(&builder->lowering, builder->model, NULL, node);
        builder->scope->current = NULL;
    }
}

static DveChannel *find_channel(Builder *builder, const Node *transition)
{
    const Node *sync = transition->parts[TRANSITION_SYNC];
    return sync ? names_find(builder->channels, sync->parts[0], "channel", builder->error) : NULL;
}

static void survey_transition(Builder *builder, const Node *transition)
{
    refuse_in_property(builder, transition->parts[TRANSITION_SYNC], "'sync'");
    refuse_in_property(builder, transition->parts[TRANSITION_EFFECT], "'effect'");
    DveChannel *channel = find_channel(builder, transition);
    if (channel)
        dve_channel_survey(&builder->lowering, channel, transition);
}

static const Expr *lower_effect(Lowering *lowering, const Node *effect)
{
    g_autoptr(GPtrArray) assignments = g_ptr_array_new();
    for (const Node *node = list_first(effect); node; node = node->next)
        g_ptr_array_add(assignments, (void *)lower_assignment(lowering, node));
    return join_all(lowering->network->pool, expr_sequence, assignments, 0);
}

static void add_transition(Builder *builder, const Node *transition)
{
    Lowering *lowering = &builder->lowering;
    ExprPool *pool = lowering->network->pool;
    Node *const *parts = transition->parts;
    int32_t process = builder->scope->current->number;
    Edge edge = {.process = (uint32_t)process, .position = transition->position};
    if (!find_state(builder, parts[TRANSITION_SOURCE], &edge.source) ||
        !find_state(builder, parts[TRANSITION_TARGET], &edge.target))
        return;
    const Expr *guard = parts[TRANSITION_GUARD] ? lower_condition(lowering, parts[TRANSITION_GUARD])
                                                : expr_constant(pool, 1);
    edge.update = lower_effect(lowering, parts[TRANSITION_EFFECT]);
    DveChannel *channel = find_channel(builder, transition);
    if (channel)
        guard = expr_and(pool, dve_channel_lower(lowering, channel, transition, &edge), guard);
    if (process != NO_PROCESS)
        parts_add_edge(lowering, builder->ordinals, edge, guard, edge.position);
}

static void for_each_transition(Builder *builder, const Node *globals,
                                void (*visit)(Builder *, const Node *))
{
    for (const Node *process = list_first(globals); process; process = process->next) {
        if (process->kind != DVE_PROCESS)
            continue;
        builder->scope->current =
            g_hash_table_lookup(builder->scope->processes, process->parts[PROCESS_NAME]->text);
        for (const Node *node = list_first(process->parts[PROCESS_TRANSITIONS]);
             node && lowering_ok(&builder->lowering); node = node->next)
            visit(builder, node);
    }
    builder->scope->current = NULL;
}

static bool build(Builder *builder, const Node *system)
{
    Network *network = builder->model->network;
    network->receiver_first = true;
    network->commits_all_moves = true;
    declare_all(builder, system->parts[0]);
    /* The words "property P" stand for the model's query. */
    if (builder->property &&
        names_find(builder->scope->processes, builder->property, "process", builder->error))
        g_ptr_array_add(
            builder->model->formulas,
            (void *)position_extract(network->pool->arena, builder->property->position));
    if (network->process_count == 0)
        position_fail(system->position, builder->error, DOWSER_ERROR_INPUT,
                      "the system has no process");
    for_each_transition(builder, system->parts[0], survey_transition);
    for_each_transition(builder, system->parts[0], add_transition);
    return lowering_ok(&builder->lowering);
}

static bool read_model(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Source *source = source_decode(model->network->pool->arena, name, bytes, error);
    g_autoptr(Arena) trees = arena_new();
    const Node *system = source ? dve_parse(trees, DVE_FILE, source, error) : NULL;
    if (!system)
        return false;
    model->scope = dve_scope_new();
    g_autoptr(GHashTable) channels = dve_channels_new();
    g_autoptr(GHashTable) ordinals = names_new(NULL);
    Builder builder = {dve_lowering(model, error),
                       model,
                       model->scope,
                       system->parts[1],
                       channels,
                       ordinals,
                       error};
    return build(&builder, system);
}

static bool read_term(Model *model, const Source *text, Term *term, GError **error)
{
    g_autoptr(Arena) trees = arena_new();
    const Node *tree = dve_parse(trees, DVE_EXPRESSION, text, error);
    Lowering lowering = dve_lowering(model, error);
    return tree && lower_term(&lowering, tree, term);
}

const Reader dve_reader = {"dve", read_model, read_term, dve_scope_free};
