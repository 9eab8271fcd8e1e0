#include "abstraction/net/net_translation.h"

#include "abstraction/net/boxes.h"

enum {
    LABEL_WORK = 50,
    TOUCH_WORK = 150,
    VALUE_WORK = 8,
    NODE_WORK = 20, /* to read the goal */
};

/* What a transition needs of one place, or does to it. */
typedef struct {
    int32_t component;
    uint32_t place;
    Interval enabling;
    int32_t effect;
} Contact;

/* A transition's contacts with one component. */
typedef struct {
    const Contact *first, *end;
    bool is_choice;
    int32_t greatest; /* value */
} Contacts;

typedef struct {
    Translation *translation;
    const Decomposition *decomposition;
    Meter meter;
    GArray *contacts;
    GArray *transitions; /* of the relation in the making */
} Translator;

static void relate(Translator *translator, uint32_t from, uint32_t to)
{
    g_array_append_val(translator->transitions, ((Transition){from, to}));
}

/* Gives the label the relation that has been made. */
static void touch(Translator *translator, uint32_t label, uint32_t component)
{
    Translation *translation = translator->translation;
    GArray *transitions = translator->transitions;
    translation_touch(translation, component,
                      (Touch){label, relation_of(translation->relations, (void *)transitions->data,
                                                 transitions->len)});
    meter_count(&translator->meter, TOUCH_WORK + (uint64_t)VALUE_WORK * transitions->len, 0);
    g_array_set_size(transitions, 0);
}

static void translate_goal(Translator *translator, const Predicate *goal)
{
    g_autoptr(GPtrArray) boxes = boxes_cover(translator->decomposition, goal, &translator->meter);
    for (uint32_t b = 0; b < boxes->len; b++) {
        const GArray *box = boxes->pdata[b];
        uint32_t label = labels_add(translator->translation->labels, LABEL_GOAL);
        for (uint32_t i = 0; i < box->len; i++) {
            const Side *side = &g_array_index(box, Side, i);
            for (uint32_t v = 0;
                 v < component_value_count(translator->decomposition, side->component); v++)
                if (side_has(side, v))
                    relate(translator, v, v);
            touch(translator, label, side->component);
        }
    }
}

static void add_contact(Translator *translator, uint32_t place, Interval enabling, int32_t effect)
{
    Contact contact = {translator->decomposition->memberships[place].component, place, enabling,
                       effect};
    g_array_append_val(translator->contacts, contact);
}

static int compare_contacts(const void *left, const void *right)
{
    return ((const Contact *)left)->component - ((const Contact *)right)->component;
}

/* In order of component, and within one the inputs first. */
static void list_contacts(Translator *translator, const NetTransition *transition)
{
    g_array_set_size(translator->contacts, 0);
    FOR_EACH_NET_ARC (arc, transition->inputs)
        add_contact(translator, arc->node, (Interval){arc->weight, MAX_TOKENS}, 0);
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        add_contact(translator, arc->node, (Interval){0, arc->weight - 1}, 0);
    FOR_EACH_NET_ARC (arc, transition->effects)
        add_contact(translator, arc->node, (Interval){0, MAX_TOKENS}, arc->weight);
    g_array_sort(translator->contacts, compare_contacts);
}

/* The values at which the transition can fire, if at any. A choice has its token on an input, or
 * else has none if it is to get one. */
static Interval values_to_try(const Translator *translator, Contacts contacts, LabelKind kind)
{
    if (contacts.is_choice && contacts.first->enabling.min > 0)
        return interval_point(
            (int32_t)translator->decomposition->memberships[contacts.first->place].stride);
    if (contacts.is_choice && kind == LABEL_STEP && contacts.end[-1].effect > 0)
        return interval_point(0);
    return (Interval){0, contacts.greatest};
}

static bool is_surely_enabled(const Translator *translator, Contacts contacts, uint32_t value)
{
    for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
        if (!interval_includes(contact->enabling,
                               place_tokens(translator->decomposition, contact->place, value)))
            return false;
    return true;
}

