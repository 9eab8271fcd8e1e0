#include "models/net/read/properties.h"

#include "models/net/read/abridge.h"
#include "models/net/read/formula.h"
#include "models/syntax/xml.h"

#include <string.h>

typedef enum {
    SHAPE_JOIN,   /* two operands or more, or else one that stands for itself */
    SHAPE_PAIR,   /* two operands */
    SHAPE_PREFIX, /* one operand */
    SHAPE_NOT,
    SHAPE_WRAPPER,
    SHAPE_BOUND,
    SHAPE_WORD,
    SHAPE_NUMBER,
    SHAPE_PLACE,
    SHAPE_TRANSITION,
} Shape;

static const struct Construct {
    const char *element;
    Shape shape;
    const char *text;
    const char *operands; /* the name of each, if it is fixed */
} constructs[] = {
    {"place", SHAPE_PLACE, NULL, NULL},
    {"transition", SHAPE_TRANSITION, NULL, NULL},
    {"tokens-count", SHAPE_JOIN, "+", "place"},
    {"is-fireable", SHAPE_JOIN, "||", "transition"},
    {"place-bound", SHAPE_BOUND, "+", "place"},
    {"conjunction", SHAPE_JOIN, "&&", NULL},
    {"disjunction", SHAPE_JOIN, "||", NULL},
    {"negation", SHAPE_NOT, NULL, NULL},
    {"implication", SHAPE_PAIR, "imply", NULL},
    {"equivalence", SHAPE_PAIR, "<->", NULL},
    {"integer-constant", SHAPE_NUMBER, NULL, NULL},
    {"integer-le", SHAPE_PAIR, "<=", NULL},
    {"integer-lt", SHAPE_PAIR, "<", NULL},
    {"integer-ge", SHAPE_PAIR, ">=", NULL},
    {"integer-gt", SHAPE_PAIR, ">", NULL},
    {"integer-eq", SHAPE_PAIR, "==", NULL},
    {"integer-ne", SHAPE_PAIR, "!=", NULL},
    {"integer-sum", SHAPE_JOIN, "+", NULL},
    {"integer-difference", SHAPE_JOIN, "-", NULL},
    {"integer-product", SHAPE_JOIN, "*", NULL},
    {"true", SHAPE_WORD, "true", NULL},
    {"false", SHAPE_WORD, "false", NULL},
    {"deadlock", SHAPE_WORD, "deadlock", NULL},
    {"all-paths", SHAPE_PREFIX, "A", NULL},
    {"exists-path", SHAPE_PREFIX, "E", NULL},
    {"globally", SHAPE_PREFIX, "G", NULL},
    {"finally", SHAPE_PREFIX, "F", NULL},
    {"next", SHAPE_PREFIX, "X", NULL},
    {"invariant", SHAPE_PREFIX, "AG", NULL},
    {"possibility", SHAPE_PREFIX, "EF", NULL},
    {"until", SHAPE_PAIR, "U", NULL},
    {"before", SHAPE_WRAPPER, NULL, NULL},
    {"reach", SHAPE_WRAPPER, NULL, NULL},
    {"formula", SHAPE_WRAPPER, NULL, NULL},
};

static Phrase *read_formula(Parse *parser, const Element *element);

static Phrase *fail(Parse *parser, const Element *element, const char *problem)
{
    position_fail(element_position(element), parser->error, DOWSER_ERROR_INPUT, "<%s> %s",
                  element->name, problem);
    return NULL;
}

static Phrase *read_text(Parse *parser, int kind, const Element *element)
{
    Phrase *word = formula_word(parser, kind, element->text.text, source_whole(&element->text));
    const char *text = g_strstrip((char *)word->text);
    if (*text == '\0')
        return fail(parser, element, "is empty");
    const char *digits = text + (*text == '-');
    if (kind == PHRASE_TEXT && (!*digits || digits[strspn(digits, "0123456789")]))
        return fail(parser, element, "must hold a whole number");
    return word;
}

static Phrase *read_single(Parse *parser, const Element *element)
{
    return element->children && !element->children->next
               ? read_formula(parser, element->children)
               : fail(parser, element, "must have one operand");
}

static Phrase *read_join(Parse *parser, const Element *element, const struct Construct *construct)
{
    Phrase *run = NULL;
    for (const Element *child = element->children; child; child = child->next) {
        if (construct->operands && !element_is(child, construct->operands))
            return fail(parser, child, "does not belong here");
        Phrase *operand = read_formula(parser, child);
        if (!operand)
            return NULL;
        run = run ? formula_join(parser, run, construct->text, operand) : operand;
    }
    return run ? run : fail(parser, element, "has no operand");
}

