#include "trace/json.h"

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static int append(const char *bytes, size_t size, void *out)
{
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

void json_append_and_release(GString *out, json_t *value)
{
    json_dump_callback(value, append, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(value);
}
