#include "cli/answer.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/soundness.h"
#include "cli/summary.h"

static void answer_clear(Answer *answer)
{
    g_clear_pointer(&answer->solution, solution_free);
    g_clear_pointer(&answer->evidence, evidence_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

static bool judge(Answer *answer, const Job *job, Budget *budget, GError **error)
{
    Finding *finding = &answer->solution->finding;
    bool wants_run = answer->question->query->kind == QUERY_POSSIBLY;
    if (finding->path) {
        answer->verdict = finding->path->end != PATH_TO_GOAL ? STATUS_ERROR
                          : wants_run                        ? STATUS_SATISFIED
                                                             : STATUS_VIOLATED;
        answer->evidence =
            evidence_new(job, answer->question, g_steal_pointer(&finding->path), error);
        return answer->evidence != NULL;
    }
    if (finding->is_complete) {
        answer->verdict = wants_run ? STATUS_VIOLATED : STATUS_SATISFIED;
        return true;
    }
    answer->reason = finding_reason(finding, budget, error);
    return answer->reason != NULL;
}

static bool find_answer(Answer *answer, const Job *job, Solver *solver, GError **error)
{
    g_autoptr(Budget) budget = job_start_budget(job);
    G_GNUC_UNUSED g_autoptr(ProgressLine) line = progress_line_new(budget);
    answer->solution = solver_next(solver, budget);
    if (answer->solution->refusal)
        answer->reason = "unsupported";
    else if (!judge(answer, job, budget, error))
        return false;
    answer->seconds = budget_seconds(budget);
    return true;
}

/* What goes wrong with one query is reported here, so that the others are still answered. */
static Status check_question(const Job *job, const Question *question, Solver *solver)
{
    g_auto(Answer) answer = {.question = question, .verdict = STATUS_UNKNOWN};
    g_autoptr(GError) error = NULL;
    bool is_found = find_answer(&answer, job, solver, &error);
    job_note_answer(job, is_found ? answer.verdict : STATUS_ERROR);
    if (is_found) {
        if (answer.evidence)
            evidence_save(answer.evidence, job, question, &error);
        if (job->arguments->flags[OPTION_JSON])
            answer_print_json(&answer, job);
        else
            answer_print_text(&answer, job);
        if (answer.evidence)
            fault_report(answer.evidence->fault, "error");
        else if (job->questions->len == 1 && arguments_value(job->arguments, OPTION_TRACE))
            output_diagnostic("%s: note: not written, since this answer has no trace",
                              arguments_value(job->arguments, OPTION_TRACE));
    }
    if (error)
        output_diagnostic("%s", error->message);
    return error ? STATUS_ERROR : answer.verdict;
}

Status command_check(const Arguments *arguments, const Options *options, GError **error)
{
    g_autoptr(Job) job = job_new(arguments, options, arguments->values[OPTION_SET], error);
    if (job && job->workflow_bytes && job->options.index <= 1 && !job_has_queries(job)) {
        output_diagnostic("note: there is no query, so asking whether this workflow net is sound");
        return soundness_answer(job, 0, error);
    }
    if (!job || !job_read_questions(job, error) || !evidence_check_destinations(job, error))
        return STATUS_ERROR;
    uint32_t count = job->questions->len;
    const Question *questions = &g_array_index(job->questions, Question, 0);
    g_autofree const Query **queries = g_new(const Query *, count);
    for (uint32_t i = 0; i < count; i++)
        queries[i] = questions[i].query;
    g_autoptr(Solver) solver =
        solver_new(job->model->network, &job->options.method, queries, count);
    Status status = STATUS_SATISFIED;
    g_autofree Status *verdicts = g_new(Status, count);
    for (uint32_t i = 0; i < count; i++) {
        verdicts[i] = check_question(job, &questions[i], solver);
        status = status_worse(status, verdicts[i]);
        if (!output_flush(error))
            return STATUS_ERROR;
    }
    if (count > 1 && !arguments->flags[OPTION_JSON])
        summary_print(verdicts, count, "query", "queries");
    return status;
}
