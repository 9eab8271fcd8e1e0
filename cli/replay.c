#include "trace/replay.h"
#include "cli/commands.h"
#include "cli/evidence.h"
#include "cli/files.h"
#include "trace/wording.h"

#include <stdio.h>
#include <string.h>

static bool is_overridden(const char *setting, char **given)
{
    for (; given && *given; given++)
        if (strncmp(setting, *given, setting_name_length(setting) + 1) == 0)
            return true;
    return false;
}

/* `--set` wins over the trace, so that a user can see whether another value cures the error. */
static char **merge_settings(char **recorded, char **given)
{
    g_autoptr(GStrvBuilder) merged = g_strv_builder_new();
    for (; *recorded; recorded++)
        if (!is_overridden(*recorded, given))
            g_strv_builder_add(merged, *recorded);
    if (given)
        g_strv_builder_addv(merged, (const char **)given);
    return g_strv_builder_end(merged);
}

static const Expr *read_goal(Job *job, const char *trace_path, const char *text, GError **error)
{
    g_autofree char *name = g_strdup_printf("the query in %s", trace_path);
    const Query *query = job_read_query(job, name, text, error);
    if (query && query->kind != QUERY_UNSUPPORTED)
        return replay_goal(job->model->network, query);
    if (query)
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_UNSUPPORTED,
                    "%s: error: its query is unsupported: %s", trace_path, query->refusal);
    return NULL;
}

/* A saved trace, run on the model as it is now. */
typedef struct {
    const Job *job;
    const TraceFile *file;
    const char *const *settings;
    const Expr *goal;
    const BoundTrace *bound;
    const Replay *replay;
} Rerun;

/* A step that names something unknown fails only if all the steps before it run. */
static Replay *replay_bound(const Network *network, const BoundTrace *bound, const Expr *goal)
{
    Replay *replay = replay_new(network, bound->trace, bound->mismatch ? NULL : goal, NULL);
    if (!replay->failure)
        replay->failure = g_strdup(bound->mismatch);
    return replay;
}

static Explanation *explain(const Rerun *rerun)
{
    const Replay *replay = rerun->replay;
    if (!replay->failure)
        return replay->fault.check
                   ? explanation_of_fault(replay->fault)
                   : explanation_of_goal(rerun->job->model->network, replay->state, rerun->goal);
    Explanation *explanation = explanation_new("the trace fails");
    g_ptr_array_add(explanation->lines, g_strdup(replay->failure));
    for (guint i = 0; i < rerun->bound->edits->len; i++)
        g_ptr_array_add(explanation->lines,
                        g_strconcat("edited: ", rerun->bound->edits->pdata[i], NULL));
    return explanation;
}

static void print_json(const Rerun *rerun)
{
    const TraceFile *file = rerun->file;
    const Replay *replay = rerun->replay;
    json_int_t length = (json_int_t)json_array_size(json_object_get(file->root, "steps"));
    json_t *edits = json_array();
    for (guint i = 0; i < rerun->bound->edits->len; i++)
        json_array_append_new(edits, json_text(rerun->bound->edits->pdata[i]));
    output_json(json_pack(
        "{so so so so ss sI sb sI so so}", "model", json_text(rerun->job->model_path), "trace_file",
        json_text(arguments_operand(rerun->job->arguments, 1)), "query", json_text(file->query),
        "settings", settings_to_json(rerun->settings), "outcome", trace_outcomes[file->end],
        "trace_length", length, "runs", !replay->failure, "steps_done", (json_int_t)replay->steps,
        "failure", json_text(replay->failure), "edits", edits));
}

static void print_line(const char *opening, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    wording_append_line(line, opening, text);
    (void)fputs(line->str, stdout);
}

static void print_text(const Rerun *rerun, const Explanation *explanation)
{
    const Replay *replay = rerun->replay;
    uint32_t length = path_length(rerun->bound->trace->path);
    bool is_at_goal = !replay->failure && !replay->fault.check;
    if (rerun->file->query)
        print_line("", rerun->file->query);
    trace_print(rerun->job->model->network, rerun->bound->trace, is_at_goal ? explanation : NULL);
    for (guint i = 0; i < rerun->bound->edits->len; i++)
        print_line("edited: ", rerun->bound->edits->pdata[i]);
    if (replay->failure) {
        output_coloured(STATUS_VIOLATED, "the trace fails");
        print_line(" ", replay->failure);
    } else {
        output_coloured(STATUS_SATISFIED, "the trace runs");
        printf(": it reaches its %s after %u step%s\n", is_at_goal ? "goal" : "fault", length,
               plural(length));
    }
}

static Status report(const Rerun *rerun, GError **error)
{
    const Job *job = rerun->job;
    const Replay *replay = rerun->replay;
    Status status = replay->failure ? STATUS_VIOLATED : STATUS_SATISFIED;
    g_autoptr(Explanation) explanation = explain(rerun);
    job_note_answer(job, status);
    Cover cover = {{job->model_path, rerun->file->query, rerun->settings},
                   replay->failure ? "the trace fails" : "the trace runs",
                   !replay->failure,
                   explanation};
    /* A file of the steps that still run would pass for the whole trace. */
    const char *path = arguments_value(job->arguments, OPTION_TRACE);
    bool is_withheld = path && replay->failure && path_has_extension(path, ".json");
    bool is_saved = path && !is_withheld &&
                    trace_save(path, job->model->network, rerun->bound->trace, &cover, error);
    if (job->arguments->flags[OPTION_JSON])
        print_json(rerun);
    else
        print_text(rerun, explanation);
    if (is_saved && !job->arguments->flags[OPTION_JSON])
        print_line("the trace is saved in ", path);
    if (is_withheld)
        output_diagnostic("%s: note: not written, since the trace fails", path);
    fault_report(replay->fault, "note");
    return status;
}

Status command_replay(const Arguments *arguments, const Options *options, GError **error)
{
    const char *path = arguments_operand(arguments, 1);
    g_autoptr(GBytes) bytes = source_read_bytes(path, error);
    g_autoptr(TraceFile) file = bytes ? trace_file_read(path, bytes, error) : NULL;
    if (!file && path_has_extension(arguments_operand(arguments, 0), ".json"))
        output_diagnostic("note: the model comes first: dowser replay MODEL TRACE");
    if (!file)
        return STATUS_ERROR;
    g_auto(GStrv) settings = merge_settings(file->settings, arguments->values[OPTION_SET]);
    g_autoptr(Job) job = job_new(arguments, options, settings, error);
    if (!job)
        return STATUS_ERROR;
    job->queries_path = g_strdup(path); /* which also keeps `--trace` from replacing it */
    const Expr *goal = file->query ? read_goal(job, path, file->query, error) : NULL;
    if ((file->query && !goal) || !evidence_check_destinations(job, error))
        return STATUS_ERROR;
    g_autoptr(BoundTrace) bound = trace_file_bind(file, job->model->network);
    g_autoptr(Replay) replay = replay_bound(job->model->network, bound, goal);
    return report(&(Rerun){job, file, (const char *const *)settings, goal, bound, replay}, error);
}
