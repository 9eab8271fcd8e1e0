#include "models/net/read/count.h"

#include "models/net/net.h"

#include <string.h>

bool net_read_count(const char *text, const char *what, Position position, int32_t *count,
                    GError **error)
{
    const char *start = text + strspn(text, " \t\r\n");
    const char *digits = start + (*start == '+');
    const char *end = digits + strspn(digits, "0123456789");
    if (end == digits || end[strspn(end, " \t\r\n")] != '\0')
        return position_fail(position, error, DOWSER_ERROR_INPUT,
                             "%s must be a whole number, not '%s'", what, start);
    gint64 value = g_ascii_strtoll(digits, NULL, 10);
    *count = (int32_t)MIN(value, MAX_TOKENS);
    return value <= MAX_TOKENS ||
           position_fail(position, error, DOWSER_ERROR_UNSUPPORTED,
                         "%s is more than the limit of %d", what, MAX_TOKENS);
}
