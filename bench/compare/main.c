/* The harness runs every method on every subject, one after the other, and compares them. */
#include "base/error.h"
#include "bench/compare/report.h"
#include "bench/compare/scratch.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

enum {
    EXIT_WRONG = 1,
    EXIT_USAGE = 2,
};

static const char description[] =
    "A SUBJECT is a model file, a family with sizes (arbiter:2-7), or a table (cases.tsv).\n\n"
    "A METHOD is one of these. The first one given is the baseline.\n"
    "  greedy, astar          with a pattern database; greedy=100 sets its bound\n"
    "  fsm, hamming           greedy search with that heuristic\n"
    "  astar-fsm, astar-hamming, auto, bfs, dfs, rdfs, explore\n"
    "  NAME@2                 any of the above on two threads, not one\n"
    "  '--search S ...'       any options of `dowser check`\n"
    "  tchecker               the fastest of tck-reach's settings, or just one of them:\n"
    "                         tchecker=[aLU-]covreach-bfs, tchecker=[aLU-]covreach-dfs\n"
    "  spin                   on the Promela twins that a table names\n"
    "  verifypn               on PNML and the contest's properties\n"
    "  lola                   on NET.lola and PROPERTIES-K.formula, beside the PNML and XML\n";

typedef struct {
    char **subjects, **methods;
    char *query, *match, *tsv, *dowser;
    double seconds;
    int mebibytes, repeats, seed;
    gboolean counts_unfinished;
} Options;

static void options_clear(Options *options)
{
    g_strfreev(options->subjects);
    g_strfreev(options->methods);
    g_free(options->query);
    g_free(options->match);
    g_free(options->tsv);
    g_free(options->dowser);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool usage_error(GError **error, const char *message)
{
    g_set_error_literal(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, message);
    return false;
}

static bool options_read(Options *options, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"method", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->methods,
         "Run this method; repeatable", "METHOD"},
        {"query", 'q', 0, G_OPTION_ARG_FILENAME, &options->query,
         "Ask this formula, or the one of this number, outside tables (default 1)", "F"},
        {"match", 0, 0, G_OPTION_ARG_FILENAME, &options->match,
         "Take only the rows of tables whose name matches", "REGEX"},
        {"time-limit", 't', 0, G_OPTION_ARG_DOUBLE, &options->seconds,
         "Seconds for each run (default 60)", "S"},
        {"memory-limit", 0, 0, G_OPTION_ARG_INT, &options->mebibytes,
         "MiB for each run (default 4096)", "N"},
        {"repeat", 0, 0, G_OPTION_ARG_INT, &options->repeats, "Report the fastest of N runs", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &options->seed, "For the family `random`", "N"},
        {"count-unfinished", 0, 0, G_OPTION_ARG_NONE, &options->counts_unfinished,
         "Count the baseline's runs that hit a limit, which understates the ratios", NULL},
        {"tsv", 0, 0, G_OPTION_ARG_FILENAME, &options->tsv, "Also write the runs here", "FILE"},
        {"dowser", 0, 0, G_OPTION_ARG_FILENAME, &options->dowser, "The program (default ./dowser)",
         "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->subjects, NULL,
         "SUBJECT..."},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_description(context, description);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return false;
    if (!options->subjects || !options->methods)
        return usage_error(error, "name a subject and a --method; see --help");
    if (!(options->seconds > 0 && options->seconds < G_MAXINT32) || options->mebibytes <= 0 ||
        options->repeats <= 0)
        return usage_error(error, "the limits and --repeat must be positive numbers");
    return true;
}

static bool read_subjects(GPtrArray *subjects, const Options *options, Arena *arena,
                          const char *scratch, GError **error)
{
    g_autoptr(GRegex) match = g_regex_new(options->match ? options->match : "", 0, 0, error);
    if (!match)
        return false;
    SubjectOptions choice = {arena, scratch, options->query, match, (uint32_t)options->seed};
    for (char **argument = options->subjects; *argument; argument++)
        if (!subjects_add(subjects, *argument, &choice, error))
            return false;
    return subjects->len > 0 || usage_error(error, "no row of a table matches");
}

static bool read_contenders(GPtrArray *contenders, const Options *options,
                            const Conditions *conditions, GError **error)
{
    for (char **method = options->methods; *method; method++) {
        g_autoptr(Contender) contender = contender_new(*method, error);
        if (!contender)
            return false;
        g_autofree char *found =
            contender->program ? g_find_program_in_path(contender->program) : NULL;
        if (contender->program && !found)
            g_printerr("harness: %s is not on PATH, so it is left out\n", contender->program);
        else if (contender_calibrate(contender, conditions, error))
            g_ptr_array_add(contenders, g_steal_pointer(&contender));
        else
            return false;
    }
    return contenders->len > 0 || usage_error(error, "no method is left");
}

/* Whether no run failed or was wrong. */
static bool run_all(const Comparison *comparison, const Conditions *conditions)
{
    bool is_sound = true;
    for (uint32_t s = 0; s < comparison->subjects->len; s++) {
        for (uint32_t c = 0; c < comparison->contenders->len; c++) {
            const Subject *subject = comparison->subjects->pdata[s];
            const Contender *contender = comparison->contenders->pdata[c];
            Result result = contender_run(contender, subject, conditions);
            g_printerr("%s, %s: %s\n", subject->name, contender->name,
                       outcome_name(result.outcome));
            is_sound &= result.outcome < OUTCOME_FAILED;
            *comparison_result(comparison, s, c) = result;
        }
    }
    return is_sound;
}

/* Unlike g_file_set_contents, this writes through a link or to a pipe, and does not replace it. */
static bool write_file(const char *path, const char *text, GError **error)
{
    FILE *file = fopen(path, "w");
    bool is_written = file && fputs(text, file) != EOF;
    if (file && fclose(file) == 0 && is_written)
        return true;
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "%s: %s", path, g_strerror(errno));
    return false;
}

static int compare(const Options *options, const char *scratch, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) contenders =
        g_ptr_array_new_with_free_func((GDestroyNotify)contender_free);
    Conditions conditions = {options->dowser ? options->dowser : "./dowser",
                             scratch,
                             {options->seconds, (uint64_t)options->mebibytes << 20},
                             (uint32_t)options->repeats};
    if (!read_subjects(subjects, options, arena, scratch, error) ||
        !read_contenders(contenders, options, &conditions, error))
        return EXIT_USAGE;

    Comparison comparison = {subjects, contenders,
                             ARENA_NEW(arena, Result, subjects->len * contenders->len),
                             options->counts_unfinished};
    bool is_sound = run_all(&comparison, &conditions);
    g_autofree char *tables = report_tables(&comparison);
    g_autofree char *tsv = report_tsv(&comparison);
    fputs(tables, stdout);
    if (options->tsv && !write_file(options->tsv, tsv, error))
        return EXIT_USAGE;
    return is_sound ? EXIT_SUCCESS : EXIT_WRONG;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_auto(Options) options = {.seconds = 60, .mebibytes = 4096, .repeats = 1, .seed = 1};
    g_autoptr(GError) error = NULL;
    g_autofree char *scratch = NULL;
    int status = EXIT_USAGE;
    if (options_read(&options, argc, argv, &error))
        scratch = scratch_new(&error);
    if (scratch)
        status = compare(&options, scratch, &error);
    if (error)
        g_printerr("harness: %s\n", error->message);
    return status;
}