static void fire_counter(Translator *translator, Contacts contacts, uint32_t value)
{
    uint32_t place = contacts.first->place;
    Interval tokens = place_tokens(translator->decomposition, place, value);
    for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
        tokens = interval_meet(tokens, contact->enabling);
    int32_t effect = contacts.end[-1].effect;
    int32_t bound = translator->decomposition->net->places[place].bound;
    if (interval_is_empty(tokens) || (tokens.min + effect > bound && bound < MAX_TOKENS))
        return;
    int32_t most = tokens.max == MAX_TOKENS ? INT32_MAX : tokens.max + effect;
    for (int32_t to = MIN(tokens.min + effect, contacts.greatest);
         to <= MIN(most, contacts.greatest); to++)
        relate(translator, value, (uint32_t)to);
}

/* Its invariant rules out any firing that would bring a second token. */
static void fire_choice(Translator *translator, Contacts contacts, uint32_t value)
{
    int64_t to = value;
    int64_t tokens = value > 0;
    for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
        to += (int64_t)translator->decomposition->memberships[contact->place].stride *
              contact->effect;
        tokens += contact->effect;
    }
    if (tokens <= 1 && is_surely_enabled(translator, contacts, value))
        relate(translator, value, (uint32_t)to);
}

static void touch_component(Translator *translator, uint32_t label, LabelKind kind,
                            Contacts contacts)
{
    if (kind == LABEL_BLOCKER && contacts.first->effect != 0)
        return;
    Interval values = values_to_try(translator, contacts, kind);
    for (uint32_t value = (uint32_t)values.min; value <= (uint32_t)values.max; value++) {
        if (kind == LABEL_STEP)
            (contacts.is_choice ? fire_choice : fire_counter)(translator, contacts, value);
        else if (is_surely_enabled(translator, contacts, value))
            relate(translator, value, value);
    }
    translator->meter.work +=
        VALUE_WORK * interval_size(values) * (uint64_t)(contacts.end - contacts.first);
    touch(translator, label, (uint32_t)contacts.first->component);
}

/* For the transition whose contacts are listed. A blocker is not sure if it depends on a place that
 * is left out. */
static void add_label(Translator *translator, LabelKind kind)
{
    const Contact *all = (const void *)translator->contacts->data;
    uint32_t count = translator->contacts->len;
    if (kind == LABEL_BLOCKER && count > 0 && all->component == NO_COMPONENT && all->effect == 0)
        return;
    uint32_t label = labels_add(translator->translation->labels, kind);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        int32_t component = all[start].component;
        while (end < count && all[end].component == component)
            end++;
        if (component != NO_COMPONENT)
            touch_component(
                translator, label, kind,
                (Contacts){all + start, all + end,
                           component_is_choice(translator->decomposition, (uint32_t)component),
                           translator->decomposition->network->cells[component].range.max});
    }
}

Translation *net_translation_new(const Network *network, const Expr *goal, const bool *allowed,
                                 uint32_t bound, Budget *budget)
{
    const Net *net = network->net;
    g_autoptr(GArray) contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    g_autoptr(GArray) transitions = g_array_new(FALSE, FALSE, sizeof(Transition));
    Translator translator = {.meter = {budget, (uint64_t)NODE_WORK * goal->size, 0},
                             .contacts = contacts,
                             .transitions = transitions};
    int32_t max_count = (int32_t)CLAMP(bound / 2, 1, MAX_DOMAIN - 1);
    Decomposition *decomposition = decomposition_new(net, allowed, max_count, &translator.meter);
    g_autoptr(Translation) translation = translation_begin(decomposition->network);
    translator.decomposition = translation->decomposition = decomposition;
    translator.translation = translation;
    translation->is_strained = decomposition->is_coarse && max_count < MAX_DOMAIN - 1;
    g_autoptr(Arena) arena = arena_new();
    translate_goal(&translator, predicate_read(arena, network, goal));
    bool with_blockers = goal_requires_deadlock(goal);
    for (uint32_t t = 0; t < net->transition_count && meter_count(&translator.meter, LABEL_WORK, 0);
         t++) {
        list_contacts(&translator, &net->transitions[t]);
        add_label(&translator, LABEL_STEP);
        if (with_blockers)
            add_label(&translator, LABEL_BLOCKER);
    }
    return budget_count(budget, translator.meter.work, 0) ? g_steal_pointer(&translation) : NULL;
}
