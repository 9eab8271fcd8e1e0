#include "cli/options.h"

#include "base/suggestion.h"
#include "cli/output.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_SEED = 1,
    MAX_THREADS = 1024,
    LEAST_LIKELY_BYTES = 1 << 20,
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The words of an option, in the order of its enumeration. */
static const struct {
    const char *const *words;
    const char *const *unavailable;
} vocabularies[OPTION_COUNT] = {
    [OPTION_SEARCH] = {WORDS("auto", "greedy", "astar", "bfs", "dfs", "rdfs", "walk"),
                       WORDS("bdd", "bmc", "sbtp")},
    [OPTION_HEURISTIC] = {WORDS("auto", "abstraction", "fsm", "hamming", "none"), NULL},
    [OPTION_REFINE] = {WORDS("low", "high"), NULL},
    [OPTION_COMPOSE] = {WORDS("auto", "rank", "linear", "random"), NULL},
    [OPTION_REDUCE] = {WORDS("auto", "none", "stubborn", "symmetry", "structure"), NULL},
};

static bool read_word(Option option, const char *typed, unsigned *index, GError **error)
{
    const char *const *words = vocabularies[option].words;
    Suggestion suggestion = {.typed = typed};
    for (*index = 0; words[*index]; ++*index) {
        if (!typed || g_str_equal(typed, words[*index]))
            return true;
        suggestion_consider(&suggestion, words[*index]);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    if (vocabularies[option].unavailable &&
        g_strv_contains(vocabularies[option].unavailable, typed))
        return usage_fail(error, "--%s %s is not available in this version; use one of %s",
                          option_name(option), typed, list);
    g_autofree char *advice = suggestion_text(&suggestion);
    return usage_fail(error, "--%s takes one of %s, not '%s'%s", option_name(option), list, typed,
                      advice);
}

static bool read_reductions(const char *list, Method *method, GError **error)
{
    enum {
        AUTO,
        NONE,
        FIRST_REDUCTION
    };
    g_auto(GStrv) items = g_strsplit(list ? list : "auto", ",", -1);
    unsigned index = 0;
    if (!*items)
        return read_word(OPTION_REDUCE, "", &index, error);
    for (char **item = items; *item; item++) {
        if (!read_word(OPTION_REDUCE, g_strstrip(*item), &index, error))
            return false;
        if (index < FIRST_REDUCTION && items[1])
            return usage_fail(error, "--reduce %s stands alone; leave it out of the list", *item);
        method->names_reductions = index != AUTO;
        method->reductions |= index < FIRST_REDUCTION ? 0 : 1U << (index - FIRST_REDUCTION);
    }
    return true;
}

static bool read_words(const Arguments *arguments, Method *method, GError **error)
{
    unsigned chosen[OPTION_COUNT] = {0};
    for (Option o = 0; o < OPTION_COUNT; o++)
        if (vocabularies[o].words && o != OPTION_REDUCE &&
            !read_word(o, arguments_value(arguments, o), &chosen[o], error))
            return false;
    method->search = (SearchKind)chosen[OPTION_SEARCH];
    method->heuristic = (HeuristicKind)chosen[OPTION_HEURISTIC];
    method->abstraction.refinement = (Refinement)chosen[OPTION_REFINE];
    method->abstraction.composition = (Composition)chosen[OPTION_COMPOSE];
    return read_reductions(arguments_value(arguments, OPTION_REDUCE), method, error);
}

bool number_read(const char *subject, const char *text, uint32_t least, uint32_t most,
                 uint32_t *number, GError **error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return usage_fail(error, "%s must be a whole number from %u to %u, not '%s'", subject,
                          least, most, text);
    *number = (uint32_t)value;
    return true;
}

static bool read_numbers(const Arguments *arguments, Options *options, GError **error)
{
    Method *method = &options->method;
    const struct {
        Option option;
        uint32_t least, most;
        uint32_t *number;
    } numbers[] = {
        {OPTION_INDEX, 1, INT32_MAX, &options->index},
        {OPTION_BOUND, 1, MAX_BOUND, &method->abstraction.bound},
        {OPTION_DEPTH, 1, INT32_MAX, &method->depth_limit},
        {OPTION_THREADS, 1, MAX_THREADS, &method->threads},
        {OPTION_SEED, 0, UINT32_MAX, &method->seed},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        const char *text = arguments_value(arguments, numbers[i].option);
        if (!text || (numbers[i].option == OPTION_BOUND && g_str_equal(text, "auto")))
            continue;
        g_autofree char *subject = g_strconcat("--", option_name(numbers[i].option), NULL);
        if (!number_read(subject, text, numbers[i].least, numbers[i].most, numbers[i].number,
                         error))
            return false;
    }
    method->abstraction.seed = method->seed;
    return true;
}

static bool read_seconds(const char *text, double *seconds, GError **error)
{
    char *end = NULL;
    *seconds = text ? g_ascii_strtod(text, &end) : 0;
    return !text || (!*end && isfinite(*seconds) && *seconds > 0) ||
           usage_fail(error, "--time-limit must be a number of seconds above 0, not '%s'", text);
}

static bool read_size(const char *text, uint64_t *bytes, GError **error)
{
    static const char units[] = "KMG";
    if (!text)
        return true;
    char *end = NULL;
    double size = g_ascii_strtod(text, &end);
    const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL;
    if (unit)
        size = ldexp(size, 10 * (int)(unit - units + 1));
    const char *rest = end + (unit != NULL);
    if ((*rest && g_ascii_strcasecmp(rest, "B") != 0) || !(size >= 1 && size < (double)INT64_MAX))
        return usage_fail(error, "--memory-limit must be a size such as 512M or 4G, not '%s'",
                          text);
    if (!*end && size < LEAST_LIKELY_BYTES)
        output_diagnostic("warning: --memory-limit %s is in bytes; did you mean %sM?", text, text);
    *bytes = (uint64_t)size;
    return true;
}

/* Whether the user gave the option a value other than "auto". */
static bool is_named(const Arguments *arguments, Option option)
{
    const char *value = arguments_value(arguments, option);
    bool is_free_text = option == OPTION_HINT || option == OPTION_PATTERN;
    return value && (is_free_text || !g_str_equal(value, "auto"));
}

static bool refuse_pair(const Arguments *arguments, Option first, const char *reason, Option second,
                        GError **error)
{
    return usage_fail(error, "--%s %s %s, so --%s contradicts it; leave out one of the two",
                      option_name(first), arguments_value(arguments, first), reason,
                      option_name(second));
}

static bool check_agreement(const Arguments *arguments, const Method *method, GError **error)
{
    static const Option guides[] = {OPTION_BOUND,   OPTION_PATTERN, OPTION_REFINE,
                                    OPTION_COMPOSE, OPTION_HINT,    OPTION_HEURISTIC};
    bool is_depth_first = method->search == SEARCH_DFS || method->search == SEARCH_RDFS;
    bool is_blind = is_depth_first || method->search == SEARCH_BFS;
    for (size_t i = 0; i < G_N_ELEMENTS(guides); i++) {
        Option guide = guides[i];
        if (!is_named(arguments, guide))
            continue;
        if (is_blind && (guide != OPTION_HEURISTIC || method->heuristic != HEURISTIC_NONE))
            return refuse_pair(arguments, OPTION_SEARCH, "uses no estimate", guide, error);
        if (guide != OPTION_HINT && is_named(arguments, OPTION_HINT))
            return refuse_pair(arguments, OPTION_HINT, "is the estimate", guide, error);
        if (guide != OPTION_HINT && guide != OPTION_HEURISTIC &&
            method->heuristic != HEURISTIC_AUTO && method->heuristic != HEURISTIC_ABSTRACTION)
            return refuse_pair(arguments, OPTION_HEURISTIC, "builds no abstraction", guide, error);
    }
    bool goes_deep = is_depth_first || method->search == SEARCH_WALK;
    if (method->wants_shortest && (goes_deep || is_named(arguments, OPTION_HINT)))
        return refuse_pair(arguments, goes_deep ? OPTION_SEARCH : OPTION_HINT,
                           "proves nothing about lengths", OPTION_SHORTEST, error);
    if (method->search == SEARCH_WALK && method->reductions & ~REDUCE_STRUCTURE)
        return usage_fail(error,
                          "--search walk stores no states, so only --reduce structure helps it");
    for (Option o = OPTION_PATTERN; o <= OPTION_HINT; o++)
        if (is_named(arguments, o) && method->reductions & REDUCE_STRUCTURE)
            return refuse_pair(arguments, OPTION_REDUCE, "may drop any part of the model", o,
                               error);
    if (method->depth_limit && !goes_deep)
        return usage_fail(error,
                          "--depth limits only depth-first search and walks; add --search dfs, or "
                          "leave out --depth");
    return true;
}

static void apply_implications(const Arguments *arguments, Method *method)
{
    if (method->abstraction.bound)
        method->heuristic = HEURISTIC_ABSTRACTION;
    if (is_named(arguments, OPTION_HINT))
        method->heuristic = HEURISTIC_HINT;
    if (method->search == SEARCH_AUTO && method->heuristic != HEURISTIC_AUTO)
        method->search = SEARCH_GREEDY;
}

bool options_read(const Arguments *arguments, Options *options, GError **error)
{
    *options = (Options){
        .method = {.wants_shortest = arguments->flags[OPTION_SHORTEST], .seed = DEFAULT_SEED}};
    if (!read_words(arguments, &options->method, error) ||
        !read_numbers(arguments, options, error) ||
        !read_seconds(arguments_value(arguments, OPTION_TIME_LIMIT), &options->time_limit, error) ||
        !read_size(arguments_value(arguments, OPTION_MEMORY_LIMIT), &options->memory_limit,
                   error) ||
        !check_agreement(arguments, &options->method, error))
        return false;
    apply_implications(arguments, &options->method);
    return true;
}
