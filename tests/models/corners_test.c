/* Runs each model in corners/ under every search and heuristic. A model gives its results in
 * comments, as "expect VERDICT: QUERY", or as "expect VERDICT in N: QUERY" with the length of the
 * shortest trace. The program replays each trace on concrete values before it reports it. */
#include <criterion/criterion.h>
#include <glib.h>
#include <jansson.h>

#define CORNERS SOURCE_FOLDER "/tests/models/corners"

typedef struct {
    const char *search, *heuristic;
    bool is_shortest;
} Setup;

static const Setup setups[] = {
    {"auto", NULL, false},
    {"bfs", NULL, true},
    {"dfs", NULL, false},
    {"rdfs", NULL, false},
    {"greedy", "none", false},
    {"astar", "none", true},
    {"greedy", "fsm", false},
    {"astar", "fsm", true},
    {"greedy", "hamming", false},
    {"astar", "hamming", true},
    {"greedy", "abstraction", false},
    {"astar", "abstraction", true},
};

/* Each result is the groups of one match: all of it, the verdict, the length and the query. */
static GPtrArray *read_expectations(const char *path)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) regex = g_regex_new("expect (\\w+)(?: in (\\d+))?: (.+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *expectations = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(expectations, g_match_info_fetch_all(match));
    cr_assert_gt(expectations->len, 0, "%s expects nothing", path);
    return expectations;
}

static GStrv run(const char *path, const Setup *setup, const GPtrArray *expectations)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, BUILD_FOLDER "/dowser", "check", path, "--json",
                            "--time-limit", "20", "--search", setup->search, NULL);
    if (setup->heuristic)
        g_strv_builder_add_many(builder, "--heuristic", setup->heuristic, NULL);
    for (guint i = 0; i < expectations->len; i++)
        g_strv_builder_add_many(builder, "--query", ((GStrv)expectations->pdata[i])[3], NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *output = NULL;
    g_autofree char *diagnostics = NULL;
    cr_assert(
        g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &output, &diagnostics, NULL, NULL));
    GStrv lines = g_strsplit(g_strchomp(output), "\n", 0);
    cr_assert_eq(g_strv_length(lines), expectations->len, "%s, %s: %s", path, setup->search,
                 diagnostics);
    return lines;
}

static bool is_as_expected(const char *line, GStrv expected, const Setup *setup)
{
    json_t *result = json_loads(line, 0, NULL);
    bool is_right = !g_strcmp0(json_string_value(json_object_get(result, "verdict")), expected[1]);
    if (*expected[2]) {
        const json_t *length = json_object_get(result, "trace_length");
        int64_t excess = json_integer_value(length) - g_ascii_strtoll(expected[2], NULL, 10);
        is_right &= json_is_integer(length) && (setup->is_shortest ? excess == 0 : excess >= 0);
    }
    json_decref(result);
    return is_right;
}

Test(corners, every_method_gives_the_expected_results)
{
    g_autoptr(GDir) folder = g_dir_open(CORNERS, 0, NULL);
    cr_assert_not_null(folder);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *path = g_build_filename(CORNERS, name, NULL);
        g_autoptr(GPtrArray) expectations = read_expectations(path);
        for (const Setup *setup = setups; setup < setups + G_N_ELEMENTS(setups); setup++) {
            g_auto(GStrv) lines = run(path, setup, expectations);
            for (guint i = 0; i < expectations->len; i++) {
                GStrv expected = expectations->pdata[i];
                cr_expect(is_as_expected(lines[i], expected, setup), "%s\n%s", expected[0],
                          lines[i]);
            }
        }
    }
}
