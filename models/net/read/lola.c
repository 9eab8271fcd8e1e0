/* The reader of LoLA's nets. Places and transitions have names of their own, and no labels. */
#include "models/net/read/count.h"
#include "models/net/read/parse.h"
#include "models/net/read/scope.h"
#include "models/syntax/names.h"

typedef struct {
    Net *net;
    GHashTable *places, *transitions;
    GError **error;
} Reading;

static bool read_count(const Reading *reading, const Phrase *phrase, const char *what,
                       uint32_t *place, int32_t *count)
{
    const Phrase *number = phrase->parts[1];
    *count = 1;
    return names_find_number(reading->places, phrase->parts[0], "place", place, reading->error) &&
           (!number || net_read_count(number->text, what, number->position, count, reading->error));
}

static bool read_places(const Reading *reading, const Phrase *names)
{
    Net *net = reading->net;
    for (const Phrase *name = phrases_first(names); name; name = name->next)
        if (!names_declare_number(reading->places, name,
                                  net_add_place(net, arena_strdup(net->arena, name->text), 0),
                                  "place", reading->error))
            return false;
    return true;
}

/* The counts of a place that is listed twice add up. */
static bool read_marking(const Reading *reading, const Phrase *counts)
{
    for (const Phrase *count = phrases_first(counts); count; count = count->next) {
        uint32_t place = 0;
        int32_t tokens = 0;
        if (!read_count(reading, count, "the marking", &place, &tokens))
            return false;
        reading->net->places[place].initial += tokens;
        if (reading->net->places[place].initial > MAX_TOKENS)
            return position_fail(count->position, reading->error, DOWSER_ERROR_UNSUPPORTED,
                                 "the marking is more than the limit of %d", MAX_TOKENS);
    }
    return true;
}

static bool read_arcs(const Reading *reading, const Phrase *counts, ArcKind kind,
                      uint32_t transition)
{
    for (const Phrase *count = phrases_first(counts); count; count = count->next) {
        uint32_t place = 0;
        int32_t weight = 0;
        if (!read_count(reading, count, "the weight", &place, &weight))
            return false;
        net_add_arc(reading->net, kind, place, transition, weight);
    }
    return true;
}

static bool read_transitions(const Reading *reading, const Phrase *transitions)
{
    Net *net = reading->net;
    for (const Phrase *phrase = phrases_first(transitions); phrase; phrase = phrase->next) {
        const Phrase *name = phrase->parts[0];
        uint32_t t = net_add_transition(net, arena_strdup(net->arena, name->text), name->position);
        if (!names_declare_number(reading->transitions, name, t, "transition", reading->error) ||
            !read_arcs(reading, phrase->parts[1], ARC_INPUT, t) ||
            !read_arcs(reading, phrase->parts[2], ARC_OUTPUT, t))
            return false;
    }
    return true;
}

static Net *read_net(const Source *source, GError **error)
{
    g_autoptr(Arena) trees = arena_new();
    const Phrase *tree = lola_parse_net(trees, source, error);
    g_autoptr(Net) net = net_new();
    g_autoptr(GHashTable) places = names_new(NULL);
    g_autoptr(GHashTable) transitions = names_new(NULL);
    Reading reading = {net, places, transitions, error};
    bool is_read = tree && read_places(&reading, tree->parts[0]) &&
                   read_marking(&reading, tree->parts[1]) &&
                   read_transitions(&reading, tree->parts[2]);
    return is_read ? g_steal_pointer(&net) : NULL;
}

static bool read_model(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Source *source = source_decode(model->network->pool->arena, name, bytes, error);
    Net *net = source ? read_net(source, error) : NULL;
    return net && net_install(model, net, name, error);
}

const Reader lola_reader = {"lola", read_model, net_read_term, net_scope_free, net_read_formulas};
