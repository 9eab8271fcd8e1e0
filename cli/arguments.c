#include "cli/arguments.h"

#include "base/suggestion.h"
#include "cli/output.h"

#include <string.h>

enum {
    QUERYING = COMMAND_CHECK | COMMAND_ABSTRACT,
    SEARCHING = COMMAND_CHECK | COMMAND_EXPLORE | COMMAND_SOUNDNESS,
    ANALYSING = QUERYING | SEARCHING,
    READING = ANALYSING | COMMAND_REPLAY,
    ALL = READING | COMMAND_GENERATE,
};

enum {
    TELLING_LETTERS = 3, /* no two options start with the same ones */
};

static const struct {
    const char *name;
    const char *placeholder; /* NULL for a flag */
    unsigned commands;       /* that use it; none if it is not available */
    const char *help;
} table[OPTION_COUNT] = {
    [OPTION_QUERY] = {"query", "FORMULA", QUERYING, "Such as 'E<> p' or 'A[] p'; repeatable"},
    [OPTION_INDEX] = {"index", "K", QUERYING, "Only the K-th query, from 1"},
    [OPTION_RELAXED] = {"relaxed", NULL, COMMAND_SOUNDNESS,
                        "Ask only that each transition is on a run that completes properly"},
    [OPTION_SET] = {"set", "NAME=VALUE", READING, "Override a constant of the model; repeatable"},
    [OPTION_FORMAT] = {"format", "FORMAT", READING,
                       "By the content, unless named: uppaal, xta, tchecker, dve, pnml or lola"},
    [OPTION_SEARCH] = {"search", "S", COMMAND_CHECK,
                       "auto (default), greedy, astar, bfs, dfs, rdfs or walk"},
    [OPTION_HEURISTIC] = {"heuristic", "H", COMMAND_CHECK,
                          "auto (default), abstraction, fsm, hamming or none"},
    [OPTION_BOUND] = {"bound", "N", QUERYING,
                      "The most states in an abstraction, or auto (default)"},
    [OPTION_PATTERN] = {"pattern", "LIST", QUERYING, "Abstract only these processes and variables"},
    [OPTION_HINT] = {"hint", "EXPR", COMMAND_CHECK, "Your own estimate, where lower is closer"},
    [OPTION_REFINE] = {"refine", "R", QUERYING,
                       "Error distances to refine first: low (default), high"},
    [OPTION_COMPOSE] = {"compose", "C", QUERYING,
                        "Merge order: auto (default), rank, linear or random"},
    [OPTION_SHORTEST] = {"shortest", NULL, COMMAND_CHECK | COMMAND_SOUNDNESS,
                         "Go on until the trace is proved shortest"},
    [OPTION_DEPTH] = {"depth", "K", COMMAND_CHECK, "The longest run that dfs, rdfs or walk tries"},
    [OPTION_REDUCE] = {"reduce", "LIST", SEARCHING,
                       "auto (default), none, or any of stubborn,symmetry,structure"},
    [OPTION_THREADS] = {"threads", "N", SEARCHING, "The most threads to use"},
    [OPTION_SEED] = {"seed", "N", QUERYING | COMMAND_GENERATE | COMMAND_SOUNDNESS,
                     "The seed of random choices (default: 1)"},
    [OPTION_TIME_LIMIT] = {"time-limit", "SECONDS", ANALYSING,
                           "Give up on a query after this long"},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "SIZE", ANALYSING,
                             "Such as 512M or 4G (default: what can be spared)"},
    [OPTION_TRACE] = {"trace", "FILE", SEARCHING | COMMAND_REPLAY,
                      "Save the trace as .json, for replay, as an .html page, or as .txt"},
    [OPTION_DOT] = {"dot", "FILE", COMMAND_ABSTRACT, "Save the merge tree for Graphviz"},
    [OPTION_JSON] = {"json", NULL, READING, "Write one JSON object a line"},
    [OPTION_HELP] = {"help", NULL, ALL, "Show this help"},
    [OPTION_FAIR] = {"fair", NULL, 0, NULL},
    [OPTION_SAFE_STEPS] = {"safe-steps", "N", 0, NULL},
};

bool usage_fail(GError **error, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_propagate_prefixed_error(
        error, g_error_new_valist(DOWSER_ERROR, DOWSER_ERROR_USAGE, format, list), "error: ");
    va_end(list);
    return false;
}

const char *option_name(Option option)
{
    return table[option].name;
}

const char *arguments_value(const Arguments *arguments, Option option)
{
    char **values = arguments->values[option];
    return values ? values[g_strv_length(values) - 1] : NULL;
}

const char *arguments_operand(const Arguments *arguments, uint32_t index)
{
    return index < arguments->operands->len ? arguments->operands->pdata[index] : NULL;
}

