#include "cli/commands.h"
#include "cli/evidence.h"
#include "cli/progress.h"
#include "models/net/net.h"
#include "search/walk/tokens/pump.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Census census;
    const char *reason, *refusal; /* as in an Answer */
    const Evidence *evidence;     /* of a fault or a pump */
    double seconds;
} Survey;

static bool has_fault(const Survey *survey)
{
    return survey->evidence && !survey->reason;
}

static Status survey_status(const Survey *survey)
{
    return has_fault(survey) ? STATUS_ERROR : survey->reason ? STATUS_UNKNOWN : STATUS_SATISFIED;
}

static Explanation *explanation_of_pump(const Net *net, const Path *path, uint32_t start)
{
    enum {
        MOST_PLACES = 20,
    };
    uint32_t end = path_length(path);
    Explanation *explanation = explanation_new("the net is unbounded");
    g_ptr_array_add(explanation->lines,
                    start + 1 == end
                        ? g_strdup_printf("step %u can repeat for ever", end)
                        : g_strdup_printf("steps %u to %u can repeat for ever", start + 1, end));
    g_autofree int64_t *gains = pump_gains(net, path, (Pump){start, end});
    for (uint32_t p = 0; p < net->place_count && explanation->lines->len < MOST_PLACES; p++)
        if (gains[p] > 0)
            g_ptr_array_add(explanation->lines, g_strdup_printf("%s gains %" PRId64 " each time",
                                                                net->places[p].name, gains[p]));
    return explanation;
}

static void print_json(const Survey *survey, const Job *job)
{
    const Census *census = &survey->census;
    json_t *object = json_pack("{so}", "model", json_text(job->model_path));
    settings_add_to_json(job, object);
    json_object_update_new(object,
                           json_pack("{sb ss* ss* ss* sI sI sI sI sf sI}", "complete",
                                     survey_status(survey) == STATUS_SATISFIED, "verdict",
                                     has_fault(survey) ? "error" : NULL, "reason",
                                     has_fault(survey) ? "error" : survey->reason, "unsupported",
                                     survey->refusal, "states", (json_int_t)census->states,
                                     "transitions", (json_int_t)census->transitions, "deadlocks",
                                     (json_int_t)census->deadlocks, "depth",
                                     (json_int_t)census->depth, "seconds", survey->seconds,
                                     "peak_memory", (json_int_t)budget_peak_memory()));
    if (survey->evidence)
        evidence_add_to_json(survey->evidence, object);
    if (survey->evidence && survey->reason)
        json_object_set_new(object, "pump_start", json_integer(census->pump_start));
    output_json(object);
}

static void print_text(const Survey *survey, const Job *job)
{
    const Census *census = &survey->census;
    const Evidence *evidence = survey->evidence;
    if (evidence)
        evidence_print(evidence, job);
    if (has_fault(survey)) {
        uint32_t length = path_length(evidence->trace->path);
        output_coloured(STATUS_ERROR, "error");
        printf(": a fault occurs after %u step%s\nso far: ", length, plural(length));
    } else if (survey->refusal) {
        output_coloured(STATUS_UNKNOWN, "incomplete");
        printf(": unsupported: %s\n", survey->refusal);
        return;
    } else if (survey->reason) {
        output_coloured(STATUS_UNKNOWN, "incomplete");
        printf(": %s\nso far: ", reason_explain(survey->reason));
    } else {
        output_coloured(STATUS_SATISFIED, "complete");
        printf(": ");
    }
    printf("%" PRIu64 " %sstate%s, %" PRIu64 " transition%s, %" PRIu64 " deadlock%s, depth %u",
           census->states, network_is_timed(job->model->network) ? "symbolic " : "",
           plural(census->states), census->transitions, plural(census->transitions),
           census->deadlocks, plural(census->deadlocks), census->depth);
    output_costs(survey->seconds, budget_peak_memory());
    if (evidence && evidence->file)
        printf("the trace is saved in %s\n", evidence->file);
}

Status command_explore(const Arguments *arguments, const Options *options, GError **error)
{
    if (options->method.reductions & REDUCE_STRUCTURE)
        output_diagnostic("warning: --reduce structure has no effect on 'explore'");
    g_autoptr(Job) job = job_new(arguments, options, arguments->values[OPTION_SET], error);
    if (!job || !evidence_check_destinations(job, error))
        return STATUS_ERROR;
    g_autoptr(Budget) budget = job_start_budget(job);
    g_autoptr(Evidence) evidence = NULL;
    Survey survey = {0};
    Method method = {.threads = options->method.threads,
                     .seed = options->method.seed,
                     .reductions = options->method.reductions};
    ProgressLine *line = progress_line_new(budget);
    survey.census = solve_census(job->model->network, &method, budget, &survey.refusal);
    g_clear_pointer(&line, progress_line_free);
    Finding *finding = &survey.census.finding;
    if (survey.refusal)
        survey.reason = "unsupported";
    else if (finding->path)
        survey.evidence = evidence =
            evidence_new(job, NULL, g_steal_pointer(&finding->path), error);
    else if (!finding->is_complete)
        survey.reason = finding_reason(finding, budget, error);
    if (*error)
        return STATUS_ERROR;
    if (evidence && evidence->trace->path->end == PATH_TO_GOAL) {
        survey.reason = "unbounded";
        evidence->explanation = explanation_of_pump(job->model->network->net, evidence->trace->path,
                                                    survey.census.pump_start);
    }
    survey.seconds = budget_seconds(budget);
    job_note_answer(job, survey_status(&survey));
    if (evidence)
        evidence_save(evidence, job, NULL, error);
    (arguments->flags[OPTION_JSON] ? print_json : print_text)(&survey, job);
    if (evidence)
        fault_report(evidence->fault, "error");
    return survey_status(&survey);
}
