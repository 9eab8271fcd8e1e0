/* The tokens of DVE. */
#include "models/dve/grammar.tab.h"

enum {
    OPEN_COMMENT = SKIPPED - 1,
};

static int scan(const unsigned char **cursor, int kind)
{
    const unsigned char *marker = NULL;
    /*!re2c
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = "(*cursor)";
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;

        comment = "//" [^\n\x00]* | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/";

        [ \t\n\f]+ | comment   { return SKIPPED; }
        "/*"                   { return OPEN_COMMENT; }
        "accept"               { return TOKEN_ACCEPT; }
        "assert"               { return TOKEN_ASSERT; }
        "async"                { return TOKEN_ASYNC; }
        "byte"                 { return TOKEN_BYTE; }
        "channel"              { return TOKEN_CHANNEL; }
        "commit"               { return TOKEN_COMMIT; }
        "const"                { return TOKEN_CONST; }
        "deadlock"             { return kind == DVE_FILE ? TOKEN_NAME : TOKEN_DEADLOCK; }
        "effect"               { return TOKEN_EFFECT; }
        "false"                { return TOKEN_FALSE; }
        "guard"                { return TOKEN_GUARD; }
        "imply"                { return TOKEN_IMPLY; }
        "init"                 { return TOKEN_INIT; }
        "int"                  { return TOKEN_INT; }
        "not"                  { return TOKEN_NOT; }
        "process"              { return TOKEN_PROCESS; }
        "property"             { return TOKEN_PROPERTY; }
        "state"                { return TOKEN_STATE; }
        "sync"                 { return TOKEN_SYNC; }
        "system"               { return TOKEN_SYSTEM; }
        "trans"                { return TOKEN_TRANS; }
        "true"                 { return TOKEN_TRUE; }
        "and" | "&&"           { return TOKEN_AND; }
        "or" | "||"            { return TOKEN_OR; }
        [A-Za-z_][A-Za-z0-9_]* { return TOKEN_NAME; }
        [0-9]+                 { return TOKEN_NUMBER; }
        "->"                   { return TOKEN_ARROW; }
        "=="                   { return TOKEN_EQUAL; }
        "!="                   { return TOKEN_NOT_EQUAL; }
        "<="                   { return TOKEN_LESS_EQUAL; }
        ">="                   { return TOKEN_GREATER_EQUAL; }
        "<<"                   { return TOKEN_SHIFT_LEFT; }
        ">>"                   { return TOKEN_SHIFT_RIGHT; }
        [-+*/%<>=!?~&|^.,;:(){}[\]] { return (*cursor)[-1]; }
        *                      { return TOKEN_DVE_YYUNDEF; }
    */
}

/* Gives `token` its value, or turns it into an error. */
static int complete(Parse *parser, int token, Position position, Phrase **value)
{
    switch (token) {
    case TOKEN_NAME:
        *value = phrase_word(parser, PHRASE_NAME, position);
        return token;
    case TOKEN_NUMBER:
        *value = parse_read_number(parser, position);
        return *value ? token : TOKEN_DVE_YYerror;
    case OPEN_COMMENT:
        parse_fail(&position, parser, "this comment does not end");
        return TOKEN_DVE_YYerror;
    case TOKEN_DVE_YYUNDEF:
        parse_refuse_character(parser, position);
        return TOKEN_DVE_YYerror;
    default:
        return token;
    }
}

int dve_yylex(Phrase **value, Position *position, Parse *parser)
{
    *value = NULL;
    int token = parse_next_token(parser, scan, position);
    return complete(parser, token, *position, value);
}

const Phrase *dve_parse(Arena *arena, DveText kind, const Source *text, GError **error)
{
    int first_token = kind == DVE_FILE ? TOKEN_START_FILE : TOKEN_START_EXPRESSION;
    Parse parser = {arena, source_whole(text), first_token, kind, .error = error};
    return dve_yyparse(&parser) == 0 ? parser.tree : NULL;
}
