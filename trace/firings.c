#include "trace/firings.h"

#include "base/suggestion.h"
#include "models/net/drawing.h"

static const char *label_of(const Net *net, uint32_t transition)
{
    return net->drawing ? net->drawing->transitions[transition].label : NULL;
}

static json_t *effect_to_json(const Net *net, uint32_t transition)
{
    json_t *effect = json_object();
    FOR_EACH_NET_ARC (arc, net->transitions[transition].effects)
        json_object_set_new(effect, net->places[arc->node].name, json_integer(arc->weight));
    return effect;
}

/* A label that several transitions share would find the wrong one once the others are deleted. */
json_t *firing_to_json(const Net *net, uint32_t transition)
{
    const char *id = net->transitions[transition].name;
    const char *label = label_of(net, transition);
    bool is_telling = label != id && label == transition_title(net, transition);
    return json_pack("{ss ss* so}", "transition", id, "label", is_telling ? label : NULL, "effect",
                     effect_to_json(net, transition));
}

json_t *marking_to_json(const Net *net, const int32_t *marking)
{
    json_t *object = json_object();
    for (uint32_t p = 0; p < net->place_count; p++)
        if (marking[p] > 0)
            json_object_set_new(object, net->places[p].name, json_integer(marking[p]));
    return object;
}

typedef struct {
    const Net *net;
    BoundTrace *bound;
    GHashTable *ids;    /* to the number of a transition, from 1 */
    GHashTable *labels; /* likewise, but to 0 if several have the label */
} Binder;

G_GNUC_PRINTF(2, 3) static void note_edit(const Binder *binder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (binder->bound->edits->len < MAX_EDITS)
        g_ptr_array_add(binder->bound->edits, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void compare_markings(const Binder *binder, const json_t *saved)
{
    const Net *net = binder->net;
    for (uint32_t p = 0; saved && p < net->place_count; p++) {
        json_int_t before = json_integer_value(json_object_get(saved, net->places[p].name));
        if (before != net->places[p].initial)
            note_edit(binder, "the initial marking of %s was %lld and is now %d",
                      place_title(net, p), before, net->places[p].initial);
    }
}

static void compare_transitions(const Binder *binder, const json_t *saved, uint32_t transition)
{
    const Net *net = binder->net;
    uint32_t step = path_length(binder->bound->trace->path) + 1;
    const char *id = json_string_value(json_object_get(saved, "transition"));
    const char *label = json_string_value(json_object_get(saved, "label"));
    const char *title = transition_title(net, transition);
    if (!g_str_equal(id, net->transitions[transition].name))
        note_edit(binder, "at step %u, the id of %s was '%s' and is now '%s'", step, title, id,
                  net->transitions[transition].name);
    else if (label && label_of(net, transition) && !g_str_equal(label, label_of(net, transition)))
        note_edit(binder, "at step %u, %s was named '%s'", step, title, label);
    const json_t *before = json_object_get(saved, "effect");
    g_autoptr(json_t) now = effect_to_json(net, transition);
    if (!before || json_equal(before, now))
        return;
    g_autoptr(GString) effects = g_string_new(NULL);
    json_append_and_release(effects, json_incref((json_t *)before));
    json_append_and_release(g_string_append(effects, " and is now "), json_incref(now));
    note_edit(binder, "at step %u, the effect of %s was %s", step, title, effects->str);
}

/* Some editors number the nodes afresh whenever they save, so a label that only one transition has
 * comes before the id. Gives the number from 1, or 0. */
static uint32_t find_transition(const Binder *binder, const json_t *saved)
{
    const char *id = json_string_value(json_object_get(saved, "transition"));
    const char *label = json_string_value(json_object_get(saved, "label"));
    uint32_t by_id = GPOINTER_TO_UINT(g_hash_table_lookup(binder->ids, id));
    uint32_t by_label = label ? GPOINTER_TO_UINT(g_hash_table_lookup(binder->labels, label)) : 0;
    return by_label ? by_label : by_id;
}

static bool fail_missing(const Net *net, const json_t *saved, GString *cause)
{
    Suggestion suggestion = {.typed = json_string_value(json_object_get(saved, "transition"))};
    for (uint32_t t = 0; t < net->transition_count; t++)
        suggestion_consider(&suggestion, net->transitions[t].name);
    g_autofree char *advice = suggestion_text(&suggestion);
    const char *label = json_string_value(json_object_get(saved, "label"));
    g_string_printf(cause, "the net has no transition '%s'", suggestion.typed);
    if (label)
        g_string_append_printf(cause, ", which was named '%s'", label);
    g_string_append(cause, advice);
    return false;
}

bool firings_bind(const TraceFile *file, const Net *net, BoundTrace *bound, GString *cause)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree bool *is_compared = g_new0(bool, net->transition_count);
    Binder binder = {net, bound, ids, labels};
    for (uint32_t t = 0; t < net->transition_count; t++) {
        void *label = (void *)label_of(net, t);
        g_hash_table_insert(ids, (void *)net->transitions[t].name, GUINT_TO_POINTER(t + 1));
        if (label && !g_hash_table_insert(labels, label, GUINT_TO_POINTER(t + 1)))
            g_hash_table_insert(labels, label, NULL);
    }
    compare_markings(&binder, json_object_get(file->root, "initial"));
    const json_t *steps = json_object_get(file->root, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *saved = json_array_get(steps, i);
        uint32_t transition = find_transition(&binder, saved);
        if (transition-- == 0)
            return fail_missing(net, saved, cause);
        if (!is_compared[transition])
            compare_transitions(&binder, saved, transition);
        is_compared[transition] = true;
        path_append(bound->trace->path, &(Move){.edge = transition}, 1);
    }
    return true;
}
