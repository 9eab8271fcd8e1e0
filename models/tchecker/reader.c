/* Builds a network from TChecker's declarations. It takes them in passes, since a process needs
 * the number of its locations, and an edge needs to know whether a later `sync` names its event. */
#include "models/syntax/names.h"
#include "models/syntax/parts.h"
#include "models/tchecker/parse.h"
#include "models/tchecker/statements.h"

#include <string.h>

/* How the vectors use one event of one process. */
typedef enum {
    USED_STRONGLY = 1 << 0,
    USED_WEAKLY = 1 << 1,
    USED_AFTER_OTHERS = 1 << 2,
} EventUse;

typedef struct {
    Elaborator elaborator;
    Model *model;
    Network *network;
    TcheckerScope *scope;
    Arena *trees;
    GHashTable *location_counts; /* by the name of the process */
    GHashTable *event_uses;      /* of EventUse, by "process@event" */
    GHashTable *unknown_keys;    /* those that have had their warning */
    GHashTable *ordinals;
    GError **error;
    Cases cases; /* of the edge at hand */
    bool has_warned_of_cases;
} Builder;

static bool has_key(const Phrase *attribute, const char *key)
{
    return g_str_equal(attribute->parts[0]->text, key);
}

static void warn_of_unknown_keys(Builder *builder, const Phrase *declaration)
{
    static const char *const location_keys[] = {"initial",   "committed", "urgent",
                                                "invariant", "labels",    NULL};
    static const char *const edge_keys[] = {"provided", "do", NULL};
    static const char *const no_keys[] = {NULL};
    const char *const *keys = declaration->kind == TCHECKER_LOCATION ? location_keys
                              : declaration->kind == TCHECKER_EDGE   ? edge_keys
                                                                     : no_keys;
    for (const Phrase *attribute = phrases_first(declaration->parts[0]); attribute;
         attribute = attribute->next) {
        const Phrase *key = attribute->parts[0];
        if (g_strv_contains(keys, key->text) || builder->model->warnings->len >= MAX_WARNINGS ||
            !g_hash_table_add(builder->unknown_keys, g_strdup(key->text)))
            continue;
        Suggestion suggestion = {.typed = key->text};
        for (const char *const *known = keys; *known; known++)
            suggestion_consider(&suggestion, *known);
        g_autofree char *advice = suggestion_text(&suggestion);
        g_autofree char *message = g_strdup_printf(
            "attribute '%s' has no meaning here and is ignored%s", key->text, advice);
        g_ptr_array_add(builder->model->warnings,
                        position_describe(key->position, "warning", message));
    }
}

/* The attributes with this key, joined: conditions by `expr_and`, statements by `expr_sequence`.
 * Sets `position` to the last of them, if there is one. */
static const Expr *elaborate_attributes(Builder *builder, const Phrase *declaration,
                                        const char *key, TcheckerText kind, Position *position)
{
    Elaborator *elaborator = &builder->elaborator;
    bool is_condition = kind == TCHECKER_EXPRESSION;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (const Phrase *attribute = phrases_first(declaration->parts[0]); attribute;
         attribute = attribute->next) {
        if (!has_key(attribute, key) || !elaborator_ok(elaborator))
            continue;
        const Phrase *tree =
            tchecker_parse(builder->trees, kind, attribute->parts[1]->position, builder->error);
        if (!tree)
            break;
        *position = tree->position;
        const Expr *part = is_condition ? elaborate_condition(elaborator, tree)
                                        : tchecker_elaborate_statements(elaborator, builder->scope,
                                                                        &builder->cases, tree);
        g_ptr_array_add(parts, (void *)part);
    }
    return elaborate_join(builder->network->pool, is_condition ? expr_and : expr_sequence, parts,
                          is_condition);
}

/* The text from the first attribute with this key to the last. */
static Caption caption_of(const Phrase *declaration, const char *key)
{
    Caption caption = {0};
    for (const Phrase *attribute = phrases_first(declaration->parts[0]); attribute;
         attribute = attribute->next) {
        if (!has_key(attribute, key))
            continue;
        if (!caption.text.source)
            caption.text = attribute->parts[1]->position;
        caption.text.end = attribute->parts[1]->position.end;
    }
    return caption;
}

