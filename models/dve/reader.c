/* Builds a network from a DVE system. All declarations come before any transition, since a guard
 * may name a later process. */
#include "models/dve/channel.h"
#include "models/dve/parse.h"
#include "models/dve/variables.h"
#include "models/syntax/names.h"
#include "models/syntax/parts.h"

typedef struct {
    Elaborator elaborator;
    Model *model;
    DveScope *scope;
    const Phrase *property; /* the name of the property process, or NULL */
    GHashTable *channels;
    GHashTable *ordinals;
    GError **error;
} Builder;

static bool find_state(Builder *builder, const Phrase *name, uint32_t *state)
{
    return names_find_number(builder->scope->current->states, name, "state", state, builder->error);
}

/* `locations` is NULL for the property process, whose states are only checked. */
static void declare_states(Builder *builder, const Phrase *process, Location *locations)
{
    Arena *arena = builder->model->network->pool->arena;
    uint32_t state = 0;
    for (const Phrase *name = phrases_first(process->parts[PROCESS_STATES]); name;
         name = name->next) {
        if (locations)
            locations[state].name = arena_strdup(arena, name->text);
        names_declare_number(builder->scope->current->states, name, state++, "state",
                             builder->error);
    }
    if (find_state(builder, process->parts[PROCESS_INITIAL], &state) && locations)
        locations[state].is_initial = true;
    for (const Phrase *mark = phrases_first(process->parts[PROCESS_MARKS]); mark; mark = mark->next)
        for (const Phrase *name = phrases_first(mark->parts[0]);
             name && elaborator_ok(&builder->elaborator); name = name->next)
            if (find_state(builder, name, &state) && locations && mark->kind == DVE_COMMIT)
                locations[state].is_committed = true;
}

static void refuse_in_property(Builder *builder, const Phrase *phrase, const char *feature)
{
    if (phrase && builder->scope->current->number == NO_PROCESS)
        position_fail(phrase->position, builder->error, DOWSER_ERROR_UNSUPPORTED,
                      "%s in a property process is not supported", feature);
}

static void declare_process(Builder *builder, const Phrase *process)
{
    Network *network = builder->model->network;
    const Phrase *name = process->parts[PROCESS_NAME];
    bool is_property = builder->property && g_str_equal(builder->property->text, name->text);
    int32_t number = is_property ? NO_PROCESS : (int32_t)network->process_count;
    builder->scope->current = dve_scope_add_process(builder->scope, name, number, builder->error);
    if (!builder->scope->current ||
        (!is_property && !parts_add_process(&builder->elaborator, name,
                                            phrases_length(process->parts[PROCESS_STATES]))))
        return;
    declare_states(builder, process, is_property ? NULL : network->processes[number].locations);
    for (const Phrase *phrase = phrases_first(process->parts[PROCESS_DECLARATIONS]); phrase;
         phrase = phrase->next) {
        if (phrase->kind == DVE_VARIABLES)
            refuse_in_property(builder, phrase, "a variable");
        dve_declare_variables(&builder->elaborator, builder->model, name->text, phrase);
    }
}

static void declare_all(Builder *builder, const Phrase *globals)
{
    for (const Phrase *phrase = phrases_first(globals);
         phrase && elaborator_ok(&builder->elaborator); phrase = phrase->next) {
        if (phrase->kind == DVE_PROCESS)
            declare_process(builder, phrase);
        else if (phrase->kind == DVE_CHANNELS)
            dve_declare_channels(&builder->elaborator, builder->channels, phrase);
        else
            dve_declare_variables(&builder->elaborator, builder->model, NULL, phrase);
        builder->scope->current = NULL;
    }
}

static DveChannel *find_channel(Builder *builder, const Phrase *transition)
{
    const Phrase *sync = transition->parts[TRANSITION_SYNC];
    return sync ? names_find(builder->channels, sync->parts[0], "channel", builder->error) : NULL;
}

static void survey_transition(Builder *builder, const Phrase *transition)
{
    refuse_in_property(builder, transition->parts[TRANSITION_SYNC], "'sync'");
    refuse_in_property(builder, transition->parts[TRANSITION_EFFECT], "'effect'");
    DveChannel *channel = find_channel(builder, transition);
    if (channel)
        dve_channel_survey(&builder->elaborator, channel, transition);
}

