#include "models/net/read/formula.h"

#include "models/net/read/name.h"
#include "models/net/read/scope.h"

#include <string.h>

/* How tightly an operator binds. */
typedef enum {
    LEVEL_ANY,
    LEVEL_PATH, /* U and R */
    LEVEL_IFF,
    LEVEL_IMPLY,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PRIMARY,
} Level;

static Level level_of(const char *joint)
{
    switch (*joint) {
    case 'U':
    case 'R':
        return LEVEL_PATH;
    case 'i':
        return LEVEL_IMPLY;
    case '|':
        return LEVEL_OR;
    case '&':
        return LEVEL_AND;
    case '+':
    case '-':
        return LEVEL_SUM;
    case '*':
        return LEVEL_PRODUCT;
    default:
        return joint[1] == '-' ? LEVEL_IFF : LEVEL_COMPARISON;
    }
}

Phrase *formula_word(Parse *parser, int kind, const char *text, Position position)
{
    Phrase *word = phrase_new(parser, kind, position, NULL, 0);
    word->text = arena_strdup(parser->arena, text);
    return word;
}

/* A sum of thousands of places is one run, so that nothing recurses along it. */
Phrase *formula_join(Parse *parser, Phrase *left, const char *joint, Phrase *right)
{
    Level level = level_of(joint);
    bool is_chain = level >= LEVEL_OR && level != LEVEL_COMPARISON;
    Phrase *run = left;
    if (left->kind != FORMULA_RUN || left->value != (int32_t)level || !is_chain) {
        run = PHRASE(FORMULA_RUN, left->position, phrases_append(parser, NULL, left));
        run->value = level;
    }
    phrases_append(parser, run->parts[0], formula_word(parser, PHRASE_TEXT, joint, run->position));
    phrases_append(parser, run->parts[0], right);
    return run;
}

/* A quantifier and the operator under it make one word, as in AG. */
Phrase *formula_temporal(Parse *parser, const char *letters, Phrase *operand)
{
    bool is_nested = operand->kind == FORMULA_TEMPORAL && strspn(letters, "AE") == 1 &&
                     !letters[1] && strspn(operand->text, "FGX") == 1 && !operand->text[1];
    Phrase *formula =
        PHRASE(FORMULA_TEMPORAL, operand->position, is_nested ? operand->parts[0] : operand);
    formula->text = arena_printf(parser->arena, "%s%s", letters, is_nested ? operand->text : "");
    return formula;
}

typedef struct {
    Model *model;
    GString *out;
    uint32_t depth;
    uint32_t quantifiers, path_operators; /* so far */
    uint32_t pairs;                       /* of a quantifier and the path operator right under it */
    bool has_iff;
    const char *unsupported;
    GError **error;
} Writer;

static bool write_node(Writer *writer, NodeKind kind, const Phrase *name)
{
    uint32_t node = 0;
    net_name_append(writer->out, name->text);
    return net_find_node(writer->model, kind, name, &node, writer->error);
}

static void write_initial(Writer *writer)
{
    const Net *net = writer->model->network->net;
    for (uint32_t p = 0; p < net->place_count; p++) {
        net_name_append(g_string_append(writer->out, p ? " && " : "("), net->places[p].name);
        g_string_append_printf(writer->out, " == %d", net->places[p].initial);
    }
    g_string_append(writer->out, net->place_count ? ")" : "true");
}

static bool write_formula(Writer *writer, const Phrase *formula, Level context);

static bool is_until(const Phrase *formula)
{
    return formula->kind == FORMULA_RUN && formula->value == LEVEL_PATH;
}

static bool write_run(Writer *writer, const Phrase *run, Level context)
{
    Level level = run->value;
    bool is_enclosed = level < context || is_until(run);
    /* Operands of U are enclosed too, as the logics differ in how tightly it binds. */
    Level inner = is_until(run) ? LEVEL_PRIMARY : level + (level != LEVEL_AND && level != LEVEL_OR);
    writer->path_operators += is_until(run);
    writer->has_iff |= level == LEVEL_IFF;
    g_string_append(writer->out, is_enclosed ? "(" : "");
    for (const Phrase *part = phrases_first(run->parts[0]); part; part = part->next) {
        if (!write_formula(writer, part, inner))
            return false;
        g_string_append(writer->out, part->next ? " " : is_enclosed ? ")" : "");
    }
    return true;
}