static void survey(Builder *builder, const Phrase *declaration)
{
    warn_of_unknown_keys(builder, declaration);
    if (declaration->kind != TCHECKER_LOCATION)
        return;
    const char *process = declaration->parts[1]->text;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(builder->location_counts, process));
    g_hash_table_insert(builder->location_counts, g_strdup(process), GUINT_TO_POINTER(count + 1));
}

static void add_process(Builder *builder, const Phrase *name)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(builder->location_counts, name->text));
    if (tchecker_scope_add_process(builder->scope, name, builder->network->process_count,
                                   builder->error))
        parts_add_process(&builder->elaborator, name, count);
}

static void add_event(Builder *builder, const Phrase *name)
{
    if (names_declare_number(builder->scope->events, name, builder->network->channel_count, "event",
                             builder->error))
        parts_add_channel(&builder->elaborator, name);
}

static void add_variable(Builder *builder, const Phrase *declaration)
{
    Elaborator *elaborator = &builder->elaborator;
    Phrase *const *parts = declaration->parts;
    Binding model = {.kind = BINDING_CLOCK, .name = parts[1]->text};
    model.length = elaborate_constant(elaborator, parts[2], (Interval){1, INT32_MAX}, "the size");
    model.is_array = model.length > 1;
    int32_t initial = 0;
    if (declaration->kind == TCHECKER_INT) {
        model.kind = BINDING_VARIABLE;
        model.range.min = parts[3]->value;
        model.range.max = elaborate_constant(elaborator, parts[4],
                                             (Interval){model.range.min, INT32_MAX}, "the maximum");
        initial = elaborate_constant(elaborator, parts[5], model.range, "the initial value");
    }
    Binding *binding = parts_add_binding(elaborator, model, NO_PROCESS, declaration->position);
    if (!binding)
        return;
    binding->is_array = true; /* a single one is shown as `x`, but may be written `x[0]` */
    for (uint32_t i = 0; binding->kind == BINDING_VARIABLE && i < binding->length; i++)
        builder->network->cells[binding->first + i].initial = initial;
    names_declare(builder->scope->variables, parts[1], binding, "variable", builder->error);
}

static void add_globals(Builder *builder, const Phrase *declaration)
{
    if (declaration->kind == TCHECKER_PROCESS)
        add_process(builder, declaration->parts[1]);
    else if (declaration->kind == TCHECKER_EVENT)
        add_event(builder, declaration->parts[1]);
    else if (declaration->kind == TCHECKER_CLOCK || declaration->kind == TCHECKER_INT)
        add_variable(builder, declaration);
}

static const TcheckerProcess *find_process(Builder *builder, const Phrase *name)
{
    return names_find(builder->scope->processes, name, "process", builder->error);
}

static void add_labels(Builder *builder, Position list, const Expr *at_location)
{
    g_autofree char *text = g_strndup(list.source->text + list.start, list.end - list.start);
    g_auto(GStrv) labels = g_strsplit(text, ",", -1);
    for (char **label = labels; *label; label++)
        if (*g_strstrip(*label))
            tchecker_scope_add_label(builder->scope, *label, at_location);
}

static void add_location(Builder *builder, const Phrase *declaration)
{
    Network *network = builder->network;
    const Phrase *name = declaration->parts[2];
    const TcheckerProcess *process = find_process(builder, declaration->parts[1]);
    if (!process)
        return;
    uint32_t number = g_hash_table_size(process->locations);
    if (!names_declare_number(process->locations, name, number, "location", builder->error))
        return;
    Location *location = &network->processes[process->number].locations[number];
    location->name = arena_strdup(network->pool->arena, name->text);
    for (const Phrase *attribute = phrases_first(declaration->parts[0]); attribute;
         attribute = attribute->next) {
        location->is_initial |= has_key(attribute, "initial");
        location->is_committed |= has_key(attribute, "committed");
        location->is_urgent |= has_key(attribute, "urgent");
        if (has_key(attribute, "labels"))
            add_labels(builder, attribute->parts[1]->position,
                       network_at_location(network, process->number, number));
    }
    Position position = declaration->position;
    const Expr *invariant =
        elaborate_attributes(builder, declaration, "invariant", TCHECKER_EXPRESSION, &position);
    guard_split(network->pool, invariant, position, &location->invariant, builder->error);
    LocationDrawing drawing = {.invariant = caption_of(declaration, "invariant")};
    location->drawing = arena_copy(network->pool->arena, &drawing, sizeof drawing);
}