/* Values are taken as file names, which GLib leaves as they are in any locale. */
static GOptionContext *context_new(const Syntax *syntax, Arguments *arguments)
{
    GOptionEntry entries[OPTION_COUNT + 1] = {0};
    for (Option o = 0; o < OPTION_COUNT; o++) {
        bool is_flag = !table[o].placeholder;
        entries[o] = (GOptionEntry){
            .long_name = table[o].name,
            .short_name = o == OPTION_HELP ? 'h' : '\0',
            .flags = table[o].commands & syntax->kind ? 0 : G_OPTION_FLAG_HIDDEN,
            .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
            .arg_data = is_flag ? (void *)&arguments->flags[o] : (void *)&arguments->values[o],
            .description = table[o].help,
            .arg_description = table[o].placeholder};
    }
    g_autofree char *program = g_strconcat("dowser ", syntax->name, NULL);
    g_set_prgname(program);
    GOptionContext *context = g_option_context_new(syntax->operands);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_set_summary(context, syntax->summary);
    g_option_context_set_description(context, syntax->examples);
    return context;
}

/* Other tools' names, such as --timeout, are too far off for a suggestion, but start alike. */
static const char *option_that_starts_alike(const Syntax *syntax, const char *typed)
{
    for (Option o = 0; o < OPTION_COUNT; o++)
        if (table[o].commands & syntax->kind &&
            strncmp(typed + strspn(typed, "-"), table[o].name, TELLING_LETTERS) == 0)
            return table[o].name;
    return NULL;
}

static bool refuse_unknown_option(const Syntax *syntax, const char *word, GError **error)
{
    g_autofree char *typed = g_strndup(word, strcspn(word, "="));
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    Suggestion suggestion = {.typed = typed};
    for (Option o = 0; o < OPTION_COUNT; o++) {
        g_autofree char *name = g_strconcat("--", table[o].name, NULL);
        if (g_str_equal(name, typed))
            return usage_fail(error, "%s takes no value", name);
        suggestion_consider(&suggestion, g_string_chunk_insert(names, name));
    }
    g_autofree char *advice = suggestion_text(&suggestion);
    const char *alike = option_that_starts_alike(syntax, typed);
    if (*advice)
        return usage_fail(error, "there is no option '%s'%s", typed, advice);
    if (alike)
        return usage_fail(error, "there is no option '%s'; did you mean '--%s'?", typed, alike);
    return usage_fail(error, "there is no option '%s'; 'dowser %s --help' lists them", typed,
                      syntax->name);
}

static bool is_formula(const char *operand)
{
    return operand && (g_str_has_prefix(operand, "E<>") || g_str_has_prefix(operand, "A[]")) &&
           !g_file_test(operand, G_FILE_TEST_EXISTS);
}

static bool take_operands(const Syntax *syntax, Arguments *arguments, char **words, GError **error)
{
    bool may_be_option = true;
    for (; *words; words++) {
        if (may_be_option && g_str_equal(*words, "--"))
            may_be_option = false;
        else if (may_be_option && (*words)[0] == '-' && (*words)[1])
            return refuse_unknown_option(syntax, *words, error);
        else
            g_ptr_array_add(arguments->operands, g_strdup(*words));
    }
    uint32_t count = arguments->operands->len;
    if (syntax->kind & QUERYING && is_formula(arguments_operand(arguments, 1)))
        return usage_fail(error, "QUERIES is a file; did you mean --query '%s'?",
                          arguments_operand(arguments, 1));
    if (count > syntax->most_operands)
        return usage_fail(error, "'%s' is one argument too many for: dowser %s %s",
                          arguments_operand(arguments, syntax->most_operands), syntax->name,
                          syntax->operands);
    return count >= syntax->least_operands ||
           usage_fail(error, "an argument is missing from: dowser %s %s", syntax->name,
                      syntax->operands);
}

/* The analysing commands accept each other's options, so that a script can pass all the same. */
static bool check_options_apply(const Syntax *syntax, const Arguments *arguments, GError **error)
{
    for (Option o = 0; o < OPTION_COUNT; o++) {
        if ((!arguments->values[o] && !arguments->flags[o]) || table[o].commands & syntax->kind)
            continue;
        if (!table[o].commands)
            return usage_fail(error, "--%s is not available in this version", table[o].name);
        if (!(syntax->kind & ANALYSING) || o == OPTION_DOT || o == OPTION_RELAXED)
            return usage_fail(error, "--%s is not an option of '%s'", table[o].name, syntax->name);
        output_diagnostic("warning: --%s has no effect on '%s'", table[o].name, syntax->name);
    }
    return true;
}

Arguments *arguments_parse(const Syntax *syntax, char **words, GError **error)
{
    g_autoptr(Arguments) arguments = g_new0(Arguments, 1);
    arguments->operands = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) context = context_new(syntax, arguments);
    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        usage_fail(error, "%c%s", g_ascii_tolower(cause->message[0]), cause->message + 1);
        return NULL;
    }
    if (arguments->flags[OPTION_HELP])
        arguments->help = g_option_context_get_help(context, TRUE, NULL);
    else if (!take_operands(syntax, arguments, rest + 1, error) ||
             !check_options_apply(syntax, arguments, error))
        return NULL;
    return g_steal_pointer(&arguments);
}

void arguments_free(Arguments *arguments)
{
    for (Option o = 0; o < OPTION_COUNT; o++)
        g_strfreev(arguments->values[o]);
    g_ptr_array_unref(arguments->operands);
    g_free(arguments->help);
    g_free(arguments);
}
