#include "models/syntax/xml.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_TREE_DEPTH = 100,
    MAX_ELEMENT_DEPTH = 1000,   /* in a scan */
    CHUNK_BYTES = 1 << 16,      /* Expat copies what it is given */
    SCRATCH_ELEMENTS = 1 << 10, /* about as many as the processor's cache holds */
};

typedef struct {
    Arena *arena; /* for new elements */
    const char *file;
    const XmlVisitor *visitor; /* NULL to keep the whole tree */
    void *data;
    XML_Parser expat;
    Element *root;
    Element *open[MAX_ELEMENT_DEPTH + 1];
    Element **ends[MAX_ELEMENT_DEPTH + 1]; /* where the next element of each depth is linked */
    unsigned depth;
    unsigned taken_depth;   /* of the element that is being read whole, or 0 */
    unsigned skipped_depth; /* below the last open element */
    unsigned element_count; /* in `arena` */
    Arena *entered;         /* owns the elements that the visitor has entered */
    GString *text;
    uint32_t text_line; /* the line of the file at which `text` ends */
    char *encoding;     /* a declared one that Expat does not know */
    const char *refusal;
    bool is_stopped;
} Builder;

static Source source_here(const Builder *builder, const char *text)
{
    return (Source){.name = builder->file,
                    .text = text,
                    .length = (uint32_t)strlen(text),
                    .line = (uint32_t)XML_GetCurrentLineNumber(builder->expat),
                    .column = (uint32_t)XML_GetCurrentColumnNumber(builder->expat) + 1};
}