static bool write_temporal(Writer *writer, const Phrase *formula)
{
    for (const char *letter = formula->text; *letter; letter++) {
        bool is_quantifier = *letter == 'A' || *letter == 'E';
        writer->quantifiers += is_quantifier;
        writer->path_operators += !is_quantifier;
        writer->pairs +=
            is_quantifier && (letter[1] ? letter[1] > 'E' : is_until(formula->parts[0]));
    }
    g_string_append_printf(writer->out, "%s ", formula->text);
    return write_formula(writer, formula->parts[0], LEVEL_PRIMARY);
}

static bool write_by_kind(Writer *writer, const Phrase *formula, Level context)
{
    switch (formula->kind) {
    case FORMULA_RUN:
        return write_run(writer, formula, context);
    case FORMULA_NOT:
        g_string_append_c(writer->out, '!');
        return write_formula(writer, formula->parts[0], LEVEL_PRIMARY);
    case FORMULA_TEMPORAL:
        return write_temporal(writer, formula);
    case PHRASE_NAME:
        return write_node(writer, NODE_PLACE, formula);
    case NET_FIREABLE: {
        g_string_append(writer->out, "fireable(");
        bool is_known = write_node(writer, NODE_TRANSITION, formula->parts[0]);
        g_string_append_c(writer->out, ')');
        return is_known;
    }
    case FORMULA_INITIAL:
        write_initial(writer);
        return true;
    case FORMULA_MAXIMUM:
        writer->unsupported = "a bound inside a formula";
        return true;
    case FORMULA_UNSUPPORTED:
        writer->unsupported = formula->text;
        return true;
    default:
        g_string_append(writer->out, formula->text);
        return true;
    }
}

bool formula_fail_length(const Phrase *formula, GError **error)
{
    return position_fail(formula->position, error, DOWSER_ERROR_INPUT,
                         "this expands to more than the limit of %d MiB", MAX_FORMULA_BYTES >> 20);
}

static bool write_formula(Writer *writer, const Phrase *formula, Level context)
{
    if (writer->depth == MAX_EXPR_DEPTH)
        return position_fail(formula->position, writer->error, DOWSER_ERROR_INPUT,
                             "this is nested deeper than the limit of %d", MAX_EXPR_DEPTH);
    if (writer->out->len > MAX_FORMULA_BYTES)
        return formula_fail_length(formula, writer->error);
    writer->depth++;
    bool is_written = write_by_kind(writer, formula, context);
    writer->depth--;
    return is_written;
}

static bool starts_with(const Phrase *formula, const char *letters)
{
    return formula->kind == FORMULA_TEMPORAL && g_str_has_prefix(formula->text, letters);
}

static bool is_reachability(const Phrase *formula)
{
    return (starts_with(formula, "EF") || starts_with(formula, "AG")) && !formula->text[2];
}

/* A formula such as `AX p` belongs to both CTL and LTL, which differ on it in a deadlock. The
 * contest tells them apart only by the property's id. */
static const char *logic_of(const Writer *writer, const Phrase *formula, const char *name)
{
    bool is_ctl = writer->pairs == writer->quantifiers && writer->pairs == writer->path_operators;
    bool is_ltl = writer->quantifiers == starts_with(formula, "A");
    if (is_ltl && (!is_ctl || (name && strstr(name, "-LTL"))))
        return "LTL: ";
    return is_ctl ? "CTL: " : "CTL*: ";
}

static bool write_query(Writer *writer, const Phrase *formula, const char *name)
{
    if (formula->kind == FORMULA_MAXIMUM) {
        g_string_append(writer->out, "sup: ");
        return write_formula(writer, formula->parts[0], LEVEL_ANY);
    }
    if (is_reachability(formula)) {
        g_string_append(writer->out, starts_with(formula, "E") ? "E<> " : "A[] ");
        if (!write_formula(writer, formula->parts[0], LEVEL_ANY))
            return false;
        if (writer->quantifiers + writer->path_operators == 0 && !writer->has_iff)
            return true;
        *writer =
            (Writer){writer->model, g_string_truncate(writer->out, 0), .error = writer->error};
    }
    bool is_written = write_formula(writer, formula, LEVEL_ANY);
    g_string_prepend(writer->out, logic_of(writer, formula, name));
    return is_written;
}

Source *formula_to_query(Model *model, const Phrase *formula, const char *name, GError **error)
{
    Arena *arena = model->network->pool->arena;
    g_autoptr(GString) text = g_string_new(NULL);
    Writer writer = {model, text, .error = error};
    if (!write_query(&writer, formula, name))
        return NULL;
    if (writer.unsupported)
        g_string_printf(text, "unsupported: %s", writer.unsupported);
    Source *query = source_new(arena, formula->position.source->name, text->str);
    query->context = name ? arena_strdup(arena, name) : NULL;
    return query;
}
