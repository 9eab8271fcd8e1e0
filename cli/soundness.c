#include "cli/soundness.h"

#include "cli/commands.h"
#include "cli/evidence.h"
#include "cli/files.h"
#include "cli/flaws.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "models/net/lowering.h"
#include "models/net/read/name.h"
#include "trace/wording.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Job *job;
    uint32_t index;
    Notion notion;
    Soundness *soundness;
    const char *reason; /* why it is unknown */
    char **settings;    /* NULL until a trace needs them */
    double seconds;

    /* By kind of flaw, for those with a run. */
    const Query *queries[FLAW_KINDS];
    Evidence *evidence[FLAW_KINDS];
} Report;

static void report_clear(Report *report)
{
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++)
        g_clear_pointer(&report->evidence[kind], evidence_free);
    g_clear_pointer(&report->soundness, soundness_free);
    g_strfreev(report->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

static Status report_status(const Report *report)
{
    static const Status statuses[] = {[RULING_NONE] = STATUS_UNKNOWN,
                                      [RULING_SOUND] = STATUS_SATISFIED,
                                      [RULING_UNSOUND] = STATUS_VIOLATED};
    return statuses[report->soundness->ruling];
}

static const char *notion_name(Notion notion)
{
    return notion == NOTION_RELAXED ? "relaxed sound" : "sound";
}

/* A trace starts from the file's marking and records its settings, so these say what differs. */
static bool start_from_source(Report *report, GError **error)
{
    Workflow *workflow = &report->soundness->workflow;
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (uint32_t p = 0; p < workflow->net->place_count; p++) {
        if (workflow->net->places[p].initial == (p == workflow->source))
            continue;
        g_autoptr(GString) setting = g_string_new(NULL);
        net_name_append(setting, workflow->net->places[p].name);
        g_string_append_printf(setting, "=%d", p == workflow->source);
        g_strv_builder_add(settings, setting->str);
    }
    report->settings = g_strv_builder_end(settings);
    bool is_ready = !*report->settings || job_reload(report->job, report->settings, error);
    workflow->net = report->job->model->network->net;
    return is_ready;
}

/* The run is replayed against a query in the user's syntax, just as `dowser replay` will do it. */
static bool find_evidence(Report *report, const Flaw *flaw, GError **error)
{
    if (!report->settings && !start_from_source(report, error))
        return false;
    g_autofree char *text = flaw_query(flaw, &report->soundness->workflow);
    Question question = {job_read_query(report->job, "the fault's query", text, error), 1};
    if (!question.query)
        return false;
    report->queries[flaw->kind] = question.query;
    report->evidence[flaw->kind] = evidence_new(
        report->job, &question, net_path(report->job->model->network, flaw->run), error);
    return report->evidence[flaw->kind] != NULL;
}

static bool find_report(Report *report, GError **error)
{
    Job *job = report->job;
    g_autoptr(Budget) budget = job_start_budget(job);
    G_GNUC_UNUSED g_autoptr(ProgressLine) line = progress_line_new(budget);
    Soundness *soundness = report->soundness =
        soundness_check(job->model->network->net, report->notion, &job->options.method, budget);
    if (soundness->ruling == RULING_NONE)
        report->reason =
            finding_reason(&(Finding){.has_overflowed = soundness->has_overflowed}, budget, error);
    for (uint32_t i = 0; i < soundness->flaws->len && !*error; i++) {
        const Flaw *flaw = soundness->flaws->pdata[i];
        if (flaw->run)
            find_evidence(report, flaw, error);
    }
    report->seconds = budget_seconds(budget);
    return !*error;
}

/* The first trace of a net has its name, and the others their number too. */
static char *trace_path(const Report *report, uint32_t number)
{
    const char *path = arguments_value(report->job->arguments, OPTION_TRACE);
    g_autofree char *of_net = report->index ? path_with_index(path, report->index) : g_strdup(path);
    return number > 1 ? path_with_index(of_net, number) : g_steal_pointer(&of_net);
}

static bool save_trace(const Report *report, const Flaw *flaw, uint32_t number, GError **error)
{
    const Job *job = report->job;
    Evidence *evidence = report->evidence[flaw->kind];
    g_autofree char *path = trace_path(report, number);
    g_autofree char *heading = flaw_describe(flaw, job->model->network->net);
    Cover cover = {
        {job->model_path, report->queries[flaw->kind]->text, (const char *const *)report->settings},
        "not sound",
        .explanation = &(Explanation){heading, evidence->explanation->lines}};
    if (!destination_check(job, path, error) ||
        !trace_save(path, job->model->network, evidence->trace, &cover, error))
        return false;
    evidence->file = g_steal_pointer(&path);
    return true;
}

static void save_traces(const Report *report, GError **error)
{
    const GPtrArray *flaws = report->soundness->flaws;
    uint32_t saved = 0;
    for (uint32_t i = 0; i < flaws->len; i++) {
        const Flaw *flaw = flaws->pdata[i];
        if (flaw->run && !save_trace(report, flaw, ++saved, error))
            return;
    }
    if (saved == 0 && report->index == 0)
        output_diagnostic("%s: note: not written, since this answer has no trace",
                          arguments_value(report->job->arguments, OPTION_TRACE));
}

static json_t *faults_to_json(const Report *report)
{
    json_t *faults = json_array();
    for (uint32_t i = 0; i < report->soundness->flaws->len; i++) {
        const Flaw *flaw = report->soundness->flaws->pdata[i];
        json_t *fault = flaw_to_json(flaw, report->job->model->network->net);
        evidence_add_to_json(report->evidence[flaw->kind], fault);
        if (flaw->run)
            json_object_update_new(
                fault, json_pack("{so sb}", "query", json_text(report->queries[flaw->kind]->text),
                                 "shortest", flaw->lower_bound == flaw->run->len));
        json_array_append_new(faults, fault);
    }
    return faults;
}

static void print_json(const Report *report)
{
    const Soundness *soundness = report->soundness;
    json_t *object =
        json_pack("{so si ss ss ss* so so so}", "model", json_text(report->job->model_path),
                  "index", (int)MAX(report->index, 1), "query", notion_name(report->notion),
                  "verdict", status_verdict(report_status(report)), "reason", report->reason,
                  "method", json_text(soundness->method), "faults", faults_to_json(report),
                  "unchecked", flaw_kinds_to_json(soundness->unchecked));
    const Evidence *first = NULL;
    for (FlawKind kind = 0; kind < FLAW_KINDS && !first; kind++)
        first = report->evidence[kind];
    evidence_add_to_json(first, object);
    json_object_update_new(
        object, json_pack("{sI sI sf sI}", "explored", (json_int_t)soundness->explored, "stored",
                          (json_int_t)soundness->stored, "seconds", report->seconds, "peak_memory",
                          (json_int_t)budget_peak_memory()));
    output_json(object);
}

static void print_flaw(const Report *report, const Flaw *flaw)
{
    const Evidence *evidence = report->evidence[flaw->kind];
    g_autofree char *text = flaw_describe(flaw, report->job->model->network->net);
    output_coloured(STATUS_VIOLATED, "fault");
    printf(": %s\n", text);
    if (evidence)
        evidence_print(evidence, report->job);
    if (evidence && evidence->file)
        printf("the trace is saved in %s\n", evidence->file);
}

static void print_text(const Report *report)
{
    const Soundness *soundness = report->soundness;
    Status status = report_status(report);
    g_autofree char *path = wording_printable(report->job->model_path);
    g_autofree char *unchecked = flaw_kinds_describe(soundness->unchecked);
    if (report->index > 0)
        printf("%s%u. %s\n", report->index > 1 ? "\n" : "", report->index, path);
    for (uint32_t i = 0; i < soundness->flaws->len; i++)
        print_flaw(report, soundness->flaws->pdata[i]);
    output_coloured(status, status_verdict(status));
    if (report->reason)
        printf(": %s\n", reason_explain(report->reason));
    else
        printf(": the net is %s%s%s%s\n", status == STATUS_VIOLATED ? "not " : "",
               notion_name(report->notion), *unchecked ? "; left unchecked: " : "", unchecked);
    printf("%s: %" PRIu64 " state%s explored, %" PRIu64 " stored",
           soundness->method ? soundness->method : "so far", soundness->explored,
           plural(soundness->explored), soundness->stored);
    output_costs(report->seconds, budget_peak_memory());
}

Status soundness_answer(Job *job, uint32_t index, GError **error)
{
    const Arguments *arguments = job->arguments;
    g_auto(Report) report = {
        job, index, .notion = arguments->flags[OPTION_RELAXED] ? NOTION_RELAXED : NOTION_CLASSICAL};
    if (!evidence_check_destinations(job, error))
        return STATUS_ERROR;
    if (arguments->values[OPTION_SET] && job->workflow_bytes) {
        output_diagnostic("warning: --set has no effect on soundness, which has its own marking");
        if (!job_reload(job, NULL, error))
            return STATUS_ERROR;
    }
    bool is_found = find_report(&report, error);
    job_note_answer(job, is_found ? report_status(&report) : STATUS_ERROR);
    if (!is_found)
        return STATUS_ERROR;
    if (arguments->values[OPTION_TRACE])
        save_traces(&report, error);
    (arguments->flags[OPTION_JSON] ? print_json : print_text)(&report);
    return *error ? STATUS_ERROR : report_status(&report);
}

/* What goes wrong with one net is reported here, so that the others are still checked. */
static Status check_net(const Arguments *arguments, const Options *options, uint32_t operand,
                        Status so_far)
{
    const char *path = arguments_operand(arguments, operand);
    g_autoptr(GError) error = NULL;
    g_autoptr(Job) job = job_open(arguments, options, path, arguments->values[OPTION_SET], &error);
    Status status = STATUS_ERROR;
    if (job)
        job_note_answer(job, so_far); /* in case the watchdog ends the run */
    if (job && !job->model->network->net)
        output_diagnostic("%s: error: this is no Petri net; 'dowser check' reads it", path);
    else if (job)
        status = soundness_answer(job, arguments->operands->len > 1 ? operand + 1 : 0, &error);
    if (error)
        output_diagnostic("%s", error->message);
    return status;
}

Status command_soundness(const Arguments *arguments, const Options *options, GError **error)
{
    uint32_t count = arguments->operands->len;
    g_autofree Status *verdicts = g_new(Status, count);
    Status status = STATUS_SATISFIED;
    for (uint32_t i = 0; i < count; i++) {
        verdicts[i] = check_net(arguments, options, i, status);
        status = status_worse(status, verdicts[i]);
        if (!output_flush(error))
            return STATUS_ERROR;
    }
    if (count > 1 && !arguments->flags[OPTION_JSON])
        summary_print(verdicts, count, "net", "nets");
    return status;
}
