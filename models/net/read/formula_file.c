/* Tells apart the three kinds of file that can hold the queries of a net. */
#include "models/net/read/formula.h"
#include "models/net/read/properties.h"
#include "models/net/read/scope.h"
#include "models/query_text.h"
#include "models/syntax/xml.h"

/* Whether it starts as one of dowser's own query files does, or holds nothing. */
static bool is_query_file(const Source *file)
{
    return g_regex_match_simple("\\A(?:\\s++|/\\*(?s:.*?)\\*/)*+(?:\\z|//|[AE]\\s*[<[]\\s*[]>]|"
                                "(?:sup|inf|CTL\\*?|LTL)\\s*[:{]|[^{\\n]*-->\\s)",
                                file->text, G_REGEX_RAW, 0);
}

static GPtrArray *read_lola_formulas(Model *model, const Source *file, GError **error)
{
    g_autoptr(Arena) trees = arena_new();
    const Phrase *list = lola_parse_formulas(trees, file, error);
    if (!list)
        return NULL;
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    Source cursor = {0};
    int64_t room = MAX_FORMULA_BYTES + 2 * (int64_t)file->length; /* INITIAL is long in a query */
    for (const Phrase *formula = phrases_first(list); formula; formula = formula->next) {
        Source *query = formula_to_query(model, formula, NULL, error);
        if (!query)
            return NULL;
        room -= query->length;
        if (room < 0) {
            formula_fail_length(formula, error);
            return NULL;
        }
        query->line = position_line(query_text_advance(trees, &cursor, formula->position));
        g_ptr_array_add(queries, query);
    }
    return g_steal_pointer(&queries);
}

GPtrArray *net_read_formulas(Model *model, const char *name, GBytes *bytes, uint32_t only,
                             GError **error)
{
    if (xml_is_likely(bytes))
        return properties_read(model, name, bytes, only, error);
    Arena *arena = model->network->pool->arena;
    const Source *file = source_decode(arena, name, bytes, error);
    if (!file)
        return NULL;
    return is_query_file(file) ? query_text_split(arena, file, error)
                               : read_lola_formulas(model, file, error);
}
