/* The tokens of UPPAAL's language. Progress measures and Gantt charts are skipped like comments. */
#include "models/uppaal/grammar.tab.h"

#include <string.h>

typedef enum {
    IN_LEGACY = 1 << 0,
    IN_CURRENT = 1 << 1,
    IN_TERMS = 1 << 2,
    IN_MODELS = IN_LEGACY | IN_CURRENT,
    IN_ALL = IN_MODELS | IN_TERMS,
} Dialects;

/* A word is a keyword in some dialects, and a name in the others. */
typedef struct {
    const char *word;
    Dialects dialects;
    int token;
    UPPAAL_STYPE value;
    const char *refusal;
} Keyword;

#define WORD(text, where, kind) {.word = (text), .dialects = (where), .token = TOKEN_##kind}
#define VALUED(text, where, kind, meaning)                                                         \
    {.word = (text), .dialects = (where), .token = TOKEN_##kind, .value.TOKEN_##kind = (meaning)}
#define REFUSED(text, feature) {.word = (text), .dialects = IN_CURRENT, .refusal = (feature)}

static const Keyword keywords[] = {
    WORD("and", IN_ALL, AND_WORD),
    WORD("or", IN_ALL, OR_WORD),
    WORD("not", IN_ALL, NOT),
    WORD("imply", IN_ALL, IMPLY),
    WORD("xor", IN_CURRENT | IN_TERMS, XOR),
    WORD("deadlock", IN_TERMS, DEADLOCK),
    VALUED("true", IN_ALL, NUMBER, 1),
    VALUED("false", IN_ALL, NUMBER, 0),
    VALUED("forall", IN_CURRENT | IN_TERMS, QUANTIFIER, NODE_FORALL),
    VALUED("exists", IN_CURRENT | IN_TERMS, QUANTIFIER, NODE_EXISTS),
    VALUED("sum", IN_CURRENT | IN_TERMS, QUANTIFIER, NODE_SUM),
    WORD("int", IN_ALL, INT),
    WORD("chan", IN_MODELS, CHAN),
    WORD("scalar", IN_CURRENT, SCALAR),
    WORD("struct", IN_CURRENT, STRUCT),
    WORD("typedef", IN_CURRENT, TYPEDEF),
    VALUED("bool", IN_ALL, BASIC_TYPE, NODE_BOOL),
    VALUED("clock", IN_MODELS, BASIC_TYPE, NODE_CLOCK),
    VALUED("void", IN_CURRENT, BASIC_TYPE, NODE_VOID),
    VALUED("const", IN_CURRENT, QUALIFIER, FLAG_CONST),
    VALUED("meta", IN_CURRENT, QUALIFIER, FLAG_META),
    VALUED("broadcast", IN_MODELS, QUALIFIER, FLAG_BROADCAST),
    WORD("urgent", IN_MODELS, URGENT),
    WORD("priority", IN_CURRENT, PRIORITY),
    WORD("default", IN_CURRENT, DEFAULT),
    WORD("if", IN_CURRENT, IF),
    WORD("else", IN_CURRENT, ELSE),
    WORD("for", IN_CURRENT, FOR),
    WORD("while", IN_CURRENT, WHILE),
    WORD("do", IN_CURRENT, DO),
    WORD("return", IN_CURRENT, RETURN),
    WORD("assert", IN_CURRENT, ASSERT),
    VALUED("break", IN_CURRENT, JUMP, NODE_BREAK),
    VALUED("continue", IN_CURRENT, JUMP, NODE_CONTINUE),
    WORD("process", IN_CURRENT, PROCESS),
    WORD("system", IN_MODELS, SYSTEM),
    WORD("state", IN_MODELS, STATE),
    WORD("commit", IN_MODELS, COMMIT),
    WORD("init", IN_MODELS, INIT),
    WORD("trans", IN_MODELS, TRANS),
    WORD("select", IN_CURRENT, SELECT),
    WORD("guard", IN_MODELS, GUARD),
    WORD("sync", IN_MODELS, SYNC),
    WORD("assign", IN_MODELS, ASSIGN),
    WORD("process", IN_LEGACY, LEGACY_PROCESS),
    WORD("const", IN_LEGACY, LEGACY_CONST),
    REFUSED("double", "floating-point numbers"),
    REFUSED("hybrid", "hybrid clocks"),
    REFUSED("branchpoint", "probabilistic branches"),
    REFUSED("probability", "probabilistic branches"),
    REFUSED("dynamic", "dynamic processes"),
    REFUSED("spawn", "dynamic processes"),
    REFUSED("import", "external functions"),
    REFUSED("before_update", "update hooks"),
    REFUSED("after_update", "update hooks"),
    REFUSED("__ON_CONSTRUCT__", "start-up hooks"),
    REFUSED("__ON_BEGIN__", "start-up hooks"),
};

/* From `start` to the cursor. */
static Position span(const Parser *parser, const char *start)
{
    const char *text = parser->source->text;
    return (Position){parser->source, (uint32_t)(start - text), (uint32_t)(parser->cursor - text)};
}

static int fail(Parser *parser, const char *start, const char *message)
{
    parser_fail(parser, span(parser, start), "%s", message);
    return TOKEN_UPPAAL_error;
}

static int refuse(Parser *parser, const char *start, const char *feature)
{
    parser_refuse(parser, span(parser, start), feature);
    return TOKEN_UPPAAL_error;
}

static const Keyword *find_keyword(const Parser *parser, const char *word, size_t length)
{
    Dialects dialect = parser->piece == PIECE_TERM ? IN_TERMS
                       : parser->is_legacy         ? IN_LEGACY
                                                   : IN_CURRENT;
    for (const Keyword *keyword = keywords; keyword < keywords + G_N_ELEMENTS(keywords); keyword++)
        if (keyword->word[0] == word[0] && keyword->dialects & dialect &&
            strncmp(keyword->word, word, length) == 0 && !keyword->word[length])
            return keyword;
    return NULL;
}

static int scan_word(Parser *parser, const char *start, UPPAAL_STYPE *value)
{
    size_t length = (size_t)(parser->cursor - start);
    const Keyword *keyword = parser->last_token == '.' ? NULL : find_keyword(parser, start, length);
    if (!keyword) {
        value->TOKEN_NAME = arena_strndup(parser->arena, start, length);
        return TOKEN_NAME;
    }
    *value = keyword->value;
    return keyword->refusal ? refuse(parser, start, keyword->refusal) : keyword->token;
}

static int scan_number(Parser *parser, const char *start, UPPAAL_STYPE *value)
{
    uint64_t number = g_ascii_strtoull(start, NULL, 10);
    /* The least integer is written as the negation of one that does not fit, and wraps to itself. */
    if (number > (uint64_t)INT32_MAX + (parser->last_token == '-'))
        return fail(parser, start, "this number does not fit in 32 bits");
    value->TOKEN_NUMBER = (int32_t)(uint32_t)number;
    return TOKEN_NUMBER;
}

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "parser->cursor";
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    blank = [ \t\n\r\f\v] | "\xc2\xa0";
    comment = "//" [^\x00\n\r]* | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/";
    digits = [0-9]+;
    exponent = [eE] [+-]? digits;
*/

/* Moves past the brace that closes the one just read. */
static bool skip_braces(Parser *parser, const char *start)
{
    const char *opened = parser->cursor;
    const char *marker = NULL;
    for (size_t depth = 1; depth > 0;) {
        /*!re2c
        "{"         { depth++; continue; }
        "}"         { depth--; continue; }
        comment     { continue; }
        "/*" | "\x00" {
            parser->cursor = opened;
            fail(parser, start, "this '{' is never closed");
            return false;
        }
        *           { continue; }
        */
    }
    return true;
}

static bool keep_query(Parser *parser, const char *start)
{
    const char *formula = parser->cursor;
    if (!skip_braces(parser, start))
        return false;
    Position position = span(parser, formula);
    position.end--;
    if (parser->formulas)
        g_ptr_array_add(parser->formulas, (void *)position_extract(parser->arena, position));
    return true;
}

#define OPERATOR(kind, op) (value->TOKEN_##kind = OP_##op, TOKEN_##kind)

enum {
    SKIPPED = -1,
};

static int scan(Parser *parser, UPPAAL_STYPE *value)
{
    const char *start = parser->cursor;
    const char *marker = NULL;
    /*!re2c
    "\x00"                      { parser->cursor = start; return TOKEN_YYEOF; }
    blank+ | comment | "\\" [ \t]* "\n" { return SKIPPED; }
    "/*"                        { return fail(parser, start, "this comment is never closed"); }
    ("progress" | "gantt") (blank | comment)* "{"
                                { return skip_braces(parser, start) ? SKIPPED : TOKEN_UPPAAL_error; }
    "query" blank* "{"          { return keep_query(parser, start) ? SKIPPED : TOKEN_UPPAAL_error; }
    [a-zA-Z_] [a-zA-Z0-9_$#]*   { return scan_word(parser, start, value); }
    digits                      { return scan_number(parser, start, value); }
    digits ("." digits exponent? | exponent)
                                { return refuse(parser, start, "floating-point numbers"); }
    "\""                        { return refuse(parser, start, "strings"); }

    [-+&|^!<=?:;,.'(){}[\]]     { return *start; }
    ":="                        { return '='; }
    "->" | "-u->"               { return TOKEN_ARROW; }
    "&&"                        { return TOKEN_AND; }
    "||"                        { return TOKEN_OR; }
    "**"                        { return TOKEN_POWER; }
    "++"                        { return OPERATOR(STEP, ADD); }
    "--"                        { return OPERATOR(STEP, SUBTRACT); }
    "*"                         { return OPERATOR(PRODUCT, MULTIPLY); }
    "/"                         { return OPERATOR(PRODUCT, DIVIDE); }
    "%"                         { return OPERATOR(PRODUCT, REMAINDER); }
    "<<"                        { return OPERATOR(SHIFT, SHIFT_LEFT); }
    ">>"                        { return OPERATOR(SHIFT, SHIFT_RIGHT); }
    "<?"                        { return OPERATOR(EXTREME, MINIMUM); }
    ">?"                        { return OPERATOR(EXTREME, MAXIMUM); }
    "<=" | "=<"                 { return OPERATOR(ORDER, LESS_EQUAL); }
    ">=" | "=>"                 { return OPERATOR(ORDER, GREATER_EQUAL); }
    ">"                         { return OPERATOR(ORDER, GREATER); }
    "=="                        { return OPERATOR(EQUALITY, EQUAL); }
    "!="                        { return OPERATOR(EQUALITY, NOT_EQUAL); }
    "+="                        { return OPERATOR(COMPOUND, ADD); }
    "-="                        { return OPERATOR(COMPOUND, SUBTRACT); }
    "*="                        { return OPERATOR(COMPOUND, MULTIPLY); }
    "/="                        { return OPERATOR(COMPOUND, DIVIDE); }
    "%="                        { return OPERATOR(COMPOUND, REMAINDER); }
    "&="                        { return OPERATOR(COMPOUND, BIT_AND); }
    "|="                        { return OPERATOR(COMPOUND, BIT_OR); }
    "^="                        { return OPERATOR(COMPOUND, BIT_XOR); }
    "<<="                       { return OPERATOR(COMPOUND, SHIFT_LEFT); }
    ">>="                       { return OPERATOR(COMPOUND, SHIFT_RIGHT); }
    *                           { return fail(parser, start, "unexpected character"); }
    */
}

static int first_token(const Parser *parser)
{
    static const int tokens[] = {
        [PIECE_DECLARATIONS] = TOKEN_START_DECLARATIONS,
        [PIECE_PARAMETERS] = TOKEN_START_PARAMETERS,
        [PIECE_SELECTIONS] = TOKEN_START_SELECTIONS,
        [PIECE_CONDITION] = TOKEN_START_CONDITION,
        [PIECE_SYNC] = TOKEN_START_SYNC,
        [PIECE_UPDATE] = TOKEN_START_UPDATE,
        [PIECE_INITIALISER] = TOKEN_START_INITIALISER,
        [PIECE_TERM] = TOKEN_START_TERM,
    };
    bool is_legacy = parser->is_legacy && parser->piece == PIECE_PARAMETERS;
    return is_legacy ? TOKEN_START_LEGACY_PARAMETERS : tokens[parser->piece];
}

int uppaal_lex(UPPAAL_STYPE *value, Position *position, Parser *parser)
{
    int token = SKIPPED;
    if (!parser->cursor) {
        parser->cursor = parser->source->text;
        token = first_token(parser);
    }
    const char *start = parser->cursor;
    while (token == SKIPPED) {
        start = parser->cursor;
        token = parser->error ? TOKEN_UPPAAL_error : scan(parser, value);
    }
    /* `=<` and `=>` are of 3.x alone, lest `a => b` be taken for an implication. */
    if (token == TOKEN_ORDER && *start == '=' && !parser->is_legacy)
        token = fail(parser, start, "no such operator; write '<=', '>=' or 'imply'");
    parser->token = *position = span(parser, start);
    parser->token_count += token != TOKEN_UPPAAL_error;
    parser->last_token = token;
    return token;
}
