/* The tokens of conditions on nets. */
#include "models/net/read/term_grammar.tab.h"

#include <string.h>

enum {
    QUOTED = SKIPPED - 1,
    OPEN_QUOTE = SKIPPED - 2,
};

static int scan(const unsigned char **cursor, G_GNUC_UNUSED int mode)
{
    const unsigned char *marker = NULL;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = "(*cursor)";
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        letter = [A-Za-z_\x80-\xff];
        escape = "\\" (["\\] | [0-3] [0-7] [1-7] | [0-3] [1-7] "0" | [1-3] "00");

        [ \t\n\f]+                          { return SKIPPED; }
        "deadlock"                          { return TOKEN_DEADLOCK; }
        "false"                             { return TOKEN_FALSE; }
        "fireable"                          { return TOKEN_FIREABLE; }
        "true"                              { return TOKEN_TRUE; }
        "imply" | "->"                      { return TOKEN_IMPLY; }
        "and" | "&&"                        { return TOKEN_AND; }
        "or" | "||"                         { return TOKEN_OR; }
        "not" | "!"                         { return TOKEN_NOT; }
        letter (letter | [0-9.#'])*         { return TOKEN_NAME; }
        ["] ([^"\\\n\x00] | escape)* ["]    { return QUOTED; }
        ["]                                 { return OPEN_QUOTE; }
        [0-9]+                              { return TOKEN_NUMBER; }
        "==" | "="                          { return TOKEN_EQUAL; }
        "!="                                { return TOKEN_NOT_EQUAL; }
        "<="                                { return TOKEN_LESS_EQUAL; }
        ">="                                { return TOKEN_GREATER_EQUAL; }
        [-+*/%<>,()]                        { return (*cursor)[-1]; }
        *                                   { return TOKEN_TERM_YYUNDEF; }
    */
}

static Phrase *read_quoted(Parse *parser, Position position)
{
    Phrase *name = phrase_word(parser, PHRASE_NAME,
                               (Position){position.source, position.start + 1, position.end - 1});
    g_autofree char *text = g_strcompress(name->text);
    name->text = arena_strdup(parser->arena, text);
    return name;
}

/* The contest has such numbers, and one property must not stop the others. */
static Phrase *read_number(Parse *parser, Position position)
{
    if (g_ascii_strtoll(position.source->text + position.start, NULL, 10) <= INT32_MAX)
        return parse_read_number(parser, position);
    position_fail(position, parser->error, DOWSER_ERROR_UNSUPPORTED,
                  "numbers that do not fit in 32 bits");
    return NULL;
}

int term_yylex(Phrase **value, Position *position, Parse *parser)
{
    *value = NULL;
    int token = parse_next_token(parser, scan, position);
    switch (token) {
    case TOKEN_NAME:
        *value = phrase_word(parser, PHRASE_NAME, *position);
        return token;
    case QUOTED:
        *value = read_quoted(parser, *position);
        return TOKEN_NAME;
    case TOKEN_NUMBER:
        *value = read_number(parser, *position);
        return *value ? token : TOKEN_TERM_YYerror;
    case OPEN_QUOTE:
        parse_fail(position, parser,
                   "this name lacks its closing '\"', or has a '\\' that is not written as '\\\\'");
        return TOKEN_TERM_YYerror;
    case TOKEN_TERM_YYUNDEF:
        position_fail(*position, parser->error, DOWSER_ERROR_INPUT,
                      "unexpected character; a name that has it goes in double quotes");
        return TOKEN_TERM_YYerror;
    default:
        return token;
    }
}

const Phrase *net_parse_term(Arena *arena, const Source *text, GError **error)
{
    Parse parser = {arena, source_whole(text), .error = error};
    return term_yyparse(&parser) == 0 ? parser.tree : NULL;
}

bool net_name_is_plain(const char *name)
{
    const unsigned char *cursor = (const unsigned char *)name;
    bool may_be_temporal = name[strspn(name, "AEFGXURW")] == '\0';
    return !may_be_temporal && g_str_is_ascii(name) && scan(&cursor, 0) == TOKEN_NAME && !*cursor;
}
