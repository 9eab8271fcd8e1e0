/* The reader of PNML. It holds one node or arc at a time, since files run to many megabytes. */
#include "models/net/read/graphics.h"
#include "models/net/read/labels.h"
#include "models/net/read/scope.h"

#include <string.h>

typedef struct {
    Model *model;
    Sketch *sketch;
    Counter counter;
    GHashTable *pages;  /* from an element that holds nodes to its number, from 1 */
    GHashTable *warned; /* of the subjects of warnings, each of which is given once */
    uint32_t net_count;
    int32_t inset;       /* from the position of a node to its centre, along both axes */
    int32_t priority;    /* of all transitions so far that have one, or -1 */
    bool lacks_priority; /* some transition does */
} Reading;

static bool is_among(const Element *element, const char *const *names)
{
    while (*names && !element_is(element, *names))
        names++;
    return *names != NULL;
}

static void warn(Reading *reading, const Element *element, const char *subject, const char *message)
{
    GPtrArray *warnings = reading->model->warnings;
    if (warnings->len < MAX_WARNINGS && g_hash_table_add(reading->warned, g_strdup(subject)))
        g_ptr_array_add(warnings, position_describe(element_position(element), "warning", message));
}

/* Editors add elements of their own, but a mistyped <initialMarking> must not go unseen. */
static bool pass_over(Reading *reading, const Element *element)
{
    static const char *const coloured[] = {"hlinitialMarking", "hlinscription", "condition", NULL};
    if (is_among(element, coloured))
        return sketch_refuse(reading->sketch, element,
                             "coloured nets are not supported, and <%s> belongs to one",
                             element->name);
    if (element_attribute(element, "source") && element_attribute(element, "target"))
        return sketch_refuse(reading->sketch, element,
                             "<%s> is no kind of arc that is supported here", element->name);
    if (!g_hash_table_contains(reading->warned, element->name)) {
        g_autofree char *message = g_strdup_printf("<%s> means nothing in a <%s>, and is ignored",
                                                   element->name, element->parent->name);
        warn(reading, element, element->name, message);
    }
    return true;
}

static bool check_labels(Reading *reading, const Element *element, const char *const *known)
{
    static const char *const common[] = {"name", "graphics", "toolspecific", NULL};
    for (const Element *child = element->children; child; child = child->next)
        if (!is_among(child, common) && !is_among(child, known) && !pass_over(reading, child))
            return false;
    return true;
}

/* WoPeD keeps a subprocess as a <net> in a <page> that has the id of its transition. */
static bool is_subprocess(const Element *element)
{
    return element_is(element, "net") && element_is(element->parent, "page") &&
           !element_is(element->parent->parent, "pnml");
}

static SketchNode *declare(Reading *reading, const Element *element, SketchKind kind)
{
    uint32_t level = 0;
    for (const Element *outer = element->parent; outer; outer = outer->parent)
        level += is_subprocess(outer);
    SketchNode *node = sketch_declare(reading->sketch, element, kind, level);
    if (!node)
        return NULL;
    void *page = g_hash_table_lookup(reading->pages, element->parent);
    if (!page) {
        page = GUINT_TO_POINTER(++reading->sketch->page_count);
        g_hash_table_insert(reading->pages, (void *)element->parent, page);
    }
    graphics_read_node(reading->sketch, element, node);
    node->drawing.centre.x += reading->inset;
    node->drawing.centre.y += reading->inset;
    node->drawing.page = GPOINTER_TO_UINT(page) - 1;
    return node;
}

static bool read_final_tokens(Reading *reading, const Element *element, const char *label)
{
    int32_t tokens = 0;
    if (!label_read_count(&reading->counter, element, label, "the final marking", &tokens))
        return false;
    if (tokens == 0)
        return true;
    Tokens entry = {sketch_mention(reading->sketch, element,
                                   element_attribute(element, "idref") ? "idref" : "id"),
                    tokens};
    g_array_append_val(reading->sketch->finals, entry);
    return entry.place != NULL;
}

