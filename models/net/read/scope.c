#include "models/net/read/scope.h"

#include "models/net/drawing.h"
#include "models/net/lowering.h"
#include "models/net/read/count.h"
#include "models/net/read/parse.h"
#include "models/syntax/elaborate.h"
#include "models/syntax/names.h"
#include "models/wrapping.h"

#include <string.h>

enum {
    AMBIGUOUS = G_MAXINT32, /* stands for the number of a node */
};

/* Each table is made when it is first needed: few queries name both kinds of node. */
typedef struct {
    const Net *net;
    int32_t *initial; /* the marking */
    GHashTable *ids[NODE_TRANSITION + 1], *labels[NODE_TRANSITION + 1];
} Scope;

static const char *const kind_names[] = {[NODE_PLACE] = "place", [NODE_TRANSITION] = "transition"};

void net_scope_free(void *scope)
{
    Scope *tables = scope;
    for (int kind = NODE_PLACE; kind <= NODE_TRANSITION; kind++) {
        g_clear_pointer(&tables->ids[kind], g_hash_table_unref);
        g_clear_pointer(&tables->labels[kind], g_hash_table_unref);
    }
    g_free(tables->initial);
    g_free(tables);
}

static const char *node_id(const Net *net, NodeKind kind, uint32_t node)
{
    return kind == NODE_PLACE ? net->places[node].name : net->transitions[node].name;
}

static const char *node_label(const Net *net, NodeKind kind, uint32_t node)
{
    if (!net->drawing)
        return NULL;
    return (kind == NODE_PLACE ? net->drawing->places : net->drawing->transitions)[node].label;
}

typedef const char *Naming(const Net *net, NodeKind kind, uint32_t node);

static GHashTable *index_nodes(GHashTable **table, const Net *net, NodeKind kind, Naming *naming)
{
    if (*table)
        return *table;
    *table = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t count = kind == NODE_PLACE ? net->place_count : net->transition_count;
    for (uint32_t node = 0; node < count; node++) {
        void *name = (void *)naming(net, kind, node);
        if (name && !g_hash_table_insert(*table, name, GUINT_TO_POINTER(node + 1)))
            g_hash_table_insert(*table, name, GUINT_TO_POINTER(AMBIGUOUS + 1U));
    }
    return *table;
}

static bool lookup(Scope *scope, NodeKind kind, const char *name, uint32_t *node)
{
    const Net *net = scope->net;
    return names_lookup_number(index_nodes(&scope->ids[kind], net, kind, node_id), name, node) ||
           names_lookup_number(index_nodes(&scope->labels[kind], net, kind, node_label), name,
                               node);
}

static bool fail_ambiguous(const Net *net, NodeKind kind, const Phrase *name, GError **error)
{
    const char *ids[2] = {0};
    for (uint32_t node = 0; !ids[1]; node++)
        if (g_strcmp0(node_label(net, kind, node), name->text) == 0)
            ids[ids[0] != NULL] = node_id(net, kind, node);
    return position_fail(name->position, error, DOWSER_ERROR_INPUT,
                         "several %ss are named '%s'; use an id, such as '%s' or '%s'",
                         kind_names[kind], name->text, ids[0], ids[1]);
}

/* `a-b` is read as a difference, so a name that goes on past the one read may be what was meant. */
static const char *longer_name(GHashTable *names, Position position)
{
    const char *start = position.source->text + position.start;
    g_autofree char *word = g_strndup(start, strcspn(start, " \t\n<>=!(),"));
    void *name = NULL;
    return g_hash_table_lookup_extended(names, word, &name, NULL) ? name : NULL;
}