/* `refusal` is NULL if nothing is wrong. */
static void stop(Builder *builder, const char *refusal)
{
    builder->refusal = refusal;
    builder->is_stopped = true;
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

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static Element *element_new(const Builder *builder, Arena *arena, const char *name,
                            const char **attributes)
{
    Element *element = ARENA_NEW(arena, Element, 1);
    char *tag = arena_alloc(arena, strlen(name) + sizeof "<>");
    *tag = '<';
    *g_stpcpy(tag + 1, name) = '>';
    element->name = arena_strdup(arena, name);
    element->attributes = copy_attributes(arena, attributes);
    element->tag = element->text = source_here(builder, tag);
    element->text.text = "";
    element->text.length = 0;
    element->parent = builder->open[builder->depth];
    return element;
}

/* Asks the visitor about a new element. Gives the one to open, or NULL. */
static Element *choose(Builder *builder, Element *element)
{
    switch (builder->visitor->choose(builder->data, element)) {
    case VISIT_ENTER:
        return element_new(builder, builder->entered, element->name, element->attributes);
    case VISIT_TAKE:
        builder->taken_depth = builder->depth + 1;
        return element;
    case VISIT_SKIP:
        builder->skipped_depth = 1;
        break;
    case VISIT_STOP:
        stop(builder, NULL);
    }
    return NULL;
}

static bool is_keeping(const Builder *builder)
{
    return !builder->visitor || builder->taken_depth > 0;
}

static bool is_indentation(const char *text, int length)
{
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    return length == 0;
}

static void note_loose_text(const Builder *builder, const char *text, int length)
{
    builder->open[builder->depth]->has_loose_text |= !is_indentation(text, length);
}

static void start_element(void *data, const char *name, const char **attributes)
{
    Builder *builder = data;
    unsigned limit = builder->visitor ? MAX_ELEMENT_DEPTH : MAX_TREE_DEPTH;
    if (builder->depth + builder->skipped_depth == limit) {
        stop(builder, arena_printf(builder->arena,
                                   "elements are nested deeper than the limit of %u", limit));
        return;
    }
    if (builder->skipped_depth > 0) {
        builder->skipped_depth++;
        return;
    }
    if (++builder->element_count > SCRATCH_ELEMENTS && !is_keeping(builder)) {
        arena_free(builder->arena);
        builder->arena = arena_new();
        builder->element_count = 0;
    }
    Element *element = element_new(builder, builder->arena,
                                   builder->visitor ? without_prefix(name) : name, attributes);
    if (is_keeping(builder)) {
        if (element->parent && !element->parent->children)
            note_loose_text(builder, builder->text->str, (int)builder->text->len);
        *builder->ends[builder->depth] = element;
        builder->ends[builder->depth] = &element->next;
    } else {
        element = choose(builder, element);
    }
    if (!element)
        return;
    builder->open[++builder->depth] = element;
    builder->ends[builder->depth] = &element->children;
    g_string_truncate(builder->text, 0);
}

static void end_element(void *data, G_GNUC_UNUSED const char *name)
{
    Builder *builder = data;
    if (builder->is_stopped)
        return;
    if (builder->skipped_depth > 0) {
        builder->skipped_depth--;
        return;
    }
    Element *element = builder->open[builder->depth];
    if (is_keeping(builder) && !element->children) {
        element->text.text = arena_strndup(builder->arena, builder->text->str, builder->text->len);
        element->text.length = (uint32_t)builder->text->len;
    }
    if (builder->depth-- != builder->taken_depth)
        return;
    builder->taken_depth = 0;
    if (!builder->visitor->take(builder->data, element))
        stop(builder, NULL);
}

static void add_text(void *data, const char *text, int length)
{
    Builder *builder = data;
    Element *element = builder->open[builder->depth];
    if (!is_keeping(builder))
        return;
    if (element->children) {
        note_loose_text(builder, text, length);
        return;
    }
    GString *all = builder->text;
    if (builder->visitor && all->len == 0 && is_indentation(text, length))
        return;
    uint32_t line = (uint32_t)XML_GetCurrentLineNumber(builder->expat);
    if (all->len == 0) {
        element->text = source_here(builder, "");
    } else if (!builder->visitor && line < builder->text_line && all->str[all->len - 1] == '\n' &&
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
    builder->encoding = g_strdup(name);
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

static bool feed(const Builder *builder, const char *data, size_t size)
{
    /* Chunks grow with the token that is still open, which Expat scans anew with each. */
    for (size_t fed = 0;;) {
        size_t pending = fed - (size_t)MAX(XML_GetCurrentByteIndex(builder->expat), 0);
        size_t count = MIN(size - fed, MAX(pending, CHUNK_BYTES));
        bool is_last = fed + count == size;
        if (XML_Parse(builder->expat, data + fed, (int)count, is_last) != XML_STATUS_OK)
            return builder->is_stopped && !builder->refusal;
        if (is_last)
            return true;
        fed += count;
    }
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
    bool is_read = feed(builder, data, size);
    if (!is_read && (encoding || !builder->encoding))
        report(builder, error);
    XML_ParserFree(expat);
    builder->text = NULL;
    return is_read;
}

static bool parse_in_any_encoding(Builder *builder, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (parse(builder, size ? data : "", size, NULL, error))
        return true;
    g_autofree char *encoding = g_steal_pointer(&builder->encoding);
    if (!encoding)
        return false;
    g_autoptr(GError) cause = NULL;
    g_autofree char *converted =
        g_convert(data, (gssize)size, "UTF-8", encoding, NULL, &size, &cause);
    if (!converted)
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s:1:1: error: cannot read it in the encoding '%s': %s", builder->file,
                    encoding, cause->message);
    return converted && parse(builder, converted, size, "UTF-8", error);
}

const Element *xml_read(Arena *arena, const char *name, GBytes *bytes, GError **error)
{
    Builder builder = {.arena = arena, .file = arena_strdup(arena, name)};
    return parse_in_any_encoding(&builder, bytes, error) ? builder.root : NULL;
}

bool xml_scan(const char *name, GBytes *bytes, const XmlVisitor *visitor, void *data,
              GError **error)
{
    g_autoptr(Arena) entered = arena_new();
    Builder builder = {arena_new(), name, visitor, data, .entered = entered};
    bool is_read = parse_in_any_encoding(&builder, bytes, error);
    arena_free(builder.arena);
    return is_read;
}

/* Passes over a byte-order mark, white space, and the zeros of UTF-16. */
bool xml_is_likely(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    size_t at = 0;
    while (at < size && (data[at] == '\0' || strchr("\xef\xbb\xbf\xfe\xff \t\r\n", data[at])))
        at++;
    return at < size && data[at] == '<';
}

static Visit keep_name(void *data, const Element *root)
{
    *(char **)data = g_strdup(root->name);
    return VISIT_STOP;
}

char *xml_root_name(GBytes *bytes)
{
    char *name = NULL;
    xml_scan("", bytes, &(XmlVisitor){.choose = keep_name}, (void *)&name, NULL);
    return name;
}

const Element *element_find(const Element *siblings, const char *name)
{
    while (siblings && !element_is(siblings, name))
        siblings = siblings->next;
    return siblings;
}

const char *element_attribute(const Element *element, const char *name)
{
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
        if (pair[0][0] == name[0] && g_str_equal(pair[0], name))
            return pair[1];
    return NULL;
}
