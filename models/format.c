#include "models/format.h"

#include "models/syntax/xml.h"

static const Reader *const readers[] = {&uppaal_xml_reader, &uppaal_xta_reader, &tchecker_reader,
                                        &dve_reader,        &pnml_reader,       &lola_reader};

#define C_COMMENT "(?://.*|/\\*(?s:.*?)(?:\\*/|\\z))"

/* The first row that matches names the format. The patterns also catch a damaged file, so that its
 * own reader reports the damage. */
static const struct {
    const char *pattern;
    const char *format, *refusal;
} signs[] = {
    {"\\A\\s*+\\z", NULL, "the file is empty"},
    {"\\A(?:\\s++|\\{[^}]*+\\}|" C_COMMENT ")*+PLACE[\\s{]", "lola", NULL},
    {"\\A(?:\\s++|\\{[^}]*+\\})*+(?:SORT|FUNCTION)\\s", NULL,
     "LoLA's high-level nets are not supported"},
    {"\\A(?:\\s++|#.*+)*+(?:system|process|event|clock|int|location|edge|sync)\\s*:", "tchecker",
     NULL},
    {"\\A(?:\\s++|" C_COMMENT ")*+(?:E<>|A\\[\\]|[CL]TL\\s*:|(?:FORMULA|EF|AG)\\s)", NULL,
     "this file holds queries, and the model comes first"},
    {"\\A(?:\\s++|--.*+)*+MODULE\\s", NULL, "SMV models are not supported"},
    {C_COMMENT "(*SKIP)(*FAIL)|\\bsystem(?:\\s|" C_COMMENT ")++a?sync\\b|[{;]\\s*+effect\\s++\\w",
     "dve", NULL},
    {"(?m)^[ \\t]*+TRANSITION\\s[^;\\n]*+\\s*+CONSUME\\b", "lola", NULL},
};

const Reader *format_by_name(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (g_str_equal(readers[i]->name, name))
            return readers[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", readers[i]->name);
    }
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE,
                "error: unknown format '%s'; --format takes one of %s", name, names->str);
    return NULL;
}

/* XML that breaks off before its root goes to the UPPAAL reader, which says what is wrong. */
static const Reader *xml_format(const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *root = xml_root_name(bytes);
    if (!root || g_str_equal(root, "nta"))
        return &uppaal_xml_reader;
    if (g_str_equal(root, "pnml"))
        return &pnml_reader;
    if (g_str_equal(root, "property-set"))
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s: error: this file holds queries, and the model comes first", name);
    else
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_UNSUPPORTED,
                    "%s: error: XML with the root <%s>%s is not supported; a UPPAAL model has "
                    "<nta>, and a Petri net <pnml>",
                    name, root, g_str_equal(root, "workspaceElements") ? " (a coloured net)" : "");
    return NULL;
}

const Reader *format_by_content(const char *name, GBytes *bytes, GError **error)
{
    if (xml_is_likely(bytes))
        return xml_format(name, bytes, error);
    g_autoptr(Arena) arena = arena_new();
    const Source *source = source_decode(arena, name, bytes, error);
    if (!source)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (!g_regex_match_simple(signs[i].pattern, source->text, G_REGEX_RAW, 0))
            continue;
        if (signs[i].format)
            return format_by_name(signs[i].format, error);
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT, "%s: error: %s", name,
                    signs[i].refusal);
        return NULL;
    }
    return format_by_name("xta", error);
}
