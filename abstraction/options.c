#include "abstraction/options.h"

#include "base/suggestion.h"

#include <string.h>

/* A name also stands for its elements, fields and local variables, and a template for its
 * processes. */
static bool name_covers(const char *name, const char *cell)
{
    size_t length = strlen(name);
    return strncmp(name, cell, length) == 0 &&
           (strchr(".[(", cell[length]) || g_str_has_prefix(cell + length, "->"));
}

static bool add_name(const Network *network, const char *name, bool *pattern, GError **error)
{
    bool is_known = false;
    Suggestion suggestion = {.typed = name};
    for (uint32_t c = 0; c < network->cell_count; c++) {
        bool is_covered = *name && name_covers(name, network->cells[c].name);
        pattern[c] |= is_covered;
        is_known |= is_covered;
    }
    for (uint32_t c = 0; !is_known && c < network->cell_count; c++)
        suggestion_consider(&suggestion, network->cells[c].name);
    g_autofree char *advice = suggestion_text(&suggestion);
    if (!is_known)
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE,
                    "error: --pattern: no process or variable '%s'%s", name, advice);
    return is_known;
}

bool *pattern_read(const Network *network, const char *list, GError **error)
{
    g_autofree bool *pattern = g_new0(bool, network->cell_count + 1);
    /* A comma inside parentheses belongs to a name such as P(1,2). */
    g_auto(GStrv) names = g_regex_split_simple(",(?![^(]*\\))", list, 0, 0);
    for (char **name = names; *name; name++)
        if (!add_name(network, g_strstrip(*name), pattern, error))
            return NULL;
    return g_steal_pointer(&pattern);
}
