#include "cli/job.h"

#include "base/memory.h"
#include "cli/files.h"
#include "cli/watchdog.h"
#include "search/soundness/workflow.h"

#include <string.h>

#define DEFAULT_QUERY "A[] not deadlock"

static void show_warnings(Model *model)
{
    for (uint32_t i = 0; i < model->warnings->len; i++)
        output_diagnostic("%s", (const char *)model->warnings->pdata[i]);
    g_ptr_array_set_size(model->warnings, 0);
}

Job *job_new(const Arguments *arguments, const Options *options, char **settings, GError **error)
{
    const char *path = arguments_operand(arguments, 0);
    if (g_str_equal(path, "-") && g_strcmp0(arguments_operand(arguments, 1), "-") == 0) {
        usage_fail(error, "only one file can be standard input");
        return NULL;
    }
    return job_open(arguments, options, path, settings, error);
}

static Model *read_model(const Job *job, GBytes *bytes, char **settings, GError **error)
{
    return model_read(job->model_path, bytes, arguments_value(job->arguments, OPTION_FORMAT),
                      (const char *const *)settings, error);
}

Job *job_open(const Arguments *arguments, const Options *options, const char *path, char **settings,
              GError **error)
{
    g_autoptr(Job) job = g_new(Job, 1);
    *job = (Job){.arguments = arguments,
                 .model_path = path,
                 .options = *options,
                 .questions = g_array_new(FALSE, FALSE, sizeof(Question))};
    if (options->memory_limit == 0)
        job->options.memory_limit = memory_spare();
    budget_catch_interrupts();
    job->watchdog = watchdog_new(job);
    g_autoptr(GBytes) bytes = source_read_bytes(path, error);
    job->model = bytes ? read_model(job, bytes, settings, error) : NULL;
    if (!job->model)
        return NULL;
    show_warnings(job->model);
    const Net *net = job->model->network->net;
    if (net && workflow_read(net, &(Workflow){0}, NULL))
        job->workflow_bytes = g_steal_pointer(&bytes);
    return g_steal_pointer(&job);
}

bool job_reload(Job *job, char **settings, GError **error)
{
    Model *model = read_model(job, job->workflow_bytes, settings, error);
    if (model) {
        model_free(job->model);
        job->model = model;
    }
    return model != NULL;
}

void job_free(Job *job)
{
    watchdog_free(job->watchdog);
    g_free(job->queries_path);
    g_free((void *)job->options.method.abstraction.pattern);
    g_array_unref(job->questions);
    g_clear_pointer(&job->model, model_free);
    g_clear_pointer(&job->workflow_bytes, g_bytes_unref);
    g_free(job);
}

static const Source *decode(const Job *job, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return source_decode(job->model->network->pool->arena, name, bytes, error);
}

const Query *job_read_query(Job *job, const char *name, const char *text, GError **error)
{
    const Source *formula = decode(job, name, text, error);
    return formula ? query_read(job->model, formula, error) : NULL;
}

static GPtrArray *decode_formulas(const Job *job, const char *const *texts, GError **error)
{
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (; *texts; texts++) {
        const Source *formula = decode(job, "--query", *texts, error);
        if (!formula)
            return NULL;
        g_ptr_array_add(formulas, (void *)formula);
    }
    return g_steal_pointer(&formulas);
}

static char *query_file_beside(const char *model_path)
{
    g_autofree char *stem =
        g_strndup(model_path, (size_t)(path_extension(model_path) - model_path));
    g_autofree char *path = g_strconcat(stem, ".q", NULL);
    bool is_usable = !g_str_equal(model_path, "-") && !g_str_equal(path, model_path) &&
                     g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return is_usable ? g_steal_pointer(&path) : NULL;
}

bool job_has_queries(const Job *job)
{
    g_autofree char *beside = query_file_beside(job->model_path);
    return job->arguments->values[OPTION_QUERY] || arguments_operand(job->arguments, 1) ||
           job->model->formulas->len > 0 || beside;
}

static GPtrArray *find_formulas(Job *job, GError **error)
{
    char **given = job->arguments->values[OPTION_QUERY];
    job->queries_path = g_strdup(arguments_operand(job->arguments, 1));
    if (given && job->queries_path)
        output_diagnostic("warning: --query takes the place of %s", job->queries_path);
    if (given)
        return decode_formulas(job, (const char *const *)given, error);
    if (!job->queries_path && job->model->formulas->len == 0)
        job->queries_path = query_file_beside(job->model_path);
    g_autoptr(GPtrArray) formulas =
        job->queries_path
            ? query_file_load(job->model, job->queries_path, job->options.index, error)
            : g_ptr_array_ref(job->model->formulas);
    if (!formulas || formulas->len > 0)
        return g_steal_pointer(&formulas);
    output_diagnostic("note: there is no query, so asking '" DEFAULT_QUERY "'");
    return decode_formulas(job, (const char *[]){DEFAULT_QUERY, NULL}, error);
}

static bool read_queries(Job *job, GError **error)
{
    g_autoptr(GPtrArray) formulas = find_formulas(job, error);
    uint32_t only = job->options.index;
    if (!formulas)
        return false;
    if (only > formulas->len)
        return usage_fail(error, "--index %u is past the last query, which is number %u", only,
                          formulas->len);
    for (uint32_t index = MAX(only, 1); index <= (only ? only : formulas->len); index++) {
        Question question = {query_read(job->model, formulas->pdata[index - 1], error), index};
        if (!question.query)
            return false;
        g_array_append_val(job->questions, question);
    }
    return true;
}

static bool read_guidance(Job *job, GError **error)
{
    Method *method = &job->options.method;
    const char *hint = arguments_value(job->arguments, OPTION_HINT);
    const char *pattern = arguments_value(job->arguments, OPTION_PATTERN);
    if (hint) {
        const Source *source = decode(job, "--hint", hint, error);
        method->hint = source ? query_read_hint(job->model, source, error) : NULL;
        return method->hint != NULL;
    }
    if (pattern)
        method->abstraction.pattern = pattern_read(job->model->network, pattern, error);
    return !pattern || method->abstraction.pattern;
}

bool job_read_questions(Job *job, GError **error)
{
    bool is_read = read_queries(job, error) && read_guidance(job, error);
    show_warnings(job->model);
    return is_read;
}

Budget *job_start_budget(const Job *job)
{
    return budget_new(watchdog_note_search(job->watchdog), job->options.memory_limit);
}

void job_note_answer(const Job *job, Status status)
{
    watchdog_note_answer(job->watchdog, status);
}

static const struct {
    const char *reason, *explanation;
} reasons[] = {
    [STOP_NONE] = {NULL, NULL},
    [STOP_TIME] = {"time", "the time limit was reached"},
    [STOP_MEMORY] = {"memory", "the memory limit was reached"},
    [STOP_INTERRUPT] = {"interrupt", "interrupted"},
    [STOP_WORK] = {NULL, NULL},
    {"depth", "the depth limit hid some states"},
    {"unbounded", "the net is unbounded"},
    {"tokens", "a place, or a sum of places, would hold more tokens than can be counted"},
};

const char *stop_name(Stop stop)
{
    return reasons[stop].reason;
}

const char *stop_reason(Budget *budget)
{
    return stop_name(budget->stop);
}

const char *reason_explain(const char *reason)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (g_strcmp0(reason, reasons[i].reason) == 0)
            return reasons[i].explanation;
    return reason;
}
