#include "base/source.h"

#include "base/text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_STREAM_BYTES = 1 << 27,
    BLOCK_BYTES = 1 << 16,
    QUOTED_CHARACTERS = 60, /* on each side of the place; generated models have very long lines */
};

/* A file says its size, but a stream's is known only by holding all of it. */
static GBytes *read_channel(GIOChannel *channel, GError **error)
{
    struct stat file;
    bool is_file = fstat(g_io_channel_unix_get_fd(channel), &file) == 0 && S_ISREG(file.st_mode);
    uint32_t limit = is_file ? MAX_FILE_BYTES : MAX_STREAM_BYTES;
    bool may_fit = !is_file || file.st_size <= limit;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    GIOStatus status = g_io_channel_set_encoding(channel, NULL, error);
    g_io_channel_set_buffered(channel, FALSE);
    while (may_fit && status == G_IO_STATUS_NORMAL && bytes->len <= limit) {
        guint length = bytes->len;
        guint room = length == 0 && is_file ? (guint)file.st_size + 1 : BLOCK_BYTES;
        gsize count = 0;
        g_byte_array_set_size(bytes, length + room);
        status =
            g_io_channel_read_chars(channel, (char *)bytes->data + length, room, &count, error);
        g_byte_array_set_size(bytes, length + count);
    }
    if (status == G_IO_STATUS_EOF)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    if (status != G_IO_STATUS_ERROR)
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "larger than the limit of %u MiB for a %s", limit >> 20,
                    is_file ? "file" : "stream; name a file instead");
    return NULL;
}

GBytes *source_read_bytes(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GIOChannel) channel = g_str_equal(path, "-")
                                        ? g_io_channel_unix_new(STDIN_FILENO)
                                        : g_io_channel_new_file(path, "r", &cause);
    GBytes *bytes = channel ? read_channel(channel, &cause) : NULL;
    if (!bytes)
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT, "%s: error: cannot read it: %s", path,
                    cause->message);
    return bytes;
}

static void normalise_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
}

const Source *source_decode(Arena *arena, const char *name, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *converted = NULL;
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        data = converted = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
    else if (size == 0)
        data = "";
    if (!data || memchr(data, '\0', size)) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s: error: not text in UTF-8, or in UTF-16 with a byte-order mark", name);
        return NULL;
    }
    g_autofree char *text = g_utf8_make_valid(data, (gssize)size);
    normalise_line_ends(text);
    return source_new(arena, name, g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text);
}

Source *source_new(Arena *arena, const char *name, const char *text)
{
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){arena_strdup(arena, name), arena_strdup(arena, text), strlen(text),
                       .line = 1, .column = 1};
    return source;
}

Position source_whole(const Source *source)
{
    return (Position){source, 0, source->length};
}

uint32_t position_line(Position position)
{
    uint32_t line = position.source->line;
    for (uint32_t i = 0; i < position.start; i++)
        line += position.source->text[i] == '\n';
    return line;
}

static const char *line_start(Position position)
{
    const char *end = memrchr(position.source->text, '\n', position.start);
    return end ? end + 1 : position.source->text;
}

static uint32_t position_column(Position position)
{
    const Source *source = position.source;
    const char *start = line_start(position);
    return (start == source->text ? source->column : 1) +
           g_utf8_pointer_to_offset(start, source->text + position.start);
}

const Source *position_extract(Arena *arena, Position position)
{
    Source *piece = arena_copy(arena, position.source, sizeof(Source));
    piece->length = position.end - position.start;
    piece->text = arena_strndup(arena, position.source->text + position.start, piece->length);
    piece->line = position_line(position);
    piece->column = position_column(position);
    piece->whole = position.source;
    piece->offset = position.start;
    return piece;
}

static void quote_line(GString *out, Position position)
{
    for (const Source *piece = position.source; piece->whole; piece = piece->whole)
        position =
            (Position){piece->whole, position.start + piece->offset, position.end + piece->offset};
    const char *place = position.source->text + position.start;
    const char *place_end = position.source->text + position.end;
    const char *at = line_start(position);
    at = g_utf8_offset_to_pointer(at,
                                  MAX(0, g_utf8_pointer_to_offset(at, place) - QUOTED_CHARACTERS));
    g_autoptr(GString) marks = g_string_new(NULL);
    g_string_append_printf(out, "\n%5u | ", position_line(position));
    for (int shown = 0; *at && *at != '\n' && shown < 2 * QUOTED_CHARACTERS; shown++) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_isprint(character) ? character : ' ');
        if (at < place)
            g_string_append_c(marks, ' ');
        else if (at > place && at < place_end)
            g_string_append_c(marks, '~');
        at = g_utf8_next_char(at);
    }
    g_string_insert_c(marks, (gssize)strspn(marks->str, " "), '^');
    g_string_append_printf(out, "\n      | %s", marks->str);
}

char *position_describe(Position position, const char *severity, const char *message)
{
    const Source *source = position.source;
    if (!source)
        return g_strdup_printf("%s: %s", severity, message);
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, "%s:%u:%u: %s: %s", source->name, position_line(position),
                    position_column(position), severity, message);
    if (source->context)
        g_string_append_printf(heading, " (in %s)", source->context);
    GString *out = g_string_new(NULL);
    text_append_printable(out, heading->str);
    quote_line(out, position);
    return g_string_free(out, FALSE);
}

bool position_fail(Position position, GError **error, DowserError code, const char *format, ...)
{
    if (!error || *error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *diagnostic = position_describe(position, "error", message);
    g_set_error_literal(error, DOWSER_ERROR, code, diagnostic);
    return false;
}
