/* Finds the operators of a temporal formula among the text of its atoms, whatever their syntax. */
#pragma once

#include "base/source.h"

typedef enum {
    /* Operators between two operands. */
    SYMBOL_IFF,
    SYMBOL_IMPLY,
    SYMBOL_OR,
    SYMBOL_AND,
    SYMBOL_UNTIL, /* U or R */

    SYMBOL_NOT,
    SYMBOL_PREFIX, /* "[]", "<>", or a word of the letters A, E, F, G and X */
    SYMBOL_OPEN,
    SYMBOL_CLOSE,
    SYMBOL_WORD,   /* a name, a number, or quoted text */
    SYMBOL_BINDER, /* takes in all that follows it, as `forall` and `?` do */
    SYMBOL_OTHER,
    SYMBOL_END,
} SymbolKind;

typedef struct {
    SymbolKind kind;
    uint32_t start, end;   /* in the text */
    uint32_t next;         /* the symbol after this one, or after the brackets that it opens */
    uint32_t next_foreign; /* the first from here on that an atom cannot hold, or the end */
} Symbol;

/* Of Symbol, closed by a SYMBOL_END. NULL if the brackets do not match. */
GArray *temporal_symbols(Position text, GError **error);