static bool read_place(Reading *reading, const Element *element)
{
    static const char *const known[] = {"initialMarking", "finalMarking", "capacity", NULL};
    const char *invariant = element_attribute(element, "invariant");
    if (invariant && !strstr(invariant, "inf"))
        return sketch_refuse(reading->sketch, element, "age invariants are not supported");
    if (element_child(element_child(element, "type"), "structure"))
        return sketch_refuse(reading->sketch, element,
                             "coloured nets are not supported, and this place has a <type>");
    SketchNode *place = declare(reading, element, SKETCH_PLACE);
    if (!place)
        return !reading->sketch->error;
    Counter *counter = &reading->counter;
    place->initial = 0; /* a subprocess's copy may have come first */
    return check_labels(reading, element, known) &&
           label_read_count(counter, element, "initialMarking", "the marking", &place->initial) &&
           read_final_tokens(reading, element, "finalMarking") &&
           label_read_count(counter, element, "capacity", "the capacity", &place->capacity) &&
           (place->capacity == 0 || place->initial <= place->capacity ||
            sketch_fail(reading->sketch, element, "'%s' starts with more than its capacity",
                        place->id));
}

/* The priority that editors start from is 0 or 1, so those equal none at all. */
static bool check_priority(Reading *reading, const Element *element)
{
    int32_t priority = -1;
    if (!label_read_count(&reading->counter, element, "priority", "the priority", &priority))
        return false;
    bool differs = priority >= 0 && reading->priority >= 0 && priority != reading->priority;
    reading->lacks_priority |= priority < 0;
    reading->priority = MAX(reading->priority, priority);
    return !(differs || (reading->lacks_priority && reading->priority > 1)) ||
           sketch_refuse(reading->sketch, element,
                         "transitions with different priorities are not supported");
}

static void warn_of_conditions(Reading *reading, const Element *element)
{
    const char *guard = element_attribute(element, "guard");
    const Source *timed = label_text(element_child(element, "timed"));
    if (guard && *guard && !g_str_equal(guard, "true"))
        warn(reading, element, "guards", "guards on data are ignored");
    if (element_child(element, "delay") || (timed && g_str_equal(timed->text, "true")))
        warn(reading, element, "times", "times are ignored: any enabled transition may fire");
}

static bool read_transition(Reading *reading, const Element *element)
{
    static const char *const known[] = {"orientation",  "rate",          "timed",
                                        "delay",        "priority",      "infiniteServer",
                                        "readVariable", "writeVariable", NULL};
    if (is_subprocess(element->parent)) {
        SketchNode *refined = sketch_mention(reading->sketch, element->parent->parent, "id");
        if (!refined)
            return false;
        refined->is_refined = true;
    }
    warn_of_conditions(reading, element);
    return declare(reading, element, SKETCH_TRANSITION) && check_labels(reading, element, known) &&
           check_priority(reading, element);
}

static bool read_reference(Reading *reading, const Element *element)
{
    SketchNode *referent = sketch_mention(reading->sketch, element, "ref");
    SketchNode *node =
        referent ? sketch_declare(reading->sketch, element, SKETCH_REFERENCE, 0) : NULL;
    if (node)
        node->referent = referent;
    return node && check_labels(reading, element, (const char *[]){NULL});
}

static bool add_link(Reading *reading, const Element *element, const char *source,
                     const char *target)
{
    static const char *const known[] = {"inscription", "weight", "arcpath", "type",
                                        "arctype",     "tagged", NULL};
    Sketch *sketch = reading->sketch;
    Link link = {sketch_mention(sketch, element, source), sketch_mention(sketch, element, target),
                 .weight = 1, .line = element->tag.line, .column = element->tag.column};
    if (sketch->error || !check_labels(reading, element, known) ||
        !label_read_link_kind(sketch, element, &link.kind) ||
        !label_read_weight(&reading->counter, element, &link.weight))
        return false;
    if (link.kind == LINK_INHIBITOR) /* to which PIPE gives no weight */
        link.weight = MAX(link.weight, 1);
    graphics_read_nails(sketch, element, &link);
    g_array_append_val(sketch->links, link);
    return true;
}

static bool read_arc(Reading *reading, const Element *element)
{
    return add_link(reading, element, "source", "target");
}