static Phrase *read_pair(Parse *parser, const Element *element, const char *joint)
{
    const Element *first = element->children;
    if (!first || !first->next || first->next->next)
        return fail(parser, element, "must have two operands");
    bool is_reversed = element_is(first, "reach");
    Phrase *left = read_formula(parser, is_reversed ? first->next : first);
    Phrase *right = left ? read_formula(parser, is_reversed ? first : first->next) : NULL;
    return right ? formula_join(parser, left, joint, right) : NULL;
}

static Phrase *wrap(Parse *parser, int kind, Phrase *operand)
{
    return operand ? PHRASE(kind, operand->position, operand) : NULL;
}

static Phrase *read_construct(Parse *parser, const Element *element,
                              const struct Construct *construct)
{
    switch (construct->shape) {
    case SHAPE_JOIN:
        return read_join(parser, element, construct);
    case SHAPE_PAIR:
        return read_pair(parser, element, construct->text);
    case SHAPE_PREFIX: {
        Phrase *operand = read_single(parser, element);
        return operand ? formula_temporal(parser, construct->text, operand) : NULL;
    }
    case SHAPE_NOT:
        return wrap(parser, FORMULA_NOT, read_single(parser, element));
    case SHAPE_WRAPPER:
        return read_single(parser, element);
    case SHAPE_BOUND:
        return wrap(parser, FORMULA_MAXIMUM, read_join(parser, element, construct));
    case SHAPE_WORD:
        return formula_word(parser, PHRASE_TEXT, construct->text, element_position(element));
    case SHAPE_NUMBER:
        return read_text(parser, PHRASE_TEXT, element);
    case SHAPE_PLACE:
        return read_text(parser, PHRASE_NAME, element);
    case SHAPE_TRANSITION:
        return wrap(parser, NET_FIREABLE, read_text(parser, PHRASE_NAME, element));
    }
    g_assert_not_reached();
}

static Phrase *read_formula(Parse *parser, const Element *element)
{
    for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++)
        if (element_is(element, constructs[i].element))
            return read_construct(parser, element, &constructs[i]);
    return formula_word(parser, FORMULA_UNSUPPORTED,
                        arena_printf(parser->arena, "<%s> in a property", element->name),
                        element_position(element));
}

typedef struct {
    Model *model;
    uint32_t only;
    GPtrArray *formulas;
    GError *error;
} PropertySet;

static Visit choose(void *data, const Element *element)
{
    PropertySet *set = data;
    if (!element_is(element, element->parent ? "property" : "property-set")) {
        position_fail(element_position(element), &set->error, DOWSER_ERROR_INPUT,
                      "a file of properties has <property> elements in a <property-set>");
        return VISIT_STOP;
    }
    if (!element->parent)
        return VISIT_ENTER;
    if (set->formulas->len + 1 >= set->only)
        return VISIT_TAKE;
    g_ptr_array_add(set->formulas, NULL);
    return VISIT_SKIP;
}

static bool take_property(void *data, const Element *property)
{
    PropertySet *set = data;
    g_autoptr(Arena) arena = arena_new();
    Parse parser = {arena, .error = &set->error};
    const Element *id = element_child(property, "id");
    const Element *body = element_child(property, "formula");
    if (!body || element_find(body->next, "formula"))
        return fail(&parser, property, "must have one <formula>");
    const Phrase *formula = read_formula(&parser, body);
    const char *name = id ? g_strstrip(arena_strdup(arena, id->text.text)) : NULL;
    Source *query = formula ? formula_to_query(set->model, formula, name, &set->error) : NULL;
    if (!query)
        return false;
    query->line = body->tag.line;
    g_ptr_array_add(set->formulas, query);
    return !set->only;
}

GPtrArray *properties_read(Model *model, const char *name, GBytes *bytes, uint32_t only,
                           GError **error)
{
    static const XmlVisitor visitor = {choose, take_property};
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    g_autoptr(GBytes) needed = properties_abridge(bytes, only);
    PropertySet set = {model, only, formulas, NULL};
    if (xml_scan(name, needed, &visitor, &set, &set.error) && !set.error)
        return g_steal_pointer(&formulas);
    g_propagate_error(error, set.error);
    return NULL;
}
