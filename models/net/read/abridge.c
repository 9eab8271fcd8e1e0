#include "models/net/read/abridge.h"

#include <stdbool.h>
#include <string.h>

#define OPENING "<property>"
#define CLOSING "</property>"

static const char *find(const char *start, const char *limit, const char *text)
{
    return memmem(start, limit - start, text, strlen(text));
}

/* Whether it has no comment or other markup that could hide a tag. */
static bool is_plain(const char *start, const char *end)
{
    return !memchr(start, '!', end - start) && !memchr(start, '?', end - start);
}

static const char *first_property(const char *data, const char *limit)
{
    const char *root = find(data, limit, "<property-set");
    const char *first = root ? find(root + 1, limit, "<") : NULL;
    return first && !memchr(data, '!', root - data) && is_plain(root, first) ? first : NULL;
}

/* Where the <property> at `start` ends, or NULL if that takes a parser to tell. */
static const char *property_end(const char *start, const char *limit)
{
    const char *end = find(start, limit, CLOSING);
    return end && find(start, end, OPENING) == start && is_plain(start, end) &&
                   !find(start + 1, end, "<property")
               ? end + strlen(CLOSING)
               : NULL;
}

GBytes *properties_abridge(GBytes *bytes, uint32_t only)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *at = only && size ? first_property(data, data + size) : NULL;
    if (!at)
        return g_bytes_ref(bytes);
    g_autoptr(GString) text = g_string_new_len(data, at - data);
    for (uint32_t index = 1;; index++) {
        const char *end = property_end(at, data + size);
        if (!end)
            return g_bytes_ref(bytes);
        if (index == only)
            return g_string_free_to_bytes(
                g_string_append_len(g_steal_pointer(&text), at, end - at));
        g_string_append(text, "<property/>");
        while ((at = memchr(at, '\n', end - at)))
            g_string_append_c(text, *at++);
        for (at = end; at < data + size && g_ascii_isspace(*at); at++)
            g_string_append_c(text, *at);
    }
}
