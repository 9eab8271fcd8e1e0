#include "models/net/read/labels.h"

#include "models/net/read/count.h"

#include <string.h>

const Source *label_text(const Element *label)
{
    const Element *text = element_child(label, "text");
    text = text ? text : element_child(label, "value");
    return text ? &text->text : label ? &label->text : NULL;
}

static bool is_blank(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '\0';
}

/* PIPE writes "Default,1,Red,0": a count for each class of tokens. */
static bool read_classes(Counter *counter, const char *text, const char *what, Position position,
                         int32_t *count)
{
    GError **error = &counter->sketch->error;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    *count = 0;
    for (char **pair = parts; *pair; pair += 2) {
        int32_t tokens = 0;
        const char *colour = g_strstrip(pair[0]);
        if (!pair[1] || g_ascii_isdigit(*colour)) /* as in "1,000" */
            return net_read_count(text, what, position, count, error);
        if (!net_read_count(pair[1], what, position, &tokens, error))
            return false;
        if (tokens == 0)
            continue;
        if (!counter->colour)
            counter->colour = arena_strdup(counter->sketch->arena, colour);
        if (!g_str_equal(counter->colour, colour))
            return position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                                 "coloured nets are not supported, and this one has the classes of "
                                 "tokens '%s' and '%s'",
                                 counter->colour, colour);
        if (*count > 0)
            return position_fail(position, error, DOWSER_ERROR_INPUT,
                                 "the class '%s' is counted twice", colour);
        *count = tokens;
    }
    return true;
}

static bool is_text(const Element *part)
{
    return element_is(part, "text") || element_is(part, "value");
}

static const Element *first_unknown_part(const Element *label)
{
    for (const Element *part = label ? label->children : NULL; part; part = part->next) {
        if (is_text(part) && part->children)
            return part->children;
        if (!is_text(part) && !element_is(part, "graphics") && !element_is(part, "toolspecific"))
            return part;
    }
    return NULL;
}

static bool has_one_text(const Element *label)
{
    const Source *text = label_text(label);
    for (const Element *part = label->children; part; part = part->next)
        if (is_text(part) && &part->text != text && !g_str_equal(part->text.text, text->text))
            return false;
    return !label->has_loose_text;
}

/* What the child or else the attribute `name` of `owner` says, or NULL if it is blank. Fails on a
 * label of which some part would go unread. */
static bool read_value(Sketch *sketch, const Element *owner, const char *name, const char **value,
                       Position *position)
{
    const Element *label = element_child(owner, name);
    const Element *stray = label ? element_find(label->next, name) : NULL;
    if (stray)
        return sketch_fail(sketch, stray, "a second <%s>", name);
    stray = first_unknown_part(label);
    if (stray)
        return sketch_refuse(
            sketch, stray, "<%s> is not supported in <%s>, which must hold its value as its <text>",
            stray->name, name);
    if (label && !has_one_text(label))
        return sketch_fail(sketch, label, "<%s> must hold one value, as its <text>", name);
    const Source *text = label_text(label);
    bool has_text = text && !is_blank(text->text);
    *position = has_text ? source_whole(text) : element_position(owner);
    *value = has_text ? text->text : element_attribute(label, "value");
    *value = *value ? *value : element_attribute(owner, name);
    *value = *value && !is_blank(*value) ? *value : NULL;
    return true;
}

bool label_read_count(Counter *counter, const Element *owner, const char *name, const char *what,
                      int32_t *count)
{
    const char *text = NULL;
    Position position = {0};
    if (!read_value(counter->sketch, owner, name, &text, &position))
        return false;
    if (!text)
        return true;
    return strchr(text, ',') ? read_classes(counter, text, what, position, count)
                             : net_read_count(text, what, position, count, &counter->sketch->error);
}

/* Leaves `kind` alone for a plain arc. */
static bool read_arc_type(Sketch *sketch, const Element *arc, const char *name, LinkKind *kind)
{
    static const struct {
        const char *name;
        LinkKind kind;
    } types[] = {{"normal", LINK_FLOW},
                 {"timed", LINK_FLOW},
                 {"transport", LINK_FLOW},
                 {"inhibitor", LINK_INHIBITOR},
                 {"tapnInhibitor", LINK_INHIBITOR},
                 {"read", LINK_READ},
                 {"test", LINK_READ}};
    const char *written = NULL;
    if (!read_value(sketch, arc, name, &written, &(Position){0}))
        return false;
    if (!written)
        return true;
    g_autofree char *type = g_strstrip(g_strdup(written));
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(type, types[i].name) == 0) {
            *kind = MAX(*kind, types[i].kind);
            return true;
        }
    return sketch_refuse(sketch, arc, "arcs of the type '%s' are not supported", type);
}

/* TAPAAL gives the type as an attribute, PIPE and Tina as <type value>, and ProM as <arctype>. */
bool label_read_link_kind(Sketch *sketch, const Element *arc, LinkKind *kind)
{
    const char *interval = element_attribute(arc, "inscription");
    if (interval && (*interval == '[' || *interval == '(') &&
        !g_str_has_prefix(interval, "[0,inf)"))
        return sketch_refuse(sketch, arc, "timed arcs, as with '%s', are not supported", interval);
    *kind = element_is(arc, "inhibitorArc") ? LINK_INHIBITOR : LINK_FLOW;
    return read_arc_type(sketch, arc, "type", kind) && read_arc_type(sketch, arc, "arctype", kind);
}

/* TAPAAL has the weight in an attribute of that name, and uses `inscription` for the interval. */
bool label_read_weight(Counter *counter, const Element *arc, int32_t *weight)
{
    const char *inscription = element_attribute(arc, "inscription");
    bool is_inscribed = element_child(arc, "inscription") ||
                        (inscription && *inscription != '[' && !element_attribute(arc, "weight"));
    return label_read_count(counter, arc, "weight", "the weight", weight) &&
           (!is_inscribed || label_read_count(counter, arc, "inscription", "the weight", weight));
}
