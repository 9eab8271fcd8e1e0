#include "bench/compare/subject.h"

#include "base/error.h"
#include "bench/generate.h"

typedef struct {
    Arena *arena;
    const char *folder;
    char **header, **fields;
} Row;

static void add(GPtrArray *subjects, Arena *arena, Subject subject)
{
    g_ptr_array_add(subjects, arena_copy(arena, &subject, sizeof subject));
}

/* NULL if the table has no such column, or a dash there. */
static const char *row_text(const Row *row, const char *column)
{
    for (size_t i = 0; row->header[i] && row->fields[i]; i++)
        if (g_str_equal(row->header[i], column) && !g_str_equal(row->fields[i], "-"))
            return arena_strdup(row->arena, row->fields[i]);
    return NULL;
}

static const char *row_path(const Row *row, const char *column)
{
    const char *name = row_text(row, column);
    g_autofree char *path = name ? g_canonicalize_filename(name, row->folder) : NULL;
    return path ? arena_strdup(row->arena, path) : NULL;
}

static Subject row_subject(const Row *row)
{
    bool has_twins = g_strv_contains((const char *const *)row->header, "dve");
    const char *model = has_twins ? "dve" : "model";
    const char *id = row_text(row, "id");
    const char *query = row_text(row, "query");
    return (Subject){
        .name = id ? id : row_text(row, model),
        .model = row_path(row, model),
        .queries = row_path(row, "queries"),
        .query = g_strcmp0(query, "states") == 0 ? NULL : query,
        .verdict = row_text(row, "verdict"),
        .states = row_text(row, has_twins ? "dve_states" : "states"),
        .promela = row_path(row, "promela"),
        .spin_flags = row_text(row, "spin_flags"),
        .pan_flags = row_text(row, "pan_flags"),
    };
}

static bool add_table(GPtrArray *subjects, const char *path, const SubjectOptions *options,
                      GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_auto(GStrv) header = NULL;
    for (size_t i = 0; lines[i]; i++) {
        if (!*g_strchomp(lines[i]))
            continue;
        g_auto(GStrv) fields = g_strsplit(lines[i], "\t", 0);
        if (!header) {
            header = g_steal_pointer(&fields);
            continue;
        }
        Subject subject = row_subject(&(Row){options->arena, folder, header, fields});
        if (!subject.model) {
            g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_INPUT,
                        "%s:%zu: nothing in a column 'model' or 'dve'", path, i + 1);
            return false;
        }
        if (g_regex_match(options->match, subject.name, 0, NULL))
            add(subjects, options->arena, subject);
    }
    return true;
}

static bool add_generated(GPtrArray *subjects, const char *family, uint32_t size,
                          const SubjectOptions *options, GError **error)
{
    g_autofree char *xml = generate_model(family, size, options->seed, error);
    if (!xml)
        return false;
    const char *name = arena_printf(options->arena, "%s:%u", family, size);
    const char *path = arena_printf(options->arena, "%s/%s-%u.xml", options->scratch, family, size);
    add(subjects, options->arena, (Subject){name, path, .query = options->query});
    return g_file_set_contents(path, xml, -1, error);
}

static bool add_family(GPtrArray *subjects, const GMatchInfo *parts, const SubjectOptions *options,
                       GError **error)
{
    g_auto(GStrv) words = g_match_info_fetch_all(parts);
    guint64 first;
    guint64 last;
    if (!g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXINT32, &first, error) ||
        !g_ascii_string_to_unsigned(words[3] ? words[3] : words[2], 10, first, G_MAXINT32, &last,
                                    error))
        return false;
    for (guint64 size = first; size <= last; size++)
        if (!add_generated(subjects, words[1], (uint32_t)size, options, error))
            return false;
    return true;
}

bool subjects_add(GPtrArray *subjects, const char *argument, const SubjectOptions *options,
                  GError **error)
{
    if (g_str_has_suffix(argument, ".tsv"))
        return add_table(subjects, argument, options, error);
    if (g_file_test(argument, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *name = g_path_get_basename(argument);
        g_autofree char *path = g_canonicalize_filename(argument, NULL);
        add(subjects, options->arena,
            (Subject){arena_strdup(options->arena, name), arena_strdup(options->arena, path),
                      .query = options->query});
        return true;
    }
    g_autoptr(GRegex) family = g_regex_new("^([a-z-]+):([0-9]+)(?:-([0-9]+))?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) parts = NULL;
    if (g_regex_match(family, argument, 0, &parts))
        return add_family(subjects, parts, options, error);
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE,
                "'%s' is neither a file nor a family with sizes, such as arbiter:2-7", argument);
    return false;
}
