#include "models/query.h"

#include "models/query_text.h"
#include "models/syntax/xml.h"

#include <string.h>

#define START "\\A\\s*"
#define DIAMOND "\\s*<\\s*>"
#define BOX "\\s*\\[\\s*\\]"

/* The first row that matches a formula gives its kind. What follows the match is the operand. */
static const struct {
    const char *pattern;
    QueryKind kind;
    const char *refusal;
} forms[] = {
    {START "property\\s+\\w", QUERY_UNSUPPORTED, "DVE property processes"},
    {START "(?:Pr|Pmax|Pmin)\\b", QUERY_UNSUPPORTED, "probability queries (Pr)"},
    {START "simulate\\b", QUERY_UNSUPPORTED, "simulation queries (simulate)"},
    {START "(?:strategy|saveStrategy|loadStrategy)\\b", QUERY_UNSUPPORTED, "strategies"},
    {START "(?:min|max)(?:E|Pr)\\b", QUERY_UNSUPPORTED, "learning queries (minE, maxE)"},
    {START "(?:E" DIAMOND "\\s*|\\{[^}]*\\}\\s*)?control(?:\\s*:|_t\\s*\\*)", QUERY_UNSUPPORTED,
     "timed games (control:)"},
    {START "bounds\\s*[:{]", QUERY_UNSUPPORTED, "interval queries (bounds)"},
    {START "sat\\s*:", QUERY_UNSUPPORTED, "live sequence charts (sat:)"},
    {"[\\w)\\]]\\s+under\\s+\\w+\\s*\\z", QUERY_UNSUPPORTED, "queries under a strategy"},
    {"-->", QUERY_UNSUPPORTED, "leads-to queries (-->)"},
    {START "E" BOX DIAMOND, QUERY_UNSUPPORTED, "cycle queries (E[]<>)"},
    {START "A" BOX DIAMOND "|" START "A" DIAMOND, QUERY_UNSUPPORTED, "liveness queries (A<>)"},
    {START "E" BOX, QUERY_UNSUPPORTED, "liveness queries (E[])"},
    {START "[AE](?:" DIAMOND "|" BOX ")(?s:.*?)\\b[AE](?:" DIAMOND "|" BOX ")", QUERY_UNSUPPORTED,
     "nested path quantifiers"},
    {START "E" DIAMOND, QUERY_POSSIBLY, NULL},
    {START "A" BOX, QUERY_INVARIANTLY, NULL},
    {START "sup\\s*(?=[:{])", QUERY_SUPREMUM, NULL},
    {START "inf\\s*(?=[:{])", QUERY_INFIMUM, NULL},
    {START "[AE]\\s*[[(](?s:.*)\\s[UW]\\s", QUERY_UNSUPPORTED, "until queries (U, W)"},
    {START "E\\s*\\[", QUERY_UNSUPPORTED, "expected-value queries (E[...])"},
};

static const struct {
    const char *prefix, *refusal;
} logics[] = {
    [LOGIC_CTL] = {"CTL", "CTL formulas other than EF and AG"},
    [LOGIC_LTL] = {"LTL", "LTL formulas other than G"},
    [LOGIC_CTL_STAR] = {"CTL*", "CTL* formulas"},
};

static Arena *arena_of(const Model *model)
{
    return model->network->pool->arena;
}

/* Reads an expression that leaves the state alone. */
static bool read_term(Model *model, Position position, Term *term, GError **error)
{
    const Source *text = position_extract(arena_of(model), position);
    if (text->length == strspn(text->text, " \t\n"))
        return position_fail(position, error, DOWSER_ERROR_INPUT, "an expression is missing here");
    if (!model->reader->read_term(model, text, term, error) ||
        !expr_within_limits(term->expr, position, error))
        return false;
    return !(term->expr->flags & EXPR_CHANGES_STATE) ||
           position_fail(position, error, DOWSER_ERROR_INPUT,
                         "a query must not change a variable or clock; to compare, write '=='");
}

static const Expr *read_condition(void *model, Position position, GError **error)
{
    Term term = {0};
    if (!read_term(model, position, &term, error))
        return NULL;
    if (term.is_clock)
        position_fail(position, error, DOWSER_ERROR_INPUT,
                      "a clock is not a condition; compare it with an integer");
    else if (!expr_is_formula(term.expr))
        position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock comparison or 'deadlock' under an operator other than "
                      "'and', 'or', 'not' and 'imply' is not supported");
    else
        return expr_truth(((Model *)model)->network->pool, term.expr);
    return NULL;
}

