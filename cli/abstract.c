#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/merge_tree.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const Question *question;
    const AbstractionReport *report; /* NULL if there is a reason */
    const char *reason, *refusal;    /* as in an Answer */
    double seconds;
} Description;

static void print_json(const Description *description, const Job *job)
{
    const AbstractionReport *report = description->report;
    json_t *object = question_to_json(description->question, job);
    json_object_update_new(object, json_pack("{sb ss* ss* sf sI}", "complete", report != NULL,
                                             "reason", description->reason, "unsupported",
                                             description->refusal, "seconds", description->seconds,
                                             "peak_memory", (json_int_t)budget_peak_memory()));
    if (report) {
        bool is_finite = report->initial_estimate >= 0;
        json_object_update_new(
            object, json_pack("{sI sI so sI so so so}", "bound", (json_int_t)report->bound,
                              "labels", (json_int_t)report->label_count, "initial_estimate",
                              is_finite ? json_integer(report->initial_estimate) : json_null(),
                              "table_bytes", (json_int_t)report->table_bytes, "databases",
                              databases_to_json(report), "factors", merge_tree_to_json(report),
                              "timed_database", timed_database_to_json(report)));
    }
    output_json(object);
}

static void print_text(const Description *description, const Job *job)
{
    const AbstractionReport *report = description->report;
    question_print(description->question, job);
    if (!report) {
        output_coloured(STATUS_UNKNOWN, "incomplete");
        printf(": %s%s%s\n", reason_explain(description->reason), description->refusal ? ": " : "",
               description->refusal ? description->refusal : "");
        return;
    }
    merge_tree_print(report);
    if (report->initial_estimate < 0)
        printf("initial estimate: infinite, so no run reaches the goal\n");
    else
        printf("initial estimate: %" PRId64 "\n", report->initial_estimate);
    printf("N=%u: %u factor%s, %u label%s, %" PRIu64 " bytes of tables", report->bound,
           report->factors->len, plural(report->factors->len), report->label_count,
           plural(report->label_count), report->table_bytes);
    output_costs(description->seconds, budget_peak_memory());
}

static bool save_drawing(const Description *description, const Job *job, GError **error)
{
    g_autofree char *path = destination_path(job, OPTION_DOT, description->question->index);
    if (!path || !description->report)
        return true;
    g_autofree char *dot =
        merge_tree_to_dot(description->report, description->question->query->text);
    return destination_write(path, dot, error);
}

static Status describe(const Job *job, const Question *question, GError **error)
{
    const Query *query = question->query;
    g_autoptr(Budget) budget = job_start_budget(job);
    g_autoptr(AbstractionReport) report = NULL;
    Description description = {.question = question, .reason = "unsupported"};
    if (query->kind == QUERY_POSSIBLY || query->kind == QUERY_INVARIANTLY) {
        description.report = report = abstraction_report_new(
            job->model->network, query->goal, &job->options.method.abstraction, budget);
        description.reason = report ? NULL : stop_reason(budget);
    } else {
        description.refusal = query->kind == QUERY_UNSUPPORTED
                                  ? query->refusal
                                  : "sup and inf have no goal to estimate the distance to";
    }
    description.seconds = budget_seconds(budget);
    Status status = report ? STATUS_SATISFIED : STATUS_UNKNOWN;
    job_note_answer(job, status);
    (job->arguments->flags[OPTION_JSON] ? print_json : print_text)(&description, job);
    if (!output_flush(error) || !save_drawing(&description, job, error))
        return STATUS_ERROR;
    return status;
}

Status command_abstract(const Arguments *arguments, const Options *options, GError **error)
{
    g_autoptr(Job) job = job_new(arguments, options, arguments->values[OPTION_SET], error);
    if (!job || !job_read_questions(job, error) || !destinations_check(job, OPTION_DOT, error))
        return STATUS_ERROR;
    HeuristicKind heuristic = options->method.heuristic;
    if (heuristic != HEURISTIC_AUTO && heuristic != HEURISTIC_ABSTRACTION)
        output_diagnostic("note: this shows the abstraction, not the estimate that %s names",
                          heuristic == HEURISTIC_HINT ? "--hint" : "--heuristic");
    Status status = STATUS_SATISFIED;
    for (uint32_t i = 0; i < job->questions->len && status != STATUS_ERROR; i++)
        status =
            status_worse(status, describe(job, &g_array_index(job->questions, Question, i), error));
    return status;
}