/* Without time, it moves tokens as any two arcs do. */
static bool read_transport_arc(Reading *reading, const Element *element)
{
    return add_link(reading, element, "source", "transition") &&
           add_link(reading, element, "transition", "target");
}

/* ProM lists any number of them. The first one with a token counts. */
static bool read_final_markings(Reading *reading, const Element *element)
{
    FOR_EACH_CHILD(marking, element, "marking")
    {
        if (reading->sketch->finals->len > 0)
            break;
        FOR_EACH_CHILD(entry, marking, "place")
        if (!read_final_tokens(reading, entry, "text"))
            return false;
    }
    return true;
}

static bool refuse_sharing(Reading *reading, const Element *element)
{
    return sketch_refuse(reading->sketch, element,
                         "nodes that are shared between nets are not supported; export one net");
}

static const struct {
    const char *name;
    bool (*read)(Reading *reading, const Element *element);
} objects[] = {
    {"arc", read_arc},
    {"transition", read_transition},
    {"place", read_place},
    {"referencePlace", read_reference},
    {"referenceTransition", read_reference},
    {"inputArc", read_arc},
    {"outputArc", read_arc},
    {"inhibitorArc", read_arc},
    {"transportArc", read_transport_arc},
    {"finalmarkings", read_final_markings},
    {"shared-place", refuse_sharing},
    {"shared-transition", refuse_sharing},
};

static bool take(void *data, const Element *element)
{
    size_t i = 0;
    while (!element_is(element, objects[i].name))
        i++;
    return objects[i].read(data, element);
}

static bool check_net(Reading *reading, const Element *net)
{
    const char *type = element_attribute(net, "type");
    if (type && g_regex_match_simple("symmetric|high-?level|hlpng|hlcore|colou?r", type,
                                     G_REGEX_CASELESS, 0))
        return sketch_refuse(reading->sketch, net,
                             "coloured nets are not supported, and this one has the type '%s'",
                             type);
    if (type && !is_subprocess(net))
        reading->inset = graphics_inset(type);
    return is_subprocess(net) || reading->net_count++ == 0 ||
           sketch_refuse(reading->sketch, net,
                         "a second <net> is not supported; save each in a file of its own");
}

static Visit choose(void *data, const Element *element)
{
    static const char *const harmless[] = {
        "name",        "graphics",   "toolspecific", "token",     "tokenclass",
        "labels",      "definition", "stategroup",   "variables", "ports",
        "declaration", "query",      "k-bound",      "feature",   NULL};
    Reading *reading = data;
    if (!element->parent)
        return element_is(element, "pnml") ||
                       sketch_fail(reading->sketch, element, "the root of a net is <pnml>")
                   ? VISIT_ENTER
                   : VISIT_STOP;
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++)
        if (element_is(element, objects[i].name))
            return VISIT_TAKE;
    if (element_is(element, "net"))
        return check_net(reading, element) ? VISIT_ENTER : VISIT_STOP;
    if (element_is(element, "page") || element_is(element, "module"))
        return VISIT_ENTER;
    return is_among(element, harmless) || pass_over(reading, element) ? VISIT_SKIP : VISIT_STOP;
}

static Net *read_net(Model *model, const char *name, GBytes *bytes, GError **error)
{
    static const XmlVisitor visitor = {choose, take};
    g_autoptr(Sketch) sketch = sketch_new(arena_strdup(model->network->pool->arena, name));
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reading reading = {model, sketch, {sketch, NULL}, pages, warned, .priority = -1};
    if (xml_scan(name, bytes, &visitor, &reading, &sketch->error) && !sketch->error &&
        sketch->declared->len == 0)
        g_set_error(&sketch->error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s: error: the file has no place and no transition", name);
    Net *net = sketch->error ? NULL : sketch_to_net(sketch);
    if (!net)
        g_propagate_error(error, g_steal_pointer(&sketch->error));
    return net;
}

static bool read_model(Model *model, const char *name, GBytes *bytes, GError **error)
{
    Net *net = read_net(model, name, bytes, error);
    return net && net_install(model, net, name, error);
}

const Reader pnml_reader = {"pnml", read_model, net_read_term, net_scope_free, net_read_formulas};
