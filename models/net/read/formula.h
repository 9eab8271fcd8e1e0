/* Formulas from other tools' files become queries in dowser's own syntax, so that a result shows
 * them and a trace file can hold them. */
#pragma once

#include "models/net/read/parse.h"
#include "models/reader.h"

enum {
    MAX_FORMULA_BYTES = 1 << 26, /* of the text that a formula is turned into */
};

/* `joint` is an infix operator of the query language. `left` is used up. */
Phrase *formula_join(Parse *parser, Phrase *left, const char *joint, Phrase *right);

Phrase *formula_temporal(Parse *parser, const char *letters, Phrase *operand);

/* A phrase without parts. `text` is copied. */
Phrase *formula_word(Parse *parser, int kind, const char *text, Position position);

/* The text of the query, whose line the caller sets. `name` is NULL or the id of the property.
 * Fails on a node that the net lacks. */
Source *formula_to_query(Model *model, const Phrase *formula, const char *name, GError **error);

/* Says that `formula` is past MAX_FORMULA_BYTES. Returns false. */
bool formula_fail_length(const Phrase *formula, GError **error);
