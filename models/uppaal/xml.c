#include "models/uppaal/xml.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_ELEMENT_DEPTH = 100,
};

typedef struct {
    Arena *arena;
    const char *file;
    XML_Parser expat;
    Element *root;
    Element *open[MAX_ELEMENT_DEPTH + 1];
    Element **ends[MAX_ELEMENT_DEPTH + 1]; /* where the next element of each depth is linked */
    unsigned depth;
    GString *text;
    uint32_t text_line;   /* the line of the file at which `text` ends */
    const char *encoding; /* a declared one that Expat does not know */
    const char *refusal;
} Builder;

static Source source_here(const Builder *builder, const char *text)
{
    return (Source){.name = builder->file,
                    .text = text,
                    .length = (uint32_t)strlen(text),
                    .line = (uint32_t)XML_GetCurrentLineNumber(builder->expat),
                    .column = (uint32_t)XML_GetCurrentColumnNumber(builder->expat) + 1};
}

static void stop(Builder *builder, const char *refusal)
{
    builder->refusal = refusal;
    XML_StopParser(builder->expat, XML_FALSE);
}

static const char **copy_attributes(Arena *arena, const char **attributes)
{
    guint count = g_strv_length((char **)attributes);
    const char **copy = ARENA_NEW(arena, const char *, count + 1);
    for (guint i = 0; i < count; i++)
        copy[i] = arena_strdup(arena, attributes[i]);
    return copy;
}

static void start_element(void *data, const char *name, const char **attributes)
{
    Builder *builder = data;
    if (builder->depth == MAX_ELEMENT_DEPTH) {
        stop(builder, "elements are nested deeper than the limit of 100");
        return;
    }
    Element *element = ARENA_NEW(builder->arena, Element, 1);
    element->name = arena_strdup(builder->arena, name);
    element->attributes = copy_attributes(builder->arena, attributes);
    element->text = source_here(builder, "");
    element->tag = source_here(builder, arena_printf(builder->arena, "<%s>", name));
    *builder->ends[builder->depth] = element;
    builder->ends[builder->depth] = &element->next;
    builder->open[++builder->depth] = element;
    builder->ends[builder->depth] = &element->children;
    g_string_truncate(builder->text, 0);
}

static void end_element(void *data, G_GNUC_UNUSED const char *name)
{
    Builder *builder = data;
    if (builder->refusal)
        return;
    Element *element = builder->open[builder->depth--];
    if (!element->children) {
        element->text.text = arena_strndup(builder->arena, builder->text->str, builder->text->len);
        element->text.length = (uint32_t)builder->text->len;
    }
}

static void add_text(void *data, const char *text, int length)
{
    Builder *builder = data;
    Element *element = builder->open[builder->depth];
    if (element->children)
        return;
    GString *all = builder->text;
    uint32_t line = (uint32_t)XML_GetCurrentLineNumber(builder->expat);
    if (all->len == 0) {
        element->text = source_here(builder, "");
    } else if (line < builder->text_line && all->str[all->len - 1] == '\n' &&
               !g_str_equal(element->name, "formula")) {
        /* "&#10;" ends a line for the lexer, but must not count as a line of the file. */
        all->str[all->len - 1] = '\r';
    }
    g_string_append_len(all, text, length);
    builder->text_line = line + (length > 0 && text[length - 1] == '\n');
}

static int refuse_external_entity(XML_Parser expat, G_GNUC_UNUSED const char *context,
                                  G_GNUC_UNUSED const char *base, G_GNUC_UNUSED const char *system,
                                  G_GNUC_UNUSED const char *public)
{
    Builder *builder = XML_GetUserData(expat);
    builder->refusal = "external entities are not read";
    return XML_STATUS_ERROR;
}

/* Under a DOCTYPE that it has not read, Expat would drop an unknown entity from the text. */
static void refuse_unknown_entity(void *data, const char *name, int is_parameter)
{
    Builder *builder = data;
    if (!is_parameter)
        stop(builder, arena_printf(builder->arena, "no entity '&%s;'", name));
}

static int note_encoding(void *data, const char *name, G_GNUC_UNUSED XML_Encoding *encoding)
{
    Builder *builder = data;
    builder->encoding = arena_strdup(builder->arena, name);
    return XML_STATUS_ERROR;
}

static void report(const Builder *builder, GError **error)
{
    Source place = source_here(builder, "");
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT, "%s:%u:%u: error: %s%s", place.name,
                place.line, place.column, builder->refusal ? "" : "malformed XML: ",
                builder->refusal ? builder->refusal
                                 : XML_ErrorString(XML_GetErrorCode(builder->expat)));
}

/* `encoding` overrides the declared one, unless it is NULL. */
static bool parse(Builder *builder, const char *data, size_t size, const char *encoding,
                  GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    XML_Parser expat = XML_ParserCreate(encoding);
    builder->expat = expat;
    builder->text = text;
    builder->ends[0] = &builder->root;
    XML_SetUserData(expat, builder);
    XML_SetElementHandler(expat, start_element, end_element);
    XML_SetCharacterDataHandler(expat, add_text);
    XML_SetExternalEntityRefHandler(expat, refuse_external_entity);
    XML_SetSkippedEntityHandler(expat, refuse_unknown_entity);
    XML_SetUnknownEncodingHandler(expat, note_encoding, builder);
    bool is_read = XML_Parse(expat, data, (int)MIN(size, G_MAXINT), XML_TRUE) == XML_STATUS_OK;
    if (!is_read && (encoding || !builder->encoding))
        report(builder, error);
    XML_ParserFree(expat);
    builder->text = NULL;
    return is_read;
}

const Element *xml_read(Arena *arena, const char *name, GBytes *bytes, GError **error)
{
    Builder builder = {.arena = arena, .file = arena_strdup(arena, name)};
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (parse(&builder, data, size, NULL, error))
        return builder.root;
    if (!builder.encoding)
        return NULL;
    g_autoptr(GError) cause = NULL;
    g_autofree char *converted =
        g_convert(data, (gssize)size, "UTF-8", builder.encoding, NULL, &size, &cause);
    if (!converted) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s:1:1: error: cannot read it in the encoding '%s': %s", name,
                    builder.encoding, cause->message);
        return NULL;
    }
    return parse(&builder, converted, size, "UTF-8", error) ? builder.root : NULL;
}

const Element *element_find(const Element *siblings, const char *name)
{
    while (siblings && !g_str_equal(siblings->name, name))
        siblings = siblings->next;
    return siblings;
}

const char *element_attribute(const Element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (g_str_equal(pair[0], name))
            return pair[1];
    return NULL;
}
