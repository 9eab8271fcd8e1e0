/* Syntax trees of the TChecker and DVE readers, and what their lexers and grammars share. */
#pragma once

#include "base/source.h"
#include "models/operator.h"

/* Each kind lists its parts. One in brackets may be NULL, and a plural is a PHRASE_LIST. */
typedef enum {
    PHRASE_LIST, /* see `phrases_first` */
    PHRASE_TEXT, /* nothing but a position */

    PHRASE_NUMBER,   /* `value` */
    PHRASE_NAME,     /* `text` */
    PHRASE_LABEL,    /* `text`, which was quoted */
    PHRASE_AT,       /* process, location */
    PHRASE_MEMBER,   /* process, variable */
    PHRASE_INDEX,    /* array, index */
    PHRASE_DEADLOCK, /* no parts */
    PHRASE_BINARY,   /* left, right, under `op` */
    PHRASE_CHAIN,    /* comparison, right: `op` compares the comparison's right side with it */
    PHRASE_NOT,      /* operand */
    PHRASE_AND,      /* left, right */
    PHRASE_OR,       /* left, right */
    PHRASE_CHOICE,   /* condition, then, otherwise */

    PHRASE_NOTHING,     /* no parts */
    PHRASE_ASSIGN,      /* place, value */
    PHRASE_IF,          /* condition, statements, [statements] */
    PHRASE_WHILE,       /* condition, statements */
    PHRASE_LOCAL,       /* name, [value] */
    PHRASE_LOCAL_ARRAY, /* name, size */

    PHRASE_OF_FORMAT, /* each format numbers its own declarations from here */
} PhraseKind;

typedef struct Phrase Phrase;
struct Phrase {
    int kind; /* a PhraseKind, or a format's own */
    union {
        int32_t value;
        Operator op;
    };
    Position position;
    const char *text;
    Phrase *next; /* in its list */
    Phrase *parts[];
};

/* A NULL list is an empty one. */
static inline const Phrase *phrases_first(const Phrase *list)
{
    return list ? list->parts[0] : NULL;
}

Phrase *phrases_last(const Phrase *list);
uint32_t phrases_length(const Phrase *list);

/* The state of one parse. */
typedef struct {
    Arena *arena;    /* owns the tree */
    Position rest;   /* the text that has not been read */
    int first_token; /* tells the grammar what to read; 0 once it has been given */
    int mode;        /* the lexer's own */
    const Phrase *tree;
    GError **error;
    Phrase *spare_numbers; /* a list of those that folding has left over */
} Parse;

Phrase *phrase_new(Parse *parser, int kind, Position position, Phrase *const *parts, size_t count);
#define PHRASE(kind, position, ...)                                                                \
    phrase_new(parser, kind, position, (Phrase *[]){__VA_ARGS__},                                  \
               G_N_ELEMENTS(((Phrase *[]){__VA_ARGS__})))

/* A phrase whose `text` is what stands at `position`. */
Phrase *phrase_word(Parse *parser, int kind, Position position);
Phrase *phrase_number(Parse *parser, int32_t value, Position position);
Phrase *phrase_binary(Parse *parser, Operator op, Phrase *left, Phrase *right);

/* Folds two numbers at once, for the macros of generated models leave mostly those. */
Phrase *phrase_equality(Parse *parser, Operator op, Phrase *left, Phrase *right);

Phrase *phrase_negative(Parse *parser, Phrase *operand, Position position);
Phrase *phrase_implication(Parse *parser, Phrase *premise, Phrase *conclusion);

/* Starts a list if `list` is NULL. */
Phrase *phrases_append(Parse *parser, Phrase *list, Phrase *item);

enum {
    SKIPPED = -1, /* the token of white space and comments */
};

/* Reads one token at `cursor`, and moves `cursor` past it. It never reads past a NUL. */
typedef int Scanner(const unsigned char **cursor, int mode);

/* The next token that is not skipped, or 0 at the end. */
int parse_next_token(Parse *parser, Scanner *scan, Position *position);

/* The decimal number at `position`, or NULL if it does not fit. */
Phrase *parse_read_number(Parse *parser, Position position);

/* Reports the character at `position` as one that starts no token. */
void parse_refuse_character(Parse *parser, Position position);

/* Reports a message of Bison's. */
void parse_fail(const Position *position, Parse *parser, const char *message);

/* For Bison: a rule spans its symbols, and an empty one sits after the symbol before it. */
#define YYLLOC_DEFAULT(result, symbols, count)                                                     \
    ((result) = YYRHSLOC(symbols, count),                                                          \
     (result).start = (count) ? YYRHSLOC(symbols, 1).start : (result).end)
