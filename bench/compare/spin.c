/* Enumerates a subject's Promela twin with Spin. Generating and compiling are not timed. */
#include "bench/compare/contender.h"

enum {
    COMPILE_SECONDS = 600,
};

/* No reduction, so that Spin does the same job, and no check that would slow it. */
static const char compile_command[] =
    "cc -O2 -DSAFETY -DNOREDUCE -DNOCLAIM -DNOBOUNDCHECK -DNOFAIR -o pan pan.c";

/* `flags` are words between spaces. Both they and `file` may be NULL. */
static Execution *run_command(const char *command, const char *flags, const char *file,
                              const char *folder, Limits limits)
{
    g_autofree char *line = g_strjoin(" ", command, flags, NULL);
    g_auto(GStrv) split = g_regex_split_simple(" +", g_strchomp(line), 0, 0);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)split);
    g_strv_builder_add_many(words, file, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    return execute(arguments, folder, limits);
}

static bool prepare(const char *command, const char *flags, const char *file, const char *folder)
{
    g_autoptr(Execution) execution =
        run_command(command, flags, file, folder, (Limits){.seconds = COMPILE_SECONDS});
    if (execution->status != 0)
        g_printerr("%s\n", execution->output);
    return execution->status == 0;
}

static Outcome read_outcome(const Execution *execution)
{
    if (execution_says(execution, "out of memory"))
        return OUTCOME_MEMORY;
    bool is_whole = execution_says(execution, "errors: 0") &&
                    !execution_says(execution, "Search not completed") &&
                    !execution_says(execution, "max search depth too small");
    return is_whole ? OUTCOME_COMPLETE : OUTCOME_FAILED;
}

Result run_spin(G_GNUC_UNUSED const Contender *contender, const Subject *subject,
                const Conditions *conditions)
{
    const char *folder = conditions->scratch;
    if (!subject->promela)
        return result_new(OUTCOME_SKIPPED);
    if (!prepare("spin -a", subject->spin_flags, subject->promela, folder) ||
        !prepare(compile_command, NULL, NULL, folder))
        return result_new(OUTCOME_FAILED);
    g_autoptr(Execution) execution =
        run_command("./pan", subject->pan_flags, NULL, folder, conditions->limits);
    Result result = result_of_execution(read_outcome(execution), execution);
    result.figures[FIGURE_EXPLORED] = execution_number(execution, "^ *(\\S+) states, stored");
    return result;
}
