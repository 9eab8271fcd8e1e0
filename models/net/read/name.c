#include "models/net/read/name.h"

#include "models/net/read/parse.h"

#include <string.h>

void net_name_append(GString *out, const char *name)
{
    if (net_name_is_plain(name)) {
        g_string_append(out, name);
        return;
    }
    g_string_append_c(out, '"');
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        bool is_hidden = !g_unichar_isprint(g_utf8_get_char(at));
        for (const char *byte = at; byte < g_utf8_next_char(at); byte++)
            if (is_hidden)
                g_string_append_printf(out, "\\%03o", (unsigned char)*byte);
            else
                g_string_append_printf(out, "%s%c", strchr("\"\\", *byte) ? "\\" : "", *byte);
    }
    g_string_append_c(out, '"');
}
