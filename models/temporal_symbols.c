#include "models/temporal_symbols.h"

#include "models/query_text.h"

#include <string.h>

static const struct {
    const char *text;
    SymbolKind kind;
} spellings[] = {
    {"<->", SYMBOL_IFF},  {"->", SYMBOL_IMPLY},      {"imply", SYMBOL_IMPLY},
    {"||", SYMBOL_OR},    {"or", SYMBOL_OR},         {"&&", SYMBOL_AND},
    {"and", SYMBOL_AND},  {"!=", SYMBOL_OTHER},      {"!", SYMBOL_NOT},
    {"not", SYMBOL_NOT},  {"[]", SYMBOL_PREFIX},     {"<>", SYMBOL_PREFIX},
    {"(", SYMBOL_OPEN},   {"[", SYMBOL_OPEN},        {")", SYMBOL_CLOSE},
    {"]", SYMBOL_CLOSE},  {"forall", SYMBOL_BINDER}, {"exists", SYMBOL_BINDER},
    {"?", SYMBOL_BINDER},
};

static bool is_in_word(char character)
{
    return g_ascii_isalnum(character) || character & 0x80 ||
           (character && strchr("_.#'", character));
}

/* An arrow with no spaces around it selects a variable of a process, as in DVE. */
static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_in_word(at[length])) {
        length++;
        if (at[length] == '-' && at[length + 1] == '>' && is_in_word(at[length + 2]))
            length += 2;
    }
    return length;
}

static Symbol read_symbol(const char *text, uint32_t start)
{
    const char *at = text + start;
    size_t word = *at == '"' ? query_text_token_length(at) : word_length(at);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (*at != *spellings[i].text)
            continue;
        size_t length = strlen(spellings[i].text);
        if (strncmp(at, spellings[i].text, length) == 0 && (word == 0 || word == length))
            return (Symbol){spellings[i].kind, start, .end = start + length};
    }
    return (Symbol){word ? SYMBOL_WORD : SYMBOL_OTHER, start, .end = start + MAX(word, 1)};
}

static bool fail_unmatched(Position text, const Symbol *bracket, GError **error)
{
    return position_fail((Position){text.source, bracket->start, bracket->end}, error,
                         DOWSER_ERROR_INPUT, "this bracket has no partner");
}

static bool match_brackets(Position text, Symbol *symbols, GError **error)
{
    const char *characters = text.source->text;
    Symbol *open = NULL; /* whose `next` leads to the enclosing one, from 1, until it is closed */
    for (Symbol *symbol = symbols; symbol->kind != SYMBOL_END; symbol++) {
        symbol->next = symbol - symbols + 1;
        if (symbol->kind == SYMBOL_OPEN) {
            symbol->next = open ? open - symbols + 1 : 0;
            open = symbol;
        } else if (symbol->kind == SYMBOL_CLOSE) {
            if (!open || (characters[open->start] == '(') != (characters[symbol->start] == ')'))
                return fail_unmatched(text, symbol, error);
            uint32_t enclosing = open->next;
            open->next = symbol->next;
            open = enclosing ? &symbols[enclosing - 1] : NULL;
        }
    }
    return !open || fail_unmatched(text, open, error);
}

/* `A(1).safe` and `X[i]` are atoms. */
static bool starts_operand(const char *text, const Symbol *symbols, const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_OPEN)
        return symbol->kind == SYMBOL_WORD || symbol->kind == SYMBOL_NOT ||
               symbol->kind == SYMBOL_PREFIX ||
               (symbol->kind == SYMBOL_BINDER && text[symbol->start] != '?');
    return symbol->next_foreign < symbol->next ||
           (text[symbol->start] == '(' && text[symbols[symbol->next].start] != '.');
}

/* A word such as AG or U is an operator only if it stands where a name cannot. */
static SymbolKind classify_word(const char *text, const Symbol *symbols, const Symbol *word)
{
    const char *at = text + word->start;
    uint32_t length = word->end - word->start;
    SymbolKind before = word > symbols ? word[-1].kind : SYMBOL_OPEN;
    if (before == SYMBOL_OTHER || !starts_operand(text, symbols, word + 1))
        return SYMBOL_WORD;
    if (length == 1 && (*at == 'U' || *at == 'R'))
        return before == SYMBOL_WORD || before == SYMBOL_CLOSE ? SYMBOL_UNTIL : SYMBOL_WORD;
    return strspn(at, "AEFGX") >= length ? SYMBOL_PREFIX : SYMBOL_WORD;
}

static bool is_foreign(const char *text, const Symbol *symbol)
{
    return symbol->kind == SYMBOL_PREFIX || symbol->kind == SYMBOL_UNTIL ||
           symbol->kind == SYMBOL_IFF ||
           (symbol->kind == SYMBOL_IMPLY && text[symbol->start] == '-');
}

GArray *temporal_symbols(Position text, GError **error)
{
    const char *characters = text.source->text;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Symbol));
    for (uint32_t at = text.start; (at += strspn(characters + at, " \t\n\r\f\v")) < text.end;) {
        Symbol symbol = read_symbol(characters, at);
        g_array_append_val(list, symbol);
        at = symbol.end;
    }
    Symbol end = {SYMBOL_END, text.end, text.end, list->len, list->len};
    Symbol *symbols = (Symbol *)g_array_append_val(list, end)->data;
    if (!match_brackets(text, symbols, error))
        return NULL;
    for (uint32_t i = list->len - 1; i-- > 0;) {
        if (symbols[i].kind == SYMBOL_BINDER && characters[symbols[i].start] != '?' &&
            symbols[i + 1].kind != SYMBOL_OPEN) /* a name, where the language has no quantifiers */
            symbols[i].kind = SYMBOL_WORD;
        else if (symbols[i].kind == SYMBOL_WORD)
            symbols[i].kind = classify_word(characters, symbols, &symbols[i]);
        symbols[i].next_foreign =
            is_foreign(characters, &symbols[i]) ? i : symbols[i + 1].next_foreign;
    }
    return g_steal_pointer(&list);
}
