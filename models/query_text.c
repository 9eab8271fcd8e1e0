#include "models/query_text.h"

#include <string.h>

Position query_text_advance(Arena *arena, Source *cursor, Position position)
{
    const Source *whole = position.source;
    const Source *last = cursor->text ? cursor : whole;
    uint32_t skipped = position.start - (uint32_t)(last->text - whole->text);
    *cursor = *position_extract(arena, (Position){last, skipped, skipped});
    cursor->text = whole->text + position.start;
    cursor->length = position.end - position.start;
    cursor->whole = whole;
    cursor->offset = position.start;
    return source_whole(arena_copy(arena, cursor, sizeof *cursor));
}

size_t query_text_token_length(const char *at)
{
    if (*at != '"')
        return 1;
    size_t length = 1 + strcspn(at + 1, "\"\\\n");
    while (at[length] == '\\' && at[length + 1] && at[length + 1] != '\n')
        length += 2 + strcspn(at + length + 2, "\"\\\n");
    return length + (at[length] == '"');
}

char *query_text_without_quotations(const Source *formula)
{
    char *text = g_strdup(formula->text);
    for (char *at = strchr(text, '"'); at; at = strchr(at, '"')) {
        size_t length = query_text_token_length(at);
        at = (char *)memset(at, '_', length) + length;
    }
    return text;
}

/* The length of the comment or continuation mark at `at`: 0 if there is none, and SIZE_MAX if it
 * does not end. */
static size_t filler_length(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : SIZE_MAX;
    }
    if (at[0] != '\\')
        return 0;
    size_t length = 1 + strspn(at + 1, " \t");
    return at[length] == '\n' ? length + 1 : at[length] == '\0' ? length : 0;
}

/* Blanks the comments and continuation marks in a copy of the text. The caller frees it. */
static char *blanked(const Source *source, bool keeps_lines, GError **error)
{
    g_autofree char *text = g_strdup(source->text);
    for (uint32_t at = 0; at < source->length;) {
        size_t length = filler_length(text + at);
        if (length == SIZE_MAX) {
            position_fail((Position){source, at, at + 2}, error, DOWSER_ERROR_INPUT,
                          "this comment does not end");
            return NULL;
        }
        if (length == 0)
            at += query_text_token_length(text + at);
        for (; length > 0; length--, at++)
            text[at] = keeps_lines && text[at] == '\n' ? '\n' : ' ';
    }
    return g_steal_pointer(&text);
}

/* Formulas are echoed, even those that are not read because they are unsupported. */
static bool is_plain_text(const Source *formula, const char *text, GError **error)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)) && !g_ascii_isspace(*at)) {
            uint32_t offset = (uint32_t)(at - text);
            return position_fail((Position){formula, offset, offset}, error, DOWSER_ERROR_INPUT,
                                 "a formula cannot hold a control character");
        }
    return true;
}

const Source *query_text_clean(Arena *arena, const Source *formula, GError **error)
{
    g_autofree char *text = blanked(formula, true, error);
    if (!text || !is_plain_text(formula, text, error))
        return NULL;
    Source *clean = arena_copy(arena, formula, sizeof *formula);
    clean->text = arena_strdup(arena, text);
    return clean;
}

const char *query_text_on_one_line(Arena *arena, Position position)
{
    const char *text = position.source->text;
    char *line = arena_alloc(arena, position.end - position.start + 1);
    size_t length = 0;
    for (uint32_t at = position.start; at < position.end; at++) {
        if (g_ascii_isspace(text[at]))
            continue;
        if (length > 0 && g_ascii_isspace(text[at - 1]))
            line[length++] = ' ';
        size_t token = MIN(query_text_token_length(text + at), position.end - at);
        memcpy(line + length, text + at, token);
        length += token;
        at += token - 1;
    }
    return line;
}

uint32_t query_text_find(Position position, char stop)
{
    const char *text = position.source->text;
    int depth = 0;
    for (uint32_t at = position.start; at < position.end;
         at += query_text_token_length(text + at)) {
        if (text[at] == stop && depth <= 0)
            return at;
        depth += (strchr("([{", text[at]) != NULL) - (strchr(")]}", text[at]) != NULL);
    }
    return position.end;
}

GPtrArray *query_text_split(Arena *arena, const Source *file, GError **error)
{
    g_autofree char *joined = blanked(file, false, error); /* each formula is now one line */
    if (!joined)
        return NULL;
    GPtrArray *formulas = g_ptr_array_new();
    Source cursor = {0};
    for (uint32_t start = 0; start < file->length;) {
        uint32_t length = strcspn(joined + start, "\n");
        if (strspn(joined + start, " \t") < length) {
            Position formula =
                query_text_advance(arena, &cursor, (Position){file, start, start + length});
            g_ptr_array_add(formulas, (void *)position_extract(arena, formula));
        }
        start += length + 1;
    }
    return formulas;
}
