/* The tokens of LoLA's nets and formulas. A name may hold nearly anything, so an operator needs
 * spaces around it. */
#include "models/net/read/lola_grammar.tab.h"

#include <string.h>

enum {
    OPEN_COMMENT = SKIPPED - 1,
};

/*!rules:re2c:shared
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "(*cursor)";
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    [ \t\n\f]+ | "{" [^}\x00]* "}"       { return SKIPPED; }
    "{"                                  { return OPEN_COMMENT; }
    [,;:()]                              { return (*cursor)[-1]; }
    [^,;:(){}\x00-\x20\x7f]+             { return TOKEN_NAME; }
    *                                    { return TOKEN_LOLA_YYUNDEF; }
*/

static int scan_net(const unsigned char **cursor)
{
    const unsigned char *marker = NULL;
    /*!re2c
        "CONSUME"         { return TOKEN_CONSUME; }
        "FAIR"            { return TOKEN_FAIR; }
        "MARKING"         { return TOKEN_MARKING; }
        "PLACE"           { return TOKEN_PLACE; }
        "PRODUCE"         { return TOKEN_PRODUCE; }
        "SAFE"            { return TOKEN_SAFE; }
        "STRONG" | "WEAK" { return TOKEN_STRENGTH; }
        "TRANSITION"      { return TOKEN_TRANSITION; }
        [0-9]+            { return TOKEN_NUMBER; }
        !use:shared;
    */
}

static int scan_formula(const unsigned char **cursor)
{
    const unsigned char *marker = NULL;
    /*!re2c
        "AND"                         { return TOKEN_AND; }
        "FIREABLE"                    { return TOKEN_FIREABLE; }
        "FORMULA"                     { return TOKEN_FORMULA; }
        "IMPOSSIBLE"                  { return TOKEN_IMPOSSIBLE; }
        "INITIAL"                     { return TOKEN_INITIAL; }
        "INVARIANT"                   { return TOKEN_INVARIANT; }
        "MAX"                         { return TOKEN_MAX; }
        "NOT"                         { return TOKEN_NOT; }
        "OR"                          { return TOKEN_OR; }
        "REACHABLE"                   { return TOKEN_REACHABLE; }
        "XOR"                         { return TOKEN_XOR; }
        "oo"                          { return TOKEN_OMEGA; }
        "RELEASE"                     { return TOKEN_RELEASE; }
        "UNTIL"                       { return TOKEN_UNTIL; }
        "TRUE" | "FALSE" | "DEADLOCK" { return TOKEN_CONSTANT; }
        "ALLPATH" | "EXPATH" | "ALWAYS" | "EVENTUALLY" | "NEXTSTATE" { return TOKEN_PREFIX; }
        "<->"                         { return TOKEN_IFF; }
        "->"                          { return TOKEN_IMPLY; }
        [<>] "="? | "=" | "!=" | "<>" | "#" { return TOKEN_COMPARISON; }
        [-+*]                         { return (*cursor)[-1]; }
        "-"? [0-9]+                   { return TOKEN_NUMBER; }
        !use:shared;
    */
}

static int scan(const unsigned char **cursor, int first_token)
{
    const char *text = (const char *)*cursor;
    if (text[0] != '/' || text[1] != '*')
        return first_token == TOKEN_START_NET ? scan_net(cursor) : scan_formula(cursor);
    const char *end = strstr(text + 2, "*/");
    *cursor += end ? end + 2 - text : 2;
    return end ? SKIPPED : OPEN_COMMENT;
}

static bool operand_follows(const Parse *parser)
{
    Parse ahead = *parser;
    Position position = {0};
    switch (parse_next_token(&ahead, scan, &position)) {
    case TOKEN_COMPARISON:
    case TOKEN_AND:
    case TOKEN_OR:
    case TOKEN_XOR:
    case TOKEN_IMPLY:
    case TOKEN_IFF:
    case TOKEN_UNTIL:
    case TOKEN_RELEASE:
    case TOKEN_YYEOF:
    case '+':
    case '-':
    case ')':
    case ';':
    case ':':
        return false;
    default:
        return true;
    }
}

/* Words such as AG and U are operators, unless they stand where only a name can. */
static int classify_name(const Parse *parser, const char *name)
{
    if (name[strspn(name, "AEFGXUR")] != '\0' || !operand_follows(parser))
        return TOKEN_NAME;
    if (g_str_equal(name, "U") || g_str_equal(name, "R"))
        return *name == 'U' ? TOKEN_UNTIL : TOKEN_RELEASE;
    return strpbrk(name, "UR") ? TOKEN_NAME : TOKEN_PREFIX;
}

/* A word as dowser's queries spell it. */
static const char *translated(const char *word)
{
    static const char *const words[][2] = {
        {"TRUE", "true"}, {"FALSE", "false"}, {"DEADLOCK", "deadlock"}, {"ALLPATH", "A"},
        {"EXPATH", "E"},  {"ALWAYS", "G"},    {"EVENTUALLY", "F"},      {"NEXTSTATE", "X"},
        {"=", "=="},      {"<>", "!="},       {"#", "!="}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(word, words[i][0]))
            return words[i][1];
    return word;
}

int lola_yylex(Phrase **value, Position *position, Parse *parser)
{
    *value = NULL;
    int token = parse_next_token(parser, scan, position);
    switch (token) {
    case TOKEN_NAME:
        *value = phrase_word(parser, PHRASE_NAME, *position);
        return parser->mode == TOKEN_START_NET ? token : classify_name(parser, (*value)->text);
    case TOKEN_NUMBER:
        *value = phrase_word(parser, PHRASE_TEXT, *position);
        return token;
    case TOKEN_CONSTANT:
    case TOKEN_COMPARISON:
    case TOKEN_PREFIX:
        *value = phrase_word(parser, PHRASE_TEXT, *position);
        (*value)->text = translated((*value)->text);
        return token;
    case OPEN_COMMENT:
        parse_fail(position, parser, "this comment does not end");
        return TOKEN_LOLA_YYerror;
    case TOKEN_LOLA_YYUNDEF:
        parse_refuse_character(parser, *position);
        return TOKEN_LOLA_YYerror;
    default:
        return token;
    }
}

static const Phrase *parse(Arena *arena, int first_token, const Source *text, GError **error)
{
    Parse parser = {arena, source_whole(text), first_token, first_token, .error = error};
    return lola_yyparse(&parser) == 0 ? parser.tree : NULL;
}

/* A place takes a few bytes in the file but a hundred in the tree, so they are counted first. Each
 * is followed by a comma or a semicolon. */
static bool check_place_count(const Source *text, GError **error)
{
    Parse parser = {.rest = source_whole(text), .mode = TOKEN_START_NET};
    Position position = {0};
    for (uint32_t count = 0; count < MAX_CELLS;) {
        int token = parse_next_token(&parser, scan, &position);
        if (token == TOKEN_MARKING || token == TOKEN_YYEOF || token == OPEN_COMMENT)
            return true;
        count += token == ',' || token == ';';
    }
    return position_fail(position, error, DOWSER_ERROR_INPUT,
                         "the net has more places than the limit of %d", MAX_CELLS - 1);
}

const Phrase *lola_parse_net(Arena *arena, const Source *text, GError **error)
{
    bool has_room = text->length < MAX_CELLS || check_place_count(text, error);
    return has_room ? parse(arena, TOKEN_START_NET, text, error) : NULL;
}

const Phrase *lola_parse_formulas(Arena *arena, const Source *text, GError **error)
{
    return parse(arena, TOKEN_START_FORMULAS, text, error);
}
