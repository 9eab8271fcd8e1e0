#include "cli/evidence.h"

#include "cli/files.h"
#include "cli/output.h"
#include "trace/file.h"
#include "trace/replay.h"
#include "trace/text.h"
#include "trace/timing.h"
#include "trace/wording.h"

#include <stdio.h>

/* The query of a run that is neither to a fault nor to a user's goal. */
#define ANY_RUN "E<> true"

bool evidence_check_destinations(const Job *job, GError **error)
{
    const char *path = arguments_value(job->arguments, OPTION_TRACE);
    if (path && !path_has_extension(path, ".json") && !path_has_extension(path, ".html") &&
        !path_has_extension(path, ".txt"))
        return usage_fail(error, "--trace needs a name that ends in .json, .html or .txt, not '%s'",
                          path);
    return destinations_check(job, OPTION_TRACE, error);
}

/* For a result that dowser cannot stand behind. */
static bool internal_fail(GError **error, const char *what, const char *cause)
{
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_UNSUPPORTED,
                "internal error: %s, so there is no verdict (%s)", what, cause);
    return false;
}

const char *finding_reason(const Finding *finding, Budget *budget, GError **error)
{
    if (finding->has_overflowed)
        return "tokens";
    if (budget_spent(budget))
        return stop_reason(budget);
    if (finding->is_cut_off)
        return "depth";
    internal_fail(error, "the search ended early", "no limit was reached");
    return NULL;
}

static bool vouch(Evidence *evidence, const Network *network, const Expr *goal, bool is_shown,
                  GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!trace_find_delays(evidence->trace, network, goal, &cause))
        return internal_fail(error, "the path that was found cannot be timed", cause->message);
    g_autoptr(Replay) replay = replay_new(network, evidence->trace, goal, NULL);
    evidence->fault = replay->fault;
    if (replay->failure)
        return internal_fail(error, "the trace that was found fails replay", replay->failure);
    if (goal && !replay->fault.check && is_shown)
        evidence->explanation = explanation_of_goal(network, replay->state, goal);
    return true;
}

Evidence *evidence_new(const Job *job, const Question *question, Path *path, GError **error)
{
    const Network *network = job->model->network;
    g_autoptr(Evidence) evidence = g_new0(Evidence, 1);
    evidence->trace = trace_new(path);
    const Expr *goal = question ? replay_goal(network, question->query) : NULL;
    bool is_shown =
        !job->arguments->flags[OPTION_JSON] || arguments_value(job->arguments, OPTION_TRACE);
    return vouch(evidence, network, goal, is_shown, error) ? g_steal_pointer(&evidence) : NULL;
}

void evidence_free(Evidence *evidence)
{
    trace_free(evidence->trace);
    g_clear_pointer(&evidence->explanation, explanation_free);
    g_free(evidence->file);
    g_free(evidence);
}

static char *fault_diagnostic(Fault fault, const char *severity)
{
    g_autofree char *cause = fault_describe(fault);
    return position_describe(fault.check->position, severity, cause);
}

Explanation *explanation_of_fault(Fault fault)
{
    Explanation *explanation = explanation_new("the model faults");
    g_autofree char *diagnostic = fault_diagnostic(fault, "error");
    g_autofree char **lines = g_strsplit(diagnostic, "\n", -1);
    for (char **line = lines; *line; line++)
        g_ptr_array_add(explanation->lines, *line);
    return explanation;
}

static char *text_file(const Network *network, const Trace *trace, const Cover *cover)
{
    GString *out = g_string_new(NULL);
    wording_append_line(out, "model: ", cover->origin.model);
    for (const char *const *setting = cover->origin.settings; setting && *setting; setting++)
        wording_append_line(out, "set: ", *setting);
    if (cover->origin.query)
        wording_append_line(out, "query: ", cover->origin.query);
    g_autofree char *steps = trace_to_text(network, trace);
    explanation_append(g_string_append(out, steps), cover->explanation);
    return g_string_free(out, FALSE);
}

bool trace_save(const char *path, const Network *network, const Trace *trace, const Cover *cover,
                GError **error)
{
    g_autofree char *text =
        path_has_extension(path, ".json")   ? trace_to_json(network, trace, &cover->origin)
        : path_has_extension(path, ".html") ? trace_to_html(network, trace, cover)
                                            : text_file(network, trace, cover);
    return destination_write(path, text, error);
}

bool evidence_save(Evidence *evidence, const Job *job, const Question *question, GError **error)
{
    g_autofree char *path = destination_path(job, OPTION_TRACE, question ? question->index : 0);
    if (!path)
        return true;
    g_autoptr(Explanation) of_fault =
        evidence->fault.check ? explanation_of_fault(evidence->fault) : NULL;
    bool is_witness = !of_fault && question && question->query->kind != QUERY_INVARIANTLY;
    Cover cover = {
        .origin = {job->model_path,
                   question   ? question->query->text
                   : of_fault ? NULL
                              : ANY_RUN,
                   (const char *const *)job->arguments->values[OPTION_SET]},
        .verdict = status_verdict(of_fault     ? STATUS_ERROR
                                  : is_witness ? STATUS_SATISFIED
                                               : STATUS_VIOLATED),
        .is_good_news = is_witness,
        .explanation = of_fault ? of_fault : evidence->explanation,
    };
    if (!trace_save(path, job->model->network, evidence->trace, &cover, error))
        return false;
    evidence->file = g_steal_pointer(&path);
    return true;
}

void evidence_add_to_json(const Evidence *evidence, json_t *object)
{
    json_object_set_new(object, "trace_length",
                        evidence ? json_integer(path_length(evidence->trace->path)) : json_null());
    json_object_set_new(object, "trace_file", json_text(evidence ? evidence->file : NULL));
    if (!evidence || !evidence->fault.check)
        return;
    Position position = evidence->fault.check->position;
    g_autofree char *cause = fault_describe(evidence->fault);
    json_object_set_new(
        object, "fault",
        json_pack("{so so so}", "message", json_text(cause), "file",
                  json_text(position.source ? position.source->name : NULL), "line",
                  position.source ? json_integer(position_line(position)) : json_null()));
}

void trace_print(const Network *network, const Trace *trace, const Explanation *explanation)
{
    g_autofree char *steps = trace_to_text(network, trace);
    g_autoptr(GString) ending = g_string_new(NULL);
    if (explanation)
        explanation_append(ending, explanation);
    printf("%s%s", steps, ending->str);
}

void evidence_print(const Evidence *evidence, const Job *job)
{
    trace_print(job->model->network, evidence->trace, evidence->explanation);
}

void fault_report(Fault fault, const char *severity)
{
    g_autofree char *diagnostic = fault.check ? fault_diagnostic(fault, severity) : NULL;
    if (diagnostic)
        output_diagnostic("%s", diagnostic);
}

void settings_add_to_json(const Job *job, json_t *object)
{
    json_object_set_new(object, "settings",
                        settings_to_json((const char *const *)job->arguments->values[OPTION_SET]));
}
