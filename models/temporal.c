#include "models/temporal.h"

#include "models/query_text.h"
#include "models/temporal_symbols.h"

enum {
    MAX_TEMPORAL_OPERATORS = MAX_EXPR_DEPTH,
};

typedef struct {
    ExprPool *pool;
    const Source *source;
    const Symbol *symbols;
    Logic logic;
    AtomReader *read_atom;
    void *data;
    uint32_t operator_count;
    GError **error;
    Source cursor; /* at the last atom */
} Reading;

/* The symbols [first, end). */
typedef struct {
    uint32_t first, end;
} Span;

static const Temporal *read_span(Reading *reading, Span span);

static Position position_of(const Reading *reading, Span span)
{
    uint32_t start = reading->symbols[span.first].start;
    return (Position){reading->source, start,
                      span.end > span.first ? reading->symbols[span.end - 1].end : start};
}

static const Temporal *fail(const Reading *reading, Span span, const char *message)
{
    position_fail(position_of(reading, span), reading->error, DOWSER_ERROR_INPUT, "%s", message);
    return NULL;
}

/* The limit also bounds the depth of the tree. */
static bool count_operators(Reading *reading, Span span, uint32_t count)
{
    reading->operator_count += count;
    return reading->operator_count <= MAX_TEMPORAL_OPERATORS ||
           position_fail(position_of(reading, span), reading->error, DOWSER_ERROR_INPUT,
                         "the formula has more than the limit of %d operators",
                         MAX_TEMPORAL_OPERATORS);
}

static const Temporal *node_new(ExprPool *pool, Temporal node)
{
    return arena_copy(pool->arena, &node, sizeof node);
}

static const Temporal *atom_new(const Reading *reading, const Expr *atom, Span span)
{
    return atom && expr_within_limits(atom, position_of(reading, span), reading->error)
               ? node_new(reading->pool, (Temporal){TEMPORAL_ATOM, .atom = atom})
               : NULL;
}

static const Temporal *read_condition(Reading *reading, Span span)
{
    Position position =
        query_text_advance(reading->pool->arena, &reading->cursor, position_of(reading, span));
    return atom_new(reading, reading->read_atom(reading->data, position, reading->error), span);
}

static const Temporal *unary(const Reading *reading, TemporalKind kind, const Temporal *operand)
{
    if (operand && operand->atom && kind == TEMPORAL_NOT)
        return node_new(reading->pool,
                        (Temporal){TEMPORAL_ATOM, .atom = expr_not(reading->pool, operand->atom)});
    return operand ? node_new(reading->pool, (Temporal){kind, .left = operand}) : NULL;
}

static const Expr *connect(ExprPool *pool, TemporalKind kind, const Expr *left, const Expr *right)
{
    if (kind != TEMPORAL_IFF)
        return (kind == TEMPORAL_AND ? expr_and : expr_or)(pool, left, right);
    return expr_or(pool, expr_and(pool, left, right),
                   expr_and(pool, expr_not(pool, left), expr_not(pool, right)));
}

static const Temporal *read_binary(Reading *reading, Span span, uint32_t middle)
{
    static const TemporalKind kinds[] = {[SYMBOL_IFF] = TEMPORAL_IFF,
                                         [SYMBOL_IMPLY] = TEMPORAL_OR,
                                         [SYMBOL_OR] = TEMPORAL_OR,
                                         [SYMBOL_AND] = TEMPORAL_AND,
                                         [SYMBOL_UNTIL] = TEMPORAL_UNTIL};
    const Symbol *symbol = &reading->symbols[middle];
    TemporalKind kind =
        reading->source->text[symbol->start] == 'R' ? TEMPORAL_RELEASE : kinds[symbol->kind];
    const Temporal *left = read_span(reading, (Span){span.first, middle});
    const Temporal *right = left ? read_span(reading, (Span){middle + 1, span.end}) : NULL;
    if (!right)
        return NULL;
    if (symbol->kind == SYMBOL_IMPLY)
        left = unary(reading, TEMPORAL_NOT, left);
    if (left->atom && right->atom && symbol->kind != SYMBOL_UNTIL)
        return atom_new(reading, connect(reading->pool, kind, left->atom, right->atom), span);
    return node_new(reading->pool, (Temporal){kind, .left = left, .right = right});
}

static TemporalKind kind_of_letter(char letter)
{
    switch (letter) {
    case 'A':
        return TEMPORAL_ALL;
    case 'E':
        return TEMPORAL_EXISTS;
    case 'X':
        return TEMPORAL_NEXT;
    default:
        return letter == 'F' || letter == '<' ? TEMPORAL_FINALLY : TEMPORAL_GLOBALLY;
    }
}

static const Temporal *read_prefix(Reading *reading, Span span)
{
    const Symbol *symbol = &reading->symbols[span.first];
    const char *letters = reading->source->text + symbol->start;
    uint32_t count = g_ascii_isalpha(*letters) ? symbol->end - symbol->start : 1;
    if (!count_operators(reading, span, count - 1))
        return NULL;
    const Temporal *formula = read_span(reading, (Span){span.first + 1, span.end});
    while (count-- > 0)
        formula = unary(reading, kind_of_letter(letters[count]), formula);
    return formula;
}