static bool read_goal(Model *model, Position position, Query *query, GError **error)
{
    const Expr *condition = read_condition(model, position, error);
    if (!condition)
        return false;
    query->goal =
        query->kind == QUERY_INVARIANTLY ? expr_not(model->network->pool, condition) : condition;
    return expr_within_limits(query->goal, position, error);
}

/* Takes the text before the next `stop` off `rest`, and the stop too. False if there is none. */
static bool take_until(Position *rest, char stop, Position *taken)
{
    *taken = (Position){rest->source, rest->start, query_text_find(*rest, stop)};
    rest->start = MIN(taken->end + 1, rest->end);
    return taken->end < rest->end;
}

static bool read_terms(Model *model, Position rest, Query *query, GError **error)
{
    Position item = {0};
    query->term_count = 1;
    for (Position ahead = rest; take_until(&ahead, ',', &item);)
        query->term_count++;
    Term *terms = ARENA_NEW(arena_of(model), Term, query->term_count);
    query->terms = terms;
    query->term_texts = ARENA_NEW(arena_of(model), const char *, query->term_count);
    Source cursor = {0};
    for (uint32_t i = 0; i < query->term_count; i++) {
        take_until(&rest, ',', &item);
        item = query_text_advance(arena_of(model), &cursor, item);
        if (!read_term(model, item, &terms[i], error))
            return false;
        if (terms[i].expr->flags & EXPR_SYMBOLIC)
            return position_fail(item, error, DOWSER_ERROR_INPUT,
                                 "'sup' and 'inf' need an integer or a clock here");
        query->term_texts[i] = query_text_on_one_line(arena_of(model), item);
    }
    return true;
}

/* `{p}: terms` or `: terms` */
static bool read_extremum(Model *model, Position rest, Query *query, GError **error)
{
    const char *text = rest.source->text;
    Position part = {0};
    query->goal = expr_constant(model->network->pool, 1);
    if (text[rest.start] == '{') {
        rest.start++;
        if (!take_until(&rest, '}', &part))
            return position_fail(part, error, DOWSER_ERROR_INPUT, "this condition lacks its '}'");
        if (!read_goal(model, part, query, error))
            return false;
        rest.start += strspn(text + rest.start, " \t\n");
    }
    if (text[rest.start] != ':')
        return position_fail(rest, error, DOWSER_ERROR_INPUT, "':' is missing before the terms");
    rest.start++;
    return read_terms(model, rest, query, error);
}

/* Sets the kind of `query`, and moves `rest` on to the operand. */
static bool read_form(Position *rest, Query *query, GError **error)
{
    g_autofree char *text = query_text_without_quotations(rest->source);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GRegex) regex = g_regex_new(forms[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (!g_regex_match(regex, text, 0, &match))
            continue;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        rest->start = end;
        query->kind = forms[i].kind;
        query->refusal = forms[i].refusal;
        return true;
    }
    rest->start = strspn(rest->source->text, " \t\n");
    return position_fail(*rest, error, DOWSER_ERROR_INPUT,
                         "a query starts with 'E<>' (can this hold?), 'A[]' (does it always "
                         "hold?), 'sup:', 'inf:', 'CTL:' or 'LTL:'");
}

/* Takes `prefix` and a colon off `rest`, if it starts with them. */
static bool take_prefix(Position *rest, const char *prefix)
{
    const char *text = rest->source->text;
    const char *at = text + rest->start + strspn(text + rest->start, " \t\n");
    if (strncmp(at, prefix, strlen(prefix)) != 0)
        return false;
    at += strlen(prefix);
    at += strspn(at, " \t\n");
    if (*at == ':')
        rest->start = (uint32_t)(at + 1 - text);
    return *at == ':';
}

static bool read_temporal(Model *model, Position rest, Logic logic, Query *query, GError **error)
{
    ExprPool *pool = model->network->pool;
    query->temporal = temporal_read(pool, rest, logic, read_condition, model, error);
    if (!query->temporal)
        return false;
    bool is_possibility = false;
    query->goal = temporal_goal(pool, query->temporal, &is_possibility);
    if (query->goal) {
        query->kind = is_possibility ? QUERY_POSSIBLY : QUERY_INVARIANTLY;
    } else {
        query->kind = QUERY_UNSUPPORTED;
        query->refusal = logics[logic].refusal;
    }
    return true;
}

