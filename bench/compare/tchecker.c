/* Runs TChecker's tck-reach, on models in its own format whose goal is a conjunction of labels. */
#include "bench/compare/contender.h"

typedef struct {
    const char *name, *algorithm, *order;
} Setting;

static const Setting settings[] = {
    {"aLU-covreach-bfs", "aLU-covreach", "bfs"},
    {"covreach-bfs", "covreach", "bfs"},
    {"aLU-covreach-dfs", "aLU-covreach", "dfs"},
    {"covreach-dfs", "covreach", "dfs"},
};

bool tchecker_has_setting(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        if (g_str_equal(settings[i].name, name))
            return true;
    return false;
}

/* The labels of "E<> a && b" as "a,b", none for no query, and NULL for any other. */
static char *read_labels(const char *query)
{
    if (!query)
        return g_strdup("");
    if (!g_regex_match_simple("^E<>\\s*(?!.*\\bdeadlock\\b)\\w+(\\s*&&\\s*\\w+)*$", query, 0, 0))
        return NULL;
    GString *labels = g_string_new(query + strlen("E<>"));
    g_string_replace(labels, "&&", ",", 0);
    g_string_replace(labels, " ", "", 0);
    return g_string_free(labels, FALSE);
}

static Outcome read_outcome(const Execution *execution, const char *labels)
{
    if (execution_says(execution, "REACHABLE true"))
        return OUTCOME_SATISFIED;
    if (execution_says(execution, "REACHABLE false"))
        return *labels ? OUTCOME_VIOLATED : OUTCOME_COMPLETE;
    return execution_says(execution, "bad_alloc") ? OUTCOME_MEMORY : OUTCOME_FAILED;
}

static Result run_setting(const Setting *setting, const char *model, const char *labels,
                          Limits limits)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "tck-reach", "-a", setting->algorithm, "-s", setting->order,
                            NULL);
    if (*labels)
        g_strv_builder_add_many(words, "-l", labels, NULL);
    g_strv_builder_add(words, model);
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autoptr(Execution) execution = execute(arguments, NULL, limits);
    Result result = result_of_execution(read_outcome(execution, labels), execution);
    result.figures[FIGURE_EXPLORED] = execution_number(execution, "^VISITED_STATES (\\d+)");
    result.setting = setting->name;
    return result;
}

/* With no setting named, each is tried for as long as it could still be the fastest. */
Result run_tchecker(const Contender *contender, const Subject *subject,
                    const Conditions *conditions)
{
    Result best = result_new(OUTCOME_SKIPPED);
    g_autofree char *labels = read_labels(subject->query);
    if (!labels || !g_regex_match_simple("\\.(tck|ta|txt)$", subject->model, 0, 0))
        return best;
    Limits limits = conditions->limits;
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (contender->arguments[0] && !g_str_equal(contender->arguments[0], settings[i].name))
            continue;
        Result result = run_setting(&settings[i], subject->model, labels, limits);
        if (outcome_is_answer(result.outcome) && result.figures[FIGURE_SECONDS] < limits.seconds) {
            best = result;
            limits.seconds = result.figures[FIGURE_SECONDS];
        } else if (!best.setting || best.outcome == OUTCOME_FAILED) {
            best = result;
        }
    }
    return best;
}