bool net_find_node(Model *model, NodeKind kind, const Phrase *name, uint32_t *node, GError **error)
{
    Scope *scope = model->scope;
    if (lookup(scope, kind, name->text, node))
        return *node != AMBIGUOUS || fail_ambiguous(scope->net, kind, name, error);
    if (lookup(scope, !kind, name->text, node))
        return position_fail(name->position, error, DOWSER_ERROR_INPUT, "'%s' is a %s, not a %s%s",
                             name->text, kind_names[!kind], kind_names[kind],
                             kind == NODE_PLACE ? "; 'fireable(...)' asks if it is enabled" : "");
    const char *longer = longer_name(scope->ids[kind], name->position);
    longer = longer ? longer : longer_name(scope->labels[kind], name->position);
    if (longer)
        return position_fail(name->position, error, DOWSER_ERROR_INPUT,
                             "unknown %s '%s'; did you mean \"%s\", in double quotes?",
                             kind_names[kind], name->text, longer);
    Suggestion suggestion = {.typed = name->text};
    names_suggest(scope->ids[kind], &suggestion);
    names_suggest(scope->labels[kind], &suggestion);
    return names_fail(name, kind_names[kind], &suggestion, error);
}

/* A setting gives the initial tokens of a place, whose name may be quoted as in a query. */
static bool apply_settings(Model *model, Net *net, GError **error)
{
    Arena *arena = model->network->pool->arena;
    for (uint32_t i = 0; i < model->setting_count; i++) {
        Setting *setting = &model->settings[i];
        Phrase name = {.position = source_whole(source_new(arena, "--set", setting->name)),
                       .text = setting->name};
        const Phrase *quoted =
            *name.text == '"' ? net_parse_term(arena, name.position.source, NULL) : NULL;
        name.text = quoted && quoted->kind == PHRASE_NAME ? quoted->text : name.text;
        uint32_t place = 0;
        setting->is_used = true;
        if (!net_find_node(model, NODE_PLACE, &name, &place, error) ||
            !net_read_count(setting->value, "the marking",
                            source_whole(source_new(arena, "--set", setting->value)),
                            &net->places[place].initial, error))
            return false;
    }
    return true;
}

static bool finish(Net *net, const char *file, GError **error)
{
    bool has_room = net->place_count < MAX_CELLS && net->transition_count < MAX_EDGES;
    if (has_room && net_finish(net))
        return true;
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT, "%s: error: %s the limit of %d", file,
                has_room ? "the arcs between two nodes together weigh more than"
                         : "the net has more places or transitions than",
                has_room ? MAX_TOKENS : MAX_CELLS - 1);
    return false;
}

bool net_install(Model *model, Net *net, const char *file, GError **error)
{
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){net, .initial = g_new(int32_t, net->place_count)};
    model->scope = scope;
    if (!apply_settings(model, net, error) || !finish(net, file, error)) {
        net_free(net);
        return false;
    }
    for (uint32_t p = 0; p < net->place_count; p++)
        scope->initial[p] = net->places[p].initial;
    net_lower(net, model->network);
    return true;
}

static const Binding *resolve(Elaborator *elaborator, const Phrase *phrase,
                              G_GNUC_UNUSED bool is_condition)
{
    Model *model = (Model *)elaborator->scope;
    Network *network = model->network;
    bool is_place = phrase->kind != NET_FIREABLE;
    uint32_t node = 0;
    if (!net_find_node(model, is_place ? NODE_PLACE : NODE_TRANSITION,
                       is_place ? phrase : phrase->parts[0], &node, elaborator->error))
        return NULL;
    return binding_of_value(
        network, "", is_place ? network_read_cell(network, node) : network->edges[node].guard.data);
}

bool net_read_term(Model *model, const Source *text, Term *term, GError **error)
{
    g_autoptr(Arena) trees = arena_new();
    const Phrase *tree = net_parse_term(trees, text, error);
    Elaborator elaborator = {model->network, resolve, model, .refuses_wrapping = true,
                             .error = error};
    if (!tree || !elaborate_term(&elaborator, tree, term))
        return false;
    const int32_t *marking = ((const Scope *)model->scope)->initial;
    return !expr_may_wrap(term->expr, marking, marking) ||
           position_fail(source_whole(text), error, DOWSER_ERROR_UNSUPPORTED,
                         "sums of tokens that do not fit in 32 bits");
}
