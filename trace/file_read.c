#include "base/integer.h"
#include "trace/file.h"
#include "trace/wording.h"

#include <string.h>

typedef struct {
    const char *name;
    size_t step; /* from 1; 0 outside the steps */
    GError **error;
} Place;

typedef struct {
    int64_t numerator, denominator;
} Fraction;

G_GNUC_PRINTF(2, 3) static bool fail(const Place *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *step = place->step ? g_strdup_printf("step %zu: ", place->step) : g_strdup("");
    g_set_error(place->error, DOWSER_ERROR, DOWSER_ERROR_INPUT, "%s: error: %s%s", place->name,
                step, cause);
    return false;
}

static bool has_member(const Place *place, const json_t *object, const char *key, json_type type)
{
    static const char *const types[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_STRING] = "a string",
                                        [JSON_INTEGER] = "an integer"};
    const json_t *value = json_object_get(object, key);
    return (value && json_typeof(value) == type) ||
           fail(place, "'%s' must be %s", key, types[type]);
}

/* An absent table is an empty one. */
static bool has_table(const Place *place, json_t *object, const char *key, json_type type)
{
    json_t *table = json_object_get(object, key);
    if (table && !has_member(place, object, key, JSON_OBJECT))
        return false;
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at))
        if (!has_member(place, table, json_object_iter_key(at), type))
            return false;
    return true;
}

static bool read_version(const Place *place, TraceFile *file)
{
    const json_t *root = file->root;
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), TRACE_FORMAT) != 0)
        return fail(place, "this is not a trace; `dowser check --trace FILE.json` writes one");
    if (!has_member(place, root, "version", JSON_INTEGER))
        return false;
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    file->is_of_net = version == TRACE_VERSION_OF_FIRINGS;
    if (version != TRACE_VERSION_OF_MOVES && !file->is_of_net)
        return fail(place, "the trace has format version %lld, but this dowser reads only up to %d",
                    version, TRACE_VERSION_OF_FIRINGS);
    const json_t *loop = json_object_get(root, "loop");
    return !loop || json_is_null(loop) || fail(place, "a trace with a loop is not supported");
}

static bool read_outcome(const Place *place, TraceFile *file)
{
    const char *outcome = json_string_value(json_object_get(file->root, "outcome"));
    for (size_t end = 0; end < G_N_ELEMENTS(trace_outcomes); end++) {
        if (g_strcmp0(outcome, trace_outcomes[end]) == 0) {
            file->end = (PathEnd)end;
            return true;
        }
    }
    return fail(place, "'outcome' must be \"goal\", \"step-fault\" or \"state-fault\"");
}

static bool read_origin(const Place *place, TraceFile *file)
{
    const json_t *query = json_object_get(file->root, "query");
    bool needs_query = file->end == PATH_TO_GOAL || (query && !json_is_null(query));
    if ((needs_query && !has_member(place, file->root, "query", JSON_STRING)) ||
        !has_table(place, file->root, "settings", JSON_STRING))
        return false;
    file->query = json_string_value(query);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(file->root, "settings"), name, value)
    {
        g_autofree char *setting = g_strconcat(name, "=", json_string_value(value), NULL);
        g_strv_builder_add(list, setting);
    }
    file->settings = g_strv_builder_end(list);
    return true;
}

static bool check_moves(const Place *place, const json_t *step)
{
    const json_t *moves = json_object_get(step, "moves");
    if (json_array_size(moves) == 0)
        return fail(place, "'moves' must be an array of one move or more");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        json_t *move = json_array_get(moves, i);
        if (!has_member(place, move, "process", JSON_STRING) ||
            !has_member(place, move, "source", JSON_STRING) ||
            !has_member(place, move, "target", JSON_STRING) ||
            !has_member(place, move, "ordinal", JSON_INTEGER) ||
            !has_table(place, move, "select", JSON_INTEGER))
            return false;
    }
    return true;
}

static bool read_number(const char *text, uint64_t least, int64_t *number)
{
    guint64 value = 0;
    bool is_valid = text && g_ascii_string_to_unsigned(text, 10, least, INT64_MAX, &value, NULL);
    *number = (int64_t)value;
    return is_valid;
}

/* Also makes the file's ticks fine enough for it. */
static bool read_delay(const Place *place, TraceFile *file, const json_t *object, const char *key,
                       Fraction *delay)
{
    if (!has_member(place, object, key, JSON_STRING))
        return false;
    g_auto(GStrv) parts = g_strsplit(json_string_value(json_object_get(object, key)), "/", 2);
    if (!read_number(parts[0], 0, &delay->numerator) ||
        !read_number(parts[1] ? parts[1] : "1", 1, &delay->denominator))
        return fail(place, "'%s' must be a number such as \"3\" or \"7/2\"", key);
    int64_t factor = delay->denominator / integer_divisor(delay->denominator, file->ticks);
    if (factor > MAX_TICKS_PER_UNIT / file->ticks)
        return fail(place, "the delays' common denominator exceeds the limit of 2^28");
    file->ticks *= factor;
    return true;
}

static bool read_steps(Place *place, TraceFile *file)
{
    const json_t *steps = json_object_get(file->root, "steps");
    size_t count = json_array_size(steps);
    g_autofree Fraction *delays = g_new0(Fraction, count + 1);
    for (size_t i = 0; i < count; i++) {
        const json_t *step = json_array_get(steps, i);
        place->step = i + 1;
        if (!read_delay(place, file, step, "delay", &delays[i]) || !check_moves(place, step))
            return false;
    }
    place->step = 0;
    if (!read_delay(place, file, file->root, "final_delay", &delays[count]))
        return false;
    file->delays = g_new(int64_t, count + 1);
    int64_t room = MAX_CLOCK_TICKS;
    for (size_t i = 0; i <= count; i++) {
        int64_t scale = file->ticks / delays[i].denominator;
        if (delays[i].numerator > room / scale)
            return fail(
                place, "the delays' sum, over their common denominator, exceeds the limit of 2^60");
        file->delays[i] = delays[i].numerator * scale;
        room -= file->delays[i];
    }
    return true;
}

static bool read_firings(Place *place, TraceFile *file)
{
    const json_t *steps = json_object_get(file->root, "steps");
    file->delays = g_new0(int64_t, json_array_size(steps) + 1);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        place->step = i + 1;
        if (!has_member(place, step, "transition", JSON_STRING) ||
            !has_table(place, step, "effect", JSON_INTEGER))
            return false;
    }
    return true;
}

TraceFile *trace_file_read(const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Source *source = source_decode(arena, name, bytes, error);
    if (!source)
        return NULL;
    g_autoptr(TraceFile) file = g_new0(TraceFile, 1);
    json_error_t cause;
    file->ticks = 1;
    file->root = json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES, &cause);
    if (!file->root) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                    "%s:%d:%d: error: this is not a trace in JSON: %s", name, cause.line,
                    cause.column, cause.text);
        return NULL;
    }
    Place place = {name, 0, error};
    bool is_valid =
        read_version(&place, file) && read_outcome(&place, file) && read_origin(&place, file) &&
        has_table(&place, file->root, "initial", file->is_of_net ? JSON_INTEGER : JSON_STRING) &&
        has_member(&place, file->root, "steps", JSON_ARRAY) &&
        (file->is_of_net ? read_firings : read_steps)(&place, file);
    return is_valid ? g_steal_pointer(&file) : NULL;
}

void trace_file_free(TraceFile *file)
{
    json_decref(file->root);
    g_strfreev(file->settings);
    g_free(file->delays);
    g_free(file);
}