/* In CTL, U divides the whole of its brackets, and elsewhere it binds more tightly than `&&`. */
static int looseness(const Reading *reading, SymbolKind kind)
{
    return kind == SYMBOL_UNTIL && reading->logic == LOGIC_CTL ? SYMBOL_UNTIL + 2
                                                               : SYMBOL_UNTIL + 1 - (int)kind;
}

/* The loosest operator outside brackets, a binder, or else `span.end`. Among equal ones, `&&` and
 * `||` leave as much as they can to one atom, and the others group to the right. */
static uint32_t find_middle(const Reading *reading, Span span)
{
    const Symbol *symbols = reading->symbols;
    uint32_t middle = span.end;
    int loosest = 0;
    for (uint32_t at = span.first; at < span.end; at = symbols[at].next) {
        SymbolKind kind = symbols[at].kind;
        if (kind == SYMBOL_BINDER && symbols[at].next_foreign < span.end)
            return at;
        bool is_longer_atom =
            (kind == SYMBOL_AND || kind == SYMBOL_OR) && at < symbols[span.first].next_foreign;
        if (looseness(reading, kind) + is_longer_atom > loosest) {
            loosest = looseness(reading, kind);
            middle = at;
        }
        if (kind == SYMBOL_BINDER)
            break;
    }
    return middle;
}

static const Temporal *read_span(Reading *reading, Span span)
{
    const Symbol *first = &reading->symbols[span.first];
    if (first->next_foreign >= span.end)
        return read_condition(reading, span);
    if (!count_operators(reading, span, 1))
        return NULL;
    uint32_t middle = find_middle(reading, span);
    if (middle < span.end && reading->symbols[middle].kind == SYMBOL_BINDER)
        return fail(reading, (Span){middle, middle + 1},
                    "this cannot reach over a temporal operator; close it with parentheses");
    if (middle < span.end)
        return read_binary(reading, span, middle);
    if (first->kind == SYMBOL_PREFIX)
        return read_prefix(reading, span);
    if (first->kind == SYMBOL_NOT)
        return unary(reading, TEMPORAL_NOT, read_span(reading, (Span){span.first + 1, span.end}));
    if (first->kind == SYMBOL_OPEN && first->next == span.end)
        return read_span(reading, (Span){span.first + 1, span.end - 1});
    return fail(reading, (Span){first->next_foreign, first->next_foreign + 1},
                "this operator cannot stand inside a condition on one state");
}

static bool is_quantifier(const Temporal *formula)
{
    return formula->kind == TEMPORAL_ALL || formula->kind == TEMPORAL_EXISTS;
}

static bool is_about_paths(const Temporal *formula)
{
    return formula && !is_quantifier(formula) &&
           (formula->kind >= TEMPORAL_NEXT || is_about_paths(formula->left) ||
            is_about_paths(formula->right));
}

static bool has_quantifier(const Temporal *formula)
{
    return formula && (is_quantifier(formula) || has_quantifier(formula->left) ||
                       has_quantifier(formula->right));
}

static bool is_ctl(const Temporal *formula)
{
    if (!formula)
        return true;
    const Temporal *inner = is_quantifier(formula) ? formula->left : formula;
    return (inner->kind >= TEMPORAL_NEXT) == is_quantifier(formula) && is_ctl(inner->left) &&
           is_ctl(inner->right);
}

const Temporal *temporal_read(ExprPool *pool, Position text, Logic logic, AtomReader *read_atom,
                              void *data, GError **error)
{
    g_autoptr(GArray) symbols = temporal_symbols(text, error);
    if (!symbols)
        return NULL;
    Reading reading = {pool,      text.source, (Symbol *)symbols->data, logic,
                       read_atom, data,        .error = error};
    Span whole = {0, symbols->len - 1};
    const Temporal *formula = read_span(&reading, whole);
    if (!formula)
        return NULL;
    if (logic == LOGIC_CTL && !is_ctl(formula))
        return fail(&reading, whole,
                    "in CTL, A and E come in pairs with X, F, G, U and R, as in 'AG p' and "
                    "'E (p U q)'");
    if (logic == LOGIC_LTL ? formula->kind != TEMPORAL_ALL : is_about_paths(formula))
        formula = unary(&reading, TEMPORAL_ALL, formula);
    if (logic == LOGIC_LTL && has_quantifier(formula->left))
        return fail(&reading, whole, "LTL has no path quantifier, but for one A before it all");
    return formula;
}

static const Temporal *without_negations(const Temporal *formula, bool *is_negated)
{
    for (; formula->kind == TEMPORAL_NOT; formula = formula->left)
        *is_negated = !*is_negated;
    return formula;
}

const Expr *temporal_goal(ExprPool *pool, const Temporal *formula, bool *is_possibility)
{
    bool is_negated = false;
    formula = without_negations(formula, &is_negated);
    if (!is_quantifier(formula))
        return NULL;
    bool is_existential = formula->kind == TEMPORAL_EXISTS;
    bool is_path_negated = false;
    const Temporal *path = without_negations(formula->left, &is_path_negated);
    bool is_finally = is_existential != is_path_negated;
    if (path->kind != (is_finally ? TEMPORAL_FINALLY : TEMPORAL_GLOBALLY) || !path->left->atom)
        return NULL;
    *is_possibility = is_existential != is_negated;
    return is_finally ? path->left->atom : expr_not(pool, path->left->atom);
}
