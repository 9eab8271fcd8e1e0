/* The text of formulas: comments, continued lines, and how a file divides into formulas. */
#pragma once

#include "base/source.h"

/* The same stretch in a source of its own, which shares the text and knows its line and column.
 * `cursor` starts as zeros. If the stretches of one source come in order, lines are counted once.
 */
Position query_text_advance(Arena *arena, Source *cursor, Position position);

/* A copy in which comments and continuation marks are spaces, so that places stay where they are.
 * Fails on a comment that does not end, and on a control character outside comments. */
const Source *query_text_clean(Arena *arena, const Source *formula, GError **error);

/* The length of the quoted text at `at`, or 1 if there is none. A backslash escapes a quote, and
 * the end of the line closes one. */
size_t query_text_token_length(const char *at);

/* A copy in which quoted names are underscores, so that no pattern matches inside them. */
char *query_text_without_quotations(const Source *formula);

/* The text at `position`, with single spaces between its words. */
const char *query_text_on_one_line(Arena *arena, Position position);

/* The offset of the first `stop` from `position.start` on that is outside brackets and quotes, or
 * else `position.end`. */
uint32_t query_text_find(Position position, char stop);

/* The formulas of a query file, as const Source, without the empty ones. */
GPtrArray *query_text_split(Arena *arena, const Source *file, GError **error);