static bool read_formula(Model *model, Position rest, Query *query, GError **error)
{
    for (Logic logic = 0; logic < G_N_ELEMENTS(logics); logic++)
        if (take_prefix(&rest, logics[logic].prefix))
            return read_temporal(model, rest, logic, query, error);
    if (take_prefix(&rest, "unsupported")) /* what another tool's formula has been turned into */
        return position_fail(rest, error, DOWSER_ERROR_UNSUPPORTED, "%s",
                             query_text_on_one_line(arena_of(model), rest));
    if (!read_form(&rest, query, error))
        return false;
    if (query->kind == QUERY_SUPREMUM || query->kind == QUERY_INFIMUM)
        return read_extremum(model, rest, query, error);
    return query->kind == QUERY_UNSUPPORTED || read_goal(model, rest, query, error);
}

/* The message of a diagnostic, without its place and quotation. */
static const char *bare_message(Arena *arena, const char *diagnostic)
{
    static const char severity[] = "error: ";
    const char *found = strstr(diagnostic, severity);
    const char *message = found ? found + strlen(severity) : diagnostic;
    return arena_strndup(arena, message, strcspn(message, "\n"));
}

const Query *query_read(Model *model, const Source *formula, GError **error)
{
    Arena *arena = arena_of(model);
    const Source *clean = query_text_clean(arena, formula, error);
    if (!clean)
        return NULL;
    Query *query = ARENA_NEW(arena, Query, 1);
    query->text = query_text_on_one_line(arena, source_whole(clean));
    query->name = formula->context;
    g_autoptr(GError) cause = NULL;
    if (read_formula(model, source_whole(clean), query, &cause))
        return query;
    if (!g_error_matches(cause, DOWSER_ERROR, DOWSER_ERROR_UNSUPPORTED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    *query = (Query){QUERY_UNSUPPORTED, query->text, .name = query->name,
                     .refusal = bare_message(arena, cause->message)};
    return query;
}

GPtrArray *query_file_read(Model *model, const char *name, GBytes *bytes, uint32_t only,
                           GError **error)
{
    if (model->reader->read_formulas)
        return model->reader->read_formulas(model, name, bytes, only, error);
    if (xml_is_likely(bytes)) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s: error: only a Petri net can have its queries in XML", name);
        return NULL;
    }
    const Source *file = source_decode(arena_of(model), name, bytes, error);
    return file ? query_text_split(arena_of(model), file, error) : NULL;
}

GPtrArray *query_file_load(Model *model, const char *path, uint32_t only, GError **error)
{
    g_autoptr(GBytes) bytes = source_read_bytes(path, error);
    return bytes ? query_file_read(model, path, bytes, only, error) : NULL;
}

/* Expressions have no types, so their shape tells. An integer variable of range 0..1 is a number.
 */
static bool is_condition(const Network *network, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_BINARY:
        return operator_compares(expr->op);
    case EXPR_SEQUENCE:
        return is_condition(network, expr->operands[1]);
    case EXPR_LOAD:
        if (expr->storage == STORAGE_CELL)
            return network->cells[expr->operands[0]->range.min].kind == CELL_BOOLEAN;
        return expr->storage == STORAGE_TEMP && interval_includes(INTERVAL_BOOLEAN, expr->range);
    default:
        return expr->kind == EXPR_AND || expr->kind == EXPR_OR;
    }
}

const Expr *query_read_hint(Model *model, const Source *hint, GError **error)
{
    Position position = source_whole(hint);
    GError *cause = NULL; /* readers rely on having one, and `error` may be NULL */
    Term term = {0};
    if (!read_term(model, position, &term, &cause)) {
        g_propagate_error(error, cause);
        return NULL;
    }
    if (term.is_clock || term.expr->flags & EXPR_SYMBOLIC) {
        position_fail(position, error, DOWSER_ERROR_INPUT,
                      "a hint may use variables and locations, but not clocks or 'deadlock'");
        return NULL;
    }
    return is_condition(model->network, term.expr) ? expr_not(model->network->pool, term.expr)
                                                   : term.expr;
}