/* Adds `use` to those of the event in the process, and gives them all. */
static EventUse use_event(Builder *builder, const Phrase *process, const Phrase *event,
                          EventUse use)
{
    char *key = g_strconcat(process->text, "@", event->text, NULL);
    use |= GPOINTER_TO_UINT(g_hash_table_lookup(builder->event_uses, key));
    g_hash_table_insert(builder->event_uses, key, GUINT_TO_POINTER(use));
    return use;
}

/* TChecker runs the statements of a vector in the order in which `sync` lists its processes. */
static void add_vector(Builder *builder, const Phrase *list)
{
    Participant *participants =
        ARENA_NEW(builder->network->pool->arena, Participant, phrases_length(list));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Participant *participant = participants;
    for (const Phrase *phrase = phrases_first(list); phrase; phrase = phrase->next) {
        const TcheckerProcess *process = find_process(builder, phrase->parts[0]);
        if (!process || !names_find_number(builder->scope->events, phrase->parts[1], "event",
                                           &participant->channel, builder->error))
            return;
        if (!g_hash_table_add(seen, (void *)process))
            position_fail(phrase->position, builder->error, DOWSER_ERROR_INPUT,
                          "process '%s' takes part twice in this sync", phrase->parts[0]->text);
        participant->process = process->number;
        participant->is_weak = phrase->kind == TCHECKER_WEAK;
        use_event(builder, phrase->parts[0], phrase->parts[1],
                  (participant->is_weak ? USED_WEAKLY : USED_STRONGLY) |
                      (participant > participants ? USED_AFTER_OTHERS : 0));
        participant++;
    }
    network_add_vector(builder->network, (SyncVector){participants, phrases_length(list)});
}

static void add_locations_and_vectors(Builder *builder, const Phrase *declaration)
{
    if (declaration->kind == TCHECKER_LOCATION)
        add_location(builder, declaration);
    else if (declaration->kind == TCHECKER_SYNC)
        add_vector(builder, declaration->parts[1]);
}

static void warn_of_cases(Builder *builder, Position position)
{
    if (!builder->has_warned_of_cases)
        g_ptr_array_add(builder->model->warnings,
                        position_describe(position, "warning",
                                          "tck-reach takes a clock comparison in 'if' as always "
                                          "true, so its verdict may differ"));
    builder->has_warned_of_cases = true;
}

static void add_cases(Builder *builder, const Phrase *declaration, Edge edge, const Expr *guard,
                      Position guard_position, EventUse use)
{
    ExprPool *pool = builder->network->pool;
    Cases *cases = &builder->cases;
    Position position = declaration->position;
    uint32_t outcomes = 0;
    do {
        *cases = cases_start(pool, outcomes, use & (USED_WEAKLY | USED_AFTER_OTHERS));
        edge.update =
            elaborate_attributes(builder, declaration, "do", TCHECKER_STATEMENTS, &position);
        parts_add_edge(&builder->elaborator, builder->ordinals, edge,
                       expr_and(pool, guard, cases->assumed), guard_position);
    } while (++outcomes < 1U << cases->count);
    if (cases->count > 0)
        warn_of_cases(builder, position);
}

