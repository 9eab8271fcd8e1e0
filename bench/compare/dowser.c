/* Runs dowser as a user would, so that its time includes reading the model and any compiling. */
#include "bench/compare/contender.h"

#include <jansson.h>
#include <math.h>

enum {
    GRACE_SECONDS = 10, /* dowser stops by itself, and then still has its statistics to give */
};

static char **command_line(const Contender *contender, const Subject *subject,
                           const Conditions *conditions)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *seconds = g_strdup_printf("%g", conditions->limits.seconds);
    g_autofree char *bytes = g_strdup_printf("%" G_GUINT64_FORMAT, conditions->limits.bytes);
    g_strv_builder_add(words, conditions->dowser);
    g_strv_builder_addv(words, (const char **)contender->arguments);
    g_strv_builder_add_many(words, "--json", "--time-limit", seconds, "--memory-limit", bytes,
                            subject->model, NULL);
    if (g_str_equal(contender->arguments[0], "check")) {
        const char *query = subject->query ? subject->query : "1";
        bool is_index = g_ascii_string_to_unsigned(query, 10, 1, G_MAXUINT, NULL, NULL);
        if (subject->queries)
            g_strv_builder_add(words, subject->queries);
        g_strv_builder_add_many(words, is_index ? "--index" : "--query", query, NULL);
    }
    return g_strv_builder_end(words);
}

/* Warnings may come before the line of JSON. */
static json_t *read_answer(const char *output)
{
    const char *line = *output == '{' ? output : strstr(output, "\n{");
    return line ? json_loads(line, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
}

static Outcome read_outcome(const json_t *answer)
{
    if (json_is_true(json_object_get(answer, "complete")))
        return OUTCOME_COMPLETE;
    const char *verdict = json_string_value(json_object_get(answer, "verdict"));
    const char *reason = json_string_value(json_object_get(answer, "reason"));
    for (Outcome outcome = 0; outcome <= OUTCOME_MEMORY; outcome++)
        if (g_strcmp0(verdict, outcome_name(outcome)) == 0 ||
            g_strcmp0(reason, outcome_name(outcome)) == 0)
            return outcome;
    return g_strcmp0(reason, "unsupported") == 0 ? OUTCOME_SKIPPED : OUTCOME_FAILED;
}

static double read_number(const json_t *answer, const char *key)
{
    const json_t *number = json_object_get(answer, key);
    return json_is_number(number) ? json_number_value(number) : (double)NAN;
}

Result run_dowser(const Contender *contender, const Subject *subject, const Conditions *conditions)
{
    g_auto(GStrv) arguments = command_line(contender, subject, conditions);
    Limits backstop = {.seconds = conditions->limits.seconds + GRACE_SECONDS};
    g_autoptr(Execution) execution = execute(arguments, NULL, backstop);
    json_t *answer = read_answer(execution->output);
    Result result = result_of_execution(read_outcome(answer), execution);
    result.figures[FIGURE_EXPLORED] =
        read_number(answer, json_object_get(answer, "complete") ? "states" : "explored");
    result.figures[FIGURE_TRACE_LENGTH] = read_number(answer, "trace_length");
    json_decref(answer);
    return result;
}
