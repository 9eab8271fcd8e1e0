#include "models/net/read/properties.h"

#include "models/net/read/abridge.h"
#include "models/net/read/formula.h"
#include "models/syntax/xml.h"

#include <string.h>

typedef enum {
    SHAPE_JOIN,       /* two operands or more, or else one that stands for itself */
    SHAPE_DIFFERENCE, /* likewise, but one operand is negated, as in TAPAAL */
    SHAPE_PAIR,       /* two operands */
    SHAPE_UNTIL,
    SHAPE_PREFIX, /* one operand */
    SHAPE_NOT,
    SHAPE_WRAPPER,
    SHAPE_BOUND,
    SHAPE_WORD,
    SHAPE_NUMBER,
    SHAPE_PLACE,
    SHAPE_TRANSITION,
} Shape;

/* What an element stands for, as a set. */
enum {
    CONDITION = 1 << 0,
    NUMBER = 1 << 1,
    PLACE = 1 << 2,
    TRANSITION = 1 << 3,
    SIDE = 1 << 4, /* of an <until> */
    WHOLE = 1 << 5,
};

static const struct Construct {
    const char *element;
    Shape shape;
    const char *text;
    int sort, operands;
} constructs[] = {
    {"place", SHAPE_PLACE, NULL, PLACE | NUMBER, 0},
    {"transition", SHAPE_TRANSITION, NULL, TRANSITION, 0},
    {"tokens-count", SHAPE_JOIN, "+", NUMBER, PLACE},
    {"is-fireable", SHAPE_JOIN, "||", CONDITION, TRANSITION},
    {"place-bound", SHAPE_BOUND, "+", CONDITION | NUMBER, PLACE},
    {"conjunction", SHAPE_JOIN, "&&", CONDITION, CONDITION},
    {"disjunction", SHAPE_JOIN, "||", CONDITION, CONDITION},
    {"negation", SHAPE_NOT, NULL, CONDITION, CONDITION},
    {"implication", SHAPE_PAIR, "imply", CONDITION, CONDITION},
    {"equivalence", SHAPE_PAIR, "<->", CONDITION, CONDITION},
    {"integer-constant", SHAPE_NUMBER, NULL, NUMBER, 0},
    {"integer-le", SHAPE_PAIR, "<=", CONDITION, NUMBER},
    {"integer-lt", SHAPE_PAIR, "<", CONDITION, NUMBER},
    {"integer-ge", SHAPE_PAIR, ">=", CONDITION, NUMBER},
    {"integer-gt", SHAPE_PAIR, ">", CONDITION, NUMBER},
    {"integer-eq", SHAPE_PAIR, "==", CONDITION, NUMBER},
    {"integer-ne", SHAPE_PAIR, "!=", CONDITION, NUMBER},
    {"integer-sum", SHAPE_JOIN, "+", NUMBER, NUMBER},
    {"integer-difference", SHAPE_DIFFERENCE, "-", NUMBER, NUMBER},
    {"integer-product", SHAPE_JOIN, "*", NUMBER, NUMBER},
    {"true", SHAPE_WORD, "true", CONDITION, 0},
    {"false", SHAPE_WORD, "false", CONDITION, 0},
    {"deadlock", SHAPE_WORD, "deadlock", CONDITION, 0},
    {"all-paths", SHAPE_PREFIX, "A", CONDITION, CONDITION},
    {"exists-path", SHAPE_PREFIX, "E", CONDITION, CONDITION},
    {"globally", SHAPE_PREFIX, "G", CONDITION, CONDITION},
    {"finally", SHAPE_PREFIX, "F", CONDITION, CONDITION},
    {"next", SHAPE_PREFIX, "X", CONDITION, CONDITION},
    {"invariant", SHAPE_PREFIX, "AG", CONDITION, CONDITION},
    {"possibility", SHAPE_PREFIX, "EF", CONDITION, CONDITION},
    {"until", SHAPE_UNTIL, "U", CONDITION, SIDE},
    {"before", SHAPE_WRAPPER, NULL, SIDE, CONDITION},
    {"reach", SHAPE_WRAPPER, NULL, SIDE, CONDITION},
    {"formula", SHAPE_WRAPPER, NULL, WHOLE, CONDITION},
};

static Phrase *read_formula(Parse *parser, const Element *element, int sort);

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

static Phrase *read_single(Parse *parser, const Element *element, const struct Construct *construct)
{
    return element->children && !element->children->next
               ? read_formula(parser, element->children, construct->operands)
               : fail(parser, element, "must have one operand");
}

static Phrase *read_join(Parse *parser, const Element *element, const struct Construct *construct)
{
    bool is_negative =
        construct->shape == SHAPE_DIFFERENCE && element->children && !element->children->next;
    Phrase *run =
        is_negative ? formula_word(parser, PHRASE_TEXT, "0", element_position(element)) : NULL;
    for (const Element *child = element->children; child; child = child->next) {
        Phrase *operand = read_formula(parser, child, construct->operands);
        if (!operand)
            return NULL;
        run = run ? formula_join(parser, run, construct->text, operand) : operand;
    }
    return run ? run : fail(parser, element, "has no operand");
}

static Phrase *read_pair(Parse *parser, const Element *element, const struct Construct *construct)
{
    const Element *first = element->children;
    if (!first || !first->next || first->next->next)
        return fail(parser, element, "must have two operands");
    const Element *second = first->next;
    if (construct->shape == SHAPE_UNTIL) {
        first = element_child(element, "before");
        second = element_child(element, "reach");
        if (!first || !second)
            return fail(parser, element, "must have a <before> and a <reach>");
    }
    Phrase *left = read_formula(parser, first, construct->operands);
    Phrase *right = left ? read_formula(parser, second, construct->operands) : NULL;
    return right ? formula_join(parser, left, construct->text, right) : NULL;
}

static Phrase *wrap(Parse *parser, int kind, Phrase *operand)
{
    return operand ? PHRASE(kind, operand->position, operand) : NULL;
}

static Phrase *read_construct(Parse *parser, const Element *element,
                              const struct Construct *construct)
{
    if (element->children && !construct->operands)
        return fail(parser, element, "takes no operand");
    if (element->has_loose_text)
        return fail(parser, element, "has text beside its operands");
    switch (construct->shape) {
    case SHAPE_JOIN:
    case SHAPE_DIFFERENCE:
        return read_join(parser, element, construct);
    case SHAPE_PAIR:
    case SHAPE_UNTIL:
        return read_pair(parser, element, construct);
    case SHAPE_PREFIX: {
        Phrase *operand = read_single(parser, element, construct);
        return operand ? formula_temporal(parser, construct->text, operand) : NULL;
    }
    case SHAPE_NOT:
        return wrap(parser, FORMULA_NOT, read_single(parser, element, construct));
    case SHAPE_WRAPPER:
        return read_single(parser, element, construct);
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

static Phrase *read_formula(Parse *parser, const Element *element, int sort)
{
    for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++)
        if (element_is(element, constructs[i].element))
            return constructs[i].sort & sort ? read_construct(parser, element, &constructs[i])
                                             : fail(parser, element, "does not belong here");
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
    const Phrase *formula = read_formula(&parser, body, WHOLE);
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
