/* The syntax tree that XML and XTA files share. A part of a node is a list, linked by `next`, and
 * may be empty. No tree is deeper than MAX_TREE_DEPTH, so it is safe to walk by recursion. */
#pragma once

#include "base/source.h"
#include "models/operator.h"

typedef enum {
    /* Expressions. */
    NODE_NUMBER,   /* number */
    NODE_NAME,     /* name */
    NODE_DEADLOCK, /* no parts */
    NODE_INDEX,    /* left[right] */
    NODE_MEMBER,   /* left.name */
    NODE_CALL,     /* left(right...) */
    NODE_RATE,     /* left' */
    NODE_NOT,      /* !left */
    NODE_BINARY,   /* left op right */
    NODE_POWER,    /* left ** right */
    NODE_AND,      /* of the list `left` */
    NODE_OR,       /* likewise */
    NODE_CHOICE,   /* condition ? then : otherwise */
    NODE_ASSIGN,   /* left = right */
    NODE_COMPOUND, /* left op= right, which includes ++left */
    NODE_POSTFIX,  /* the same, but gives the old value */
    NODE_FORALL,   /* binder, body */
    NODE_EXISTS,
    NODE_SUM,
    NODE_BRACES,   /* the initialiser {left...} */
    NODE_LABELLED, /* the initialiser `name: left` of a field */

    /* Types, with qualifiers in `flags`. */
    NODE_TYPE_NAME, /* name */
    NODE_INT,       /* int[left, right], or plain int */
    NODE_SCALAR,    /* scalar[left] */
    NODE_STRUCT,    /* the fields `left` */
    NODE_BOOL,
    NODE_CLOCK,
    NODE_CHAN,
    NODE_VOID,

    /* Statements. Any expression or declaration of a variable or type is one too. */
    NODE_BLOCK,   /* {left...} */
    NODE_IF,      /* condition, then, otherwise */
    NODE_FOR,     /* start, body, test, step; a `while` has no start or step */
    NODE_DO,      /* body, test */
    NODE_ITERATE, /* binder, body */
    NODE_RETURN,  /* left */
    NODE_ASSERT,  /* left */
    NODE_BREAK,
    NODE_CONTINUE,

    /* Declarations. Each has a name, but for the last two. */
    NODE_VARIABLE,      /* type, dimensions, initialiser; also a field, parameter or binder */
    NODE_TYPEDEF,       /* type, dimensions */
    NODE_FUNCTION,      /* parameters, body, result */
    NODE_PROCESS,       /* parameters, body (its declarations), locations, edges */
    NODE_INSTANTIATION, /* parameters, body (a call) */
    NODE_PRIORITIES,    /* the channels `left`, ranked */
    NODE_SYSTEM,        /* the names `left`, ranked */

    NODE_DEFAULT,  /* in a list of priorities */
    NODE_LOCATION, /* name, number, flags, and the invariant `left` */
    NODE_EDGE,     /* selections, guard, sync, update, ends */
    NODE_SEND,     /* left! */
    NODE_RECEIVE,  /* left? */
} NodeKind;

typedef enum {
    FLAG_CONST = 1 << 0,
    FLAG_META = 1 << 1,
    FLAG_URGENT = 1 << 2,
    FLAG_BROADCAST = 1 << 3,
    FLAG_REFERENCE = 1 << 4,
    FLAG_INITIAL = 1 << 5,
    FLAG_COMMITTED = 1 << 6,
    FLAG_OUTRANKS = 1 << 7,  /* follows '<' in a ranked list */
    FLAG_BARE_WORD = 1 << 8, /* has an `and`, `or` or `imply` outside parentheses */
    FLAG_TOOK_BARS = 1 << 9, /* in older releases, a `||` beside it would be under that word */
} NodeFlags;

enum {
    NODE_PARTS = 4,
    MAX_TREE_DEPTH = 4000,
};

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Operator op;
    unsigned flags, depth;
    Position position;
    const char *name;
    Node *next;
    union {
        int32_t number;
        Node *last; /* of the operands of NODE_AND and NODE_OR */
        struct {
            uint32_t source, target, ordinal;
        } ends;
    };
    /* clang-format off */
    union {
        const Node *parts[NODE_PARTS];
        struct { const Node *left, *right; };
        struct { const Node *condition, *then, *otherwise; };
        struct { const Node *type, *dimensions, *initialiser; };
        struct { const Node *selections, *guard, *sync, *update; };
        struct {
            union { const Node *parameters, *binder, *start; };
            const Node *body;
            union { const Node *result, *locations, *test; };
            union { const Node *edges, *step; };
        };
    };
    /* clang-format on */
};

typedef struct {
    Node *first, *last;
} NodeList;

/* `node` may be NULL. */
NodeList node_list_of(Node *node);
NodeList node_list_join(NodeList left, NodeList right);
NodeList node_list_add(NodeList list, Node *node);

uint32_t node_count(const Node *list);

/* Calls `visit` on every node in and below `list`, parents first and in the order of the text, but
 * for the types of declarations. */
typedef void NodeVisitor(const Node *node, void *data);
void tree_visit(const Node *list, NodeVisitor *visit, void *data);
