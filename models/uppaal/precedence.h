/* Early releases of UPPAAL bound `not`, `and`, `or` and `imply` more loosely than every symbol, and
 * current ones bind them as `!`, `&&` and `||`. A file does not say which its author used, so the
 * parser reads the current way, and warns wherever the other gives another meaning. */
#pragma once

#include "models/uppaal/parser.h"

/* `not operand`. `before_symbol` says that a binary operator other than a word comes next. */
Node *precedence_not(Parser *parser, Position position, Node *operand, bool before_symbol);

/* `left and right`, `left or right`, `left imply right` and `left || right`. */
Node *precedence_and(Parser *parser, Position position, Node *left, Node *right);
Node *precedence_or(Parser *parser, Position position, Node *left, Node *right);
Node *precedence_imply(Parser *parser, Position position, Node *left, Node *right);
Node *precedence_bars(Parser *parser, Position position, Node *left, Node *right);

/* An outer operand of `?:`, or the right side of an assignment. */
Node *precedence_operand(Parser *parser, Node *operand);

/* What stands in parentheses reads the same either way. */
Node *precedence_enclose(Node *node);
