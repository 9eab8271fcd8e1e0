/* Runs LoLA on twins in its own syntax, which lie beside the files of a subject: NET.lola for
 * NET.pnml, and PROPERTIES-K.formula for the K-th of PROPERTIES.xml. */
#include "bench/compare/contender.h"

/* NULL if there is no such file. */
static char *find_twin(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *twin = g_strdup_printf("%.*s%s", dot ? (int)(dot - path) : 0, path, ending);
    return g_file_test(twin, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&twin) : NULL;
}

/* NULL if it cannot be asked. */
static char *question_option(const Subject *subject)
{
    if (!subject->query)
        return g_strdup("--check=full");
    if (subject_asks_deadlock(subject))
        return g_strdup("--formula=EF DEADLOCK");
    g_autofree char *ending = g_strconcat("-", subject->query, ".formula", NULL);
    g_autofree char *formula = subject->queries ? find_twin(subject->queries, ending) : NULL;
    return formula ? g_strconcat("--formula=", formula, NULL) : NULL;
}

static Outcome read_outcome(const Execution *execution, const Subject *subject)
{
    if (!execution_says(execution, "result: yes") && !execution_says(execution, "result: no"))
        return execution_says(execution, "memory") ? OUTCOME_MEMORY : OUTCOME_FAILED;
    if (!subject->query)
        return OUTCOME_COMPLETE;
    return execution_says(execution, "result: yes") ? OUTCOME_SATISFIED : OUTCOME_VIOLATED;
}

Result run_lola(const Contender *contender, const Subject *subject, const Conditions *conditions)
{
    g_autofree char *net = find_twin(subject->model, ".lola");
    g_autofree char *question = question_option(subject);
    if (!net || !question)
        return result_new(OUTCOME_SKIPPED);
    /* Without --nolog it sends statistics to its authors' server. */
    const char *arguments[] = {contender->program,
                               net,
                               question,
                               "--nolog",
                               subject->query ? NULL : "--stubborn=off",
                               NULL};
    g_autoptr(Execution) execution =
        execute((char **)arguments, conditions->scratch, conditions->limits);
    Result result = result_of_execution(read_outcome(execution, subject), execution);
    result.figures[FIGURE_EXPLORED] = execution_number(execution, "(\\d+) markings, \\d+ edges$");
    return result;
}
