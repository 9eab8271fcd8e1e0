/* Names and what they stand for. A scope sees its own names, then those of its parent. */
#pragma once

#include "base/suggestion.h"
#include "models/expr.h"
#include "models/uppaal/tree.h"
#include "models/uppaal/type.h"

/* A lowered expression. A place has an address in `expr`: in `storage` for data, and otherwise the
 * number of its first clock or channel. Arrays, structs and channels are always places. */
typedef struct {
    const Type *type;
    const Expr *expr;
    const char *name; /* of the variable that a place is in */
    Storage storage;
    bool is_place, is_readonly;

    /* A clock that is no place is `expr - subtrahend + offset`; either clock may be NULL. */
    const Expr *subtrahend, *offset;

    /* The first clock of a mixed place. It has no effects, and may rely on those of `expr`. */
    const Expr *clocks;

    const Expr *content; /* NULL, or a better way to read a place than through its address */
} Value;

typedef enum {
    SYMBOL_VALUE,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_TEMPLATE,
} SymbolKind;

typedef struct Scope Scope;
typedef struct Template Template;
typedef struct Symbol Symbol;

struct Symbol {
    SymbolKind kind;
    const Node *node; /* its declaration, which has its name */
    const Scope *scope;
    uint32_t ordinal; /* in its scope */
    const Symbol *previous;
    Value value; /* for a type, only `value.type` */
    Template *template;
};

struct Scope {
    const Scope *parent;
    uint32_t horizon; /* hides the parent's names from this ordinal on */
    uint32_t count;
    const Symbol *last;
    GHashTable *index; /* of a large scope */
};

Scope scope_within(const Scope *parent);

/* A scope that sees what was declared up to `symbol`, as the body of a function does. */
Scope scope_after(const Symbol *symbol);

void scope_clear(Scope *scope);

/* The caller has checked that the name is new in this scope. */
Symbol *scope_add(Scope *scope, Arena *arena, SymbolKind kind, const Node *declaration);

/* NULL if the name is unknown. */
const Symbol *scope_find_own(const Scope *scope, const char *name);
const Symbol *scope_find(const Scope *scope, const char *name);

/* Offers the scope's own names. */
void scope_suggest(const Scope *scope, Suggestion *suggestion);
