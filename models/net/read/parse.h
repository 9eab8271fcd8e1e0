/* The syntax of conditions on nets, and of LoLA's two kinds of file. */
#pragma once

#include "models/syntax/phrase.h"

typedef enum {
    NET_FIREABLE = PHRASE_OF_FORMAT, /* name */

    LOLA_NET,        /* names, [counts], [transitions] */
    LOLA_TRANSITION, /* name, [counts], [counts] */
    LOLA_COUNT,      /* name, [number] */

    /* Formulas of other tools, which `formula_to_query` puts into dowser's syntax. A PHRASE_NAME is
     * a place there, and a PHRASE_TEXT has `text` that stands as it is. */
    FORMULA_RUN,         /* operands, with a PHRASE_TEXT between each two; `value` is its Level */
    FORMULA_NOT,         /* operand */
    FORMULA_TEMPORAL,    /* operand; `text` is made of the letters A, E, F, G and X */
    FORMULA_INITIAL,     /* no parts */
    FORMULA_MAXIMUM,     /* term */
    FORMULA_UNSUPPORTED, /* `text` names it */
} NetPhraseKind;

/* Each gives the tree of `text`, in `arena`, or NULL. */
const Phrase *net_parse_term(Arena *arena, const Source *text, GError **error);
const Phrase *lola_parse_net(Arena *arena, const Source *text, GError **error);

/* A list. */
const Phrase *lola_parse_formulas(Arena *arena, const Source *text, GError **error);

/* Whether `name` may stand in any query without quotes. */
bool net_name_is_plain(const char *name);