static const Expr *elaborate_effect(Elaborator *elaborator, const Phrase *effect)
{
    g_autoptr(GPtrArray) assignments = g_ptr_array_new();
    for (const Phrase *phrase = phrases_first(effect); phrase; phrase = phrase->next)
        g_ptr_array_add(assignments, (void *)elaborate_assignment(elaborator, phrase));
    return elaborate_join(elaborator->network->pool, expr_sequence, assignments, 0);
}

static const EdgeDrawing *draw_transition(Arena *arena, Phrase *const *parts)
{
    EdgeDrawing *drawing = ARENA_NEW(arena, EdgeDrawing, 1);
    const Phrase *sync = parts[TRANSITION_SYNC];
    if (parts[TRANSITION_GUARD])
        drawing->captions[CAPTION_GUARD].text = parts[TRANSITION_GUARD]->position;
    if (sync) /* without the keyword and the semicolon */
        drawing->captions[CAPTION_SYNC].text = (Position){
            sync->position.source, sync->parts[0]->position.start, sync->position.end - 1};
    if (parts[TRANSITION_EFFECT])
        drawing->captions[CAPTION_UPDATE].text = parts[TRANSITION_EFFECT]->position;
    return drawing;
}

static void add_transition(Builder *builder, const Phrase *transition)
{
    Elaborator *elaborator = &builder->elaborator;
    ExprPool *pool = elaborator->network->pool;
    Phrase *const *parts = transition->parts;
    int32_t process = builder->scope->current->number;
    Edge edge = {.process = (uint32_t)process, .position = transition->position};
    if (!find_state(builder, parts[TRANSITION_SOURCE], &edge.source) ||
        !find_state(builder, parts[TRANSITION_TARGET], &edge.target))
        return;
    const Expr *guard = parts[TRANSITION_GUARD]
                            ? elaborate_condition(elaborator, parts[TRANSITION_GUARD])
                            : expr_constant(pool, 1);
    edge.drawing = draw_transition(pool->arena, parts);
    edge.update = elaborate_effect(elaborator, parts[TRANSITION_EFFECT]);
    DveChannel *channel = find_channel(builder, transition);
    if (channel)
        guard = expr_and(pool, dve_channel_lower(elaborator, channel, transition, &edge), guard);
    if (process != NO_PROCESS)
        parts_add_edge(elaborator, builder->ordinals, edge, guard, edge.position);
}

static void for_each_transition(Builder *builder, const Phrase *globals,
                                void (*visit)(Builder *, const Phrase *))
{
    for (const Phrase *process = phrases_first(globals); process; process = process->next) {
        if (process->kind != DVE_PROCESS)
            continue;
        builder->scope->current =
            g_hash_table_lookup(builder->scope->processes, process->parts[PROCESS_NAME]->text);
        for (const Phrase *phrase = phrases_first(process->parts[PROCESS_TRANSITIONS]);
             phrase && elaborator_ok(&builder->elaborator); phrase = phrase->next)
            visit(builder, phrase);
    }
    builder->scope->current = NULL;
}

static bool build(Builder *builder, const Phrase *system)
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
    return elaborator_ok(&builder->elaborator);
}

static bool read_model(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Source *source = source_decode(model->network->pool->arena, name, bytes, error);
    g_autoptr(Arena) trees = arena_new();
    const Phrase *system = source ? dve_parse(trees, DVE_FILE, source, error) : NULL;
    if (!system)
        return false;
    model->scope = dve_scope_new();
    g_autoptr(GHashTable) channels = dve_channels_new();
    g_autoptr(GHashTable) ordinals = names_new(NULL);
    Builder builder = {dve_elaborator(model, error),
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
    const Phrase *tree = dve_parse(trees, DVE_EXPRESSION, text, error);
    Elaborator elaborator = dve_elaborator(model, error);
    return tree && elaborate_term(&elaborator, tree, term);
}

const Reader dve_reader = {"dve", read_model, read_term, .free_scope = dve_scope_free};