static void add_edge(Builder *builder, const Phrase *declaration)
{
    Phrase *const *parts = declaration->parts;
    GError **error = builder->error;
    Edge edge = {.position = declaration->position};
    uint32_t event = 0;
    const TcheckerProcess *process = find_process(builder, parts[1]);
    if (!process ||
        !names_find_number(process->locations, parts[2], "location", &edge.source, error) ||
        !names_find_number(process->locations, parts[3], "location", &edge.target, error) ||
        !names_find_number(builder->scope->events, parts[4], "event", &event, error))
        return;
    edge.process = process->number;
    EdgeDrawing drawing = {.captions = {[CAPTION_GUARD] = caption_of(declaration, "provided"),
                                        [CAPTION_SYNC] = {.text = parts[4]->position},
                                        [CAPTION_UPDATE] = caption_of(declaration, "do")}};
    edge.drawing = arena_copy(builder->network->pool->arena, &drawing, sizeof drawing);
    EventUse use = use_event(builder, parts[1], parts[4], 0);
    if (use) {
        edge.sync = SYNC_EVENT;
        edge.channel = expr_constant(builder->network->pool, (int32_t)event);
    }
    Position position = declaration->position;
    const Expr *guard =
        elaborate_attributes(builder, declaration, "provided", TCHECKER_EXPRESSION, &position);
    if (use & USED_WEAKLY && guard->flags & EXPR_TESTS_CLOCK)
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock guard on a weakly synchronised event ('%s@%s?') is not supported",
                      parts[1]->text, parts[4]->text);
    add_cases(builder, declaration, edge, guard, position, use);
}

static void require_initial_location(Builder *builder, const Phrase *name)
{
    const Process *process = &builder->network->processes[find_process(builder, name)->number];
    for (uint32_t l = 0; l < process->location_count; l++)
        if (process->locations[l].is_initial)
            return;
    position_fail(name->position, builder->error, DOWSER_ERROR_INPUT,
                  "process '%s' has no initial location; give one the attribute {initial:}",
                  name->text);
}

static void complete_processes(Builder *builder, const Phrase *declaration)
{
    if (declaration->kind == TCHECKER_EDGE)
        add_edge(builder, declaration);
    else if (declaration->kind == TCHECKER_PROCESS)
        require_initial_location(builder, declaration->parts[1]);
    else if (declaration->kind == TCHECKER_SYSTEM && builder->network->process_count == 0)
        position_fail(declaration->position, builder->error, DOWSER_ERROR_INPUT,
                      "the system has no process");
}

static bool build(Builder *builder, const Phrase *declarations)
{
    static void (*const passes[])(Builder *, const Phrase *) = {
        survey, add_globals, add_locations_and_vectors, complete_processes};
    for (size_t pass = 0; pass < G_N_ELEMENTS(passes); pass++)
        for (const Phrase *declaration = phrases_first(declarations); declaration;
             declaration = declaration->next) {
            passes[pass](builder, declaration);
            if (!elaborator_ok(&builder->elaborator))
                return false;
        }
    return true;
}

static bool read_model(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Source *source = source_decode(model->network->pool->arena, name, bytes, error);
    g_autoptr(Arena) trees = arena_new();
    const Phrase *declarations =
        source ? tchecker_parse(trees, TCHECKER_FILE, source_whole(source), error) : NULL;
    if (!declarations)
        return false;
    model->scope = tchecker_scope_new();
    g_autoptr(GHashTable) location_counts = names_new(NULL);
    g_autoptr(GHashTable) event_uses = names_new(NULL);
    g_autoptr(GHashTable) unknown_keys = names_new(NULL);
    g_autoptr(GHashTable) ordinals = names_new(NULL);
    Elaborator elaborator = {model->network, tchecker_resolve_in_model, model->scope,
                             .error = error};
    Builder builder = {elaborator,      model,      model->network, model->scope, trees,
                       location_counts, event_uses, unknown_keys,   ordinals,     .error = error};
    return build(&builder, declarations);
}

static bool read_term(Model *model, const Source *text, Term *term, GError **error)
{
    g_autoptr(Arena) trees = arena_new();
    const Phrase *tree = tchecker_parse(trees, TCHECKER_QUERY, source_whole(text), error);
    Elaborator elaborator = {model->network, tchecker_resolve_in_query, model->scope,
                             .error = error};
    return tree && elaborate_term(&elaborator, tree, term);
}

const Reader tchecker_reader = {"tchecker", read_model, read_term,
                                .free_scope = tchecker_scope_free};
