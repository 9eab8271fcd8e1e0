/* Runs TAPAAL's engine with its default options, on PNML and the contest's properties. */
#include "bench/compare/contender.h"

static const char deadlock_property[] =
    "<property-set><property><id>deadlock</id><formula><exists-path><finally><deadlock/></finally>"
    "</exists-path></formula></property></property-set>";

static Outcome read_outcome(const Execution *execution, const Subject *subject)
{
    if (!subject->query && execution_says(execution, "STATE_SPACE STATES"))
        return OUTCOME_COMPLETE;
    if (execution_says(execution, " TRUE TECHNIQUES"))
        return OUTCOME_SATISFIED;
    if (execution_says(execution, " FALSE TECHNIQUES"))
        return OUTCOME_VIOLATED;
    return execution_says(execution, "bad_alloc") ? OUTCOME_MEMORY : OUTCOME_FAILED;
}

Result run_verifypn(const Contender *contender, const Subject *subject,
                    const Conditions *conditions)
{
    g_autofree char *deadlock = g_build_filename(conditions->scratch, "deadlock.xml", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, contender->program, subject->model, NULL);
    if (!g_str_has_suffix(subject->model, ".pnml"))
        return result_new(OUTCOME_SKIPPED);
    if (!subject->query)
        g_strv_builder_add(words, "--state-space-exploration");
    else if (subject->queries)
        g_strv_builder_add_many(words, subject->queries, "-x", subject->query, NULL);
    else if (subject_asks_deadlock(subject) &&
             g_file_set_contents(deadlock, deadlock_property, -1, NULL))
        g_strv_builder_add_many(words, deadlock, "-x", "1", NULL);
    else
        return result_new(OUTCOME_SKIPPED);
    g_strv_builder_add(words, "--no-statistics");
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autoptr(Execution) execution = execute(arguments, NULL, conditions->limits);
    Result result = result_of_execution(read_outcome(execution, subject), execution);
    result.figures[FIGURE_EXPLORED] = execution_number(execution, "^STATE_SPACE STATES (\\d+)");
    return result;
}
