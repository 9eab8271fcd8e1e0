/* The tokens of TChecker's format. Each mode has its own words, so a label may be called `end` and
 * a variable `not`. */
#include "models/tchecker/grammar.tab.h"

#include <string.h>

typedef enum {
    MODE_DECLARATIONS,
    MODE_ATTRIBUTES,
    MODE_PROGRAM,
    MODE_QUERY,
} Mode;

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "(*cursor)";
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    name = [A-Za-z_$] [A-Za-z0-9_.]*;
    space = [ \t\n];
*/

static int scan_declaration(const unsigned char **cursor)
{
    /*!re2c
        [ \t]+ | "#" [^\n\x00]* { return SKIPPED; }
        "\n"         { return TOKEN_NEWLINE; }
        "system"     { return TOKEN_SYSTEM; }
        "process"    { return TOKEN_PROCESS; }
        "event"      { return TOKEN_EVENT; }
        "clock"      { return TOKEN_CLOCK; }
        "int"        { return TOKEN_INT; }
        "location"   { return TOKEN_LOCATION; }
        "edge"       { return TOKEN_EDGE; }
        "sync"       { return TOKEN_SYNC; }
        name         { return TOKEN_NAME; }
        [-+]? [0-9]+ { return TOKEN_NUMBER; }
        [:@?{}]      { return (*cursor)[-1]; }
        *            { return TOKEN_TCHECKER_YYUNDEF; }
    */
}

static int scan_attribute(const unsigned char **cursor)
{
    const unsigned char *marker = NULL;
    /*!re2c
        space+                      { return SKIPPED; }
        name space* ":" [^:{}#\x00]* { return TOKEN_ATTRIBUTE; }
        name                        { return TOKEN_NAME; }
        [:}]                        { return (*cursor)[-1]; }
        *                           { return TOKEN_TCHECKER_YYUNDEF; }
    */
}

static int scan_expression(const unsigned char **cursor, bool in_query)
{
    const unsigned char *marker = NULL;
    /*!re2c
        space+     { return SKIPPED; }
        "if"       { return TOKEN_IF; }
        "then"     { return TOKEN_THEN; }
        "else"     { return TOKEN_ELSE; }
        "end"      { return in_query ? TOKEN_NAME : TOKEN_END; }
        "while"    { return in_query ? TOKEN_NAME : TOKEN_WHILE; }
        "do"       { return in_query ? TOKEN_NAME : TOKEN_DO; }
        "local"    { return in_query ? TOKEN_NAME : TOKEN_LOCAL; }
        "nop"      { return in_query ? TOKEN_NAME : TOKEN_NOP; }
        "and"      { return in_query ? TOKEN_AND : TOKEN_NAME; }
        "or"       { return in_query ? TOKEN_OR : TOKEN_NAME; }
        "not"      { return in_query ? '!' : TOKEN_NAME; }
        "imply"    { return in_query ? TOKEN_IMPLY : TOKEN_NAME; }
        "deadlock" { return in_query ? TOKEN_DEADLOCK : TOKEN_NAME; }
        ["] [^"\n\x00]* ["] { return in_query ? TOKEN_LABEL : TOKEN_TCHECKER_YYUNDEF; }
        name       { return TOKEN_NAME; }
        [0-9]+     { return TOKEN_NUMBER; }
        "&&"       { return TOKEN_AND; }
        "||"       { return TOKEN_OR; }
        "=="       { return TOKEN_EQUAL; }
        "!="       { return TOKEN_NOT_EQUAL; }
        "<"        { return TOKEN_LESS; }
        "<="       { return TOKEN_LESS_EQUAL; }
        ">"        { return TOKEN_GREATER; }
        ">="       { return TOKEN_GREATER_EQUAL; }
        [-+*/%!=;()[\]] { return (*cursor)[-1]; }
        *          { return TOKEN_TCHECKER_YYUNDEF; }
    */
}

static int scan(const unsigned char **cursor, int mode)
{
    if (mode == MODE_DECLARATIONS)
        return scan_declaration(cursor);
    if (mode == MODE_ATTRIBUTES)
        return scan_attribute(cursor);
    return scan_expression(cursor, mode == MODE_QUERY);
}

static Phrase *attribute_new(Parse *parser, Position position)
{
    const char *text = position.source->text + position.start;
    Position key = {position.source, position.start, position.start + strcspn(text, " \t\n:")};
    Position value = {position.source, position.start + strcspn(text, ":") + 1, position.end};
    return PHRASE(TCHECKER_ATTRIBUTE, position, phrase_word(parser, PHRASE_NAME, key),
                phrase_new(parser, PHRASE_TEXT, value, NULL, 0));
}

/* Gives `token` its value, or turns it into an error. */
static int complete(Parse *parser, int token, Position position, Phrase **value)
{
    switch (token) {
    case TOKEN_NAME:
        *value = phrase_word(parser, PHRASE_NAME, position);
        break;
    case TOKEN_LABEL:
        *value = phrase_word(parser, PHRASE_LABEL,
                           (Position){position.source, position.start + 1, position.end - 1});
        break;
    case TOKEN_NUMBER:
        *value = parse_read_number(parser, position);
        return *value ? token : TOKEN_TCHECKER_YYerror;
    case TOKEN_ATTRIBUTE:
        *value = attribute_new(parser, position);
        break;
    case '{':
    case '}':
        parser->mode = token == '{' ? MODE_ATTRIBUTES : MODE_DECLARATIONS;
        break;
    case TOKEN_TCHECKER_YYUNDEF:
        parse_refuse_character(parser, position);
        return TOKEN_TCHECKER_YYerror;
    default:
        break;
    }
    return token;
}

int tchecker_yylex(Phrase **value, Position *position, Parse *parser)
{
    *value = NULL;
    int token = parse_next_token(parser, scan, position);
    return complete(parser, token, *position, value);
}

const Phrase *tchecker_parse(Arena *arena, TcheckerText kind, Position text, GError **error)
{
    static const struct {
        int token;
        Mode mode;
    } starts[] = {
        [TCHECKER_FILE] = {TOKEN_START_FILE, MODE_DECLARATIONS},
        [TCHECKER_EXPRESSION] = {TOKEN_START_EXPRESSION, MODE_PROGRAM},
        [TCHECKER_STATEMENTS] = {TOKEN_START_STATEMENTS, MODE_PROGRAM},
        [TCHECKER_QUERY] = {TOKEN_START_EXPRESSION, MODE_QUERY},
    };
    Parse parser = {arena, text, starts[kind].token, starts[kind].mode, .error = error};
    return tchecker_yyparse(&parser) == 0 ? parser.tree : NULL;
}
