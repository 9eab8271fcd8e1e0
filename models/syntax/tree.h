/* Syntax trees of the TChecker and DVE readers, and what their lexers and grammars share. */
#pragma once

#include "base/source.h"
#include "models/operator.h"

/* Each kind lists its parts. One in brackets may be NULL, and a plural is a NODE_LIST. */
typedef enum {
    NODE_LIST, /* see `list_first` */
    NODE_TEXT, /* nothing but a position */

    NODE_NUMBER,   /* `value` */
    NODE_NAME,     /* `text` */
    NODE_LABEL,    /* `text`, which was quoted */
    NODE_AT,       /* process, location */
    NODE_MEMBER,   /* process, variable */
    NODE_INDEX,    /* array, index */
    NODE_DEADLOCK, /* no parts */
    NODE_BINARY,   /* left, right, under `op` */
    NODE_CHAIN,    /* comparison, right: `op` compares the comparison's right side with it */
    NODE_NOT,      /* operand */
    NODE_AND,      /* left, right */
    NODE_OR,       /* left, right */
    NODE_CHOICE,   /* condition, then, otherwise */

    NODE_NOTHING,     /* no parts */
    NODE_ASSIGN,      /* place, value */
    NODE_IF,          /* condition, statements, [statements] */
    NODE_WHILE,       /* condition, statements */
    NODE_LOCAL,       /* name, [value] */
    NODE_LOCAL_ARRAY, /* name, size */

    NODE_OF_FORMAT, /* each format numbers its own declarations from here */
} NodeKind;

typedef struct Node Node;
struct Node {
    int kind; /* a NodeKind, or a format's own */
    union {
        int32_t value;
        Operator op;
    };
    Position position;
    const char *text;
    Node *next; /* in its list */
    Node *parts[];
};

/* A NULL list is an empty one. */
static inline const Node *list_first(const Node *list)
{
    return list ? list->parts[0] : NULL;
}

Node *list_last(const Node *list);
uint32_t list_length(const Node *list);

/* The state of one parse. */
typedef struct {
    Arena *arena;    /* owns the tree */
    Position rest;   /* the text that has not been read */
    int first_token; /* tells the grammar what to read; 0 once it has been given */
    int mode;        /* the lexer's own */
    const Node *tree;
    GError **error;
} Parser;

Node *node_new(Parser *parser, int kind, Position position, Node *const *parts, size_t count);
#define NODE(kind, position, ...)                                                                  \
    node_new(parser, kind, position, (Node *[]){__VA_ARGS__},                                      \
             G_N_ELEMENTS(((Node *[]){__VA_ARGS__})))

/* A node whose `text` is what stands at `position`. */
Node *node_word(Parser *parser, int kind, Position position);
Node *node_number(Parser *parser, int32_t value, Position position);
Node *node_binary(Parser *parser, Operator op, Node *left, Node *right);
Node *node_negative(Parser *parser, Node *operand, Position position);
Node *node_implication(Parser *parser, Node *premise, Node *conclusion);

/* Starts a list if `list` is NULL. */
Node *list_append(Parser *parser, Node *list, Node *item);

enum {
    SKIPPED = -1, /* the token of white space and comments */
};

/* Reads one token at `cursor`, and moves `cursor` past it. It never reads past a NUL. */
typedef int Scanner(const unsigned char **cursor, int mode);

/* The next token that is not skipped, or 0 at the end. */
int parser_next_token(Parser *parser, Scanner *scan, Position *position);

/* The decimal number at `position`, or NULL if it does not fit. */
Node *parser_read_number(Parser *parser, Position position);

/* Reports the character at `position` as one that starts no token. */
void parser_refuse_character(Parser *parser, Position position);

/* Reports a message of Bison's. */
void parser_fail(const Position *position, Parser *parser, const char *message);

/* For Bison: a rule spans its symbols, and an empty one sits after the symbol before it. */
#define YYLLOC_DEFAULT(result, symbols, count)                                                     \
    ((result) = YYRHSLOC(symbols, count),                                                          \
     (result).start = (count) ? YYRHSLOC(symbols, 1).start : (result).end)
