/* A model, loaded as the command line says, with the queries to ask of it. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"
#include "models/model.h"

typedef struct Watchdog Watchdog;

typedef struct {
    const Query *query;
    uint32_t index; /* from 1, among all of the formulas */
} Question;

typedef struct {
    const Arguments *arguments;
    const char *model_path;
    char *queries_path; /* NULL unless a query file was named or found */
    Model *model;
    GBytes *workflow_bytes; /* the model's file if it is a workflow net, and otherwise NULL */
    Options options;        /* with the hint and pattern, once the questions are read */
    GArray *questions;
    Watchdog *watchdog;
} Job;

/* Loads the model and shows its warnings. `settings` is as for `model_read`. From here on the
 * limits hold, and SIGINT and SIGTERM end the job in `unknown`. */
Job *job_new(const Arguments *arguments, const Options *options, char **settings, GError **error);

/* The same for the model at `path`, where that need not be the first operand. */
Job *job_open(const Arguments *arguments, const Options *options, const char *path, char **settings,
              GError **error);

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* Reads a workflow net again with other settings. */
bool job_reload(Job *job, char **settings, GError **error);

/* Whether any query is given, or is in the model or beside it. */
bool job_has_queries(const Job *job);

/* Finds and reads the queries, the hint and the pattern. */
bool job_read_questions(Job *job, GError **error);

/* A query from the user's text; `name` stands for its file in diagnostics. */
const Query *job_read_query(Job *job, const char *name, const char *text, GError **error);

/* The limits for the next question. Call it once for each, in order. */
Budget *job_start_budget(const Job *job);

/* Ends that question's limits. Call it before its answer is printed or saved. */
void job_note_answer(const Job *job, Status status);

/* "time", "memory" or "interrupt", or NULL if the budget is not spent. */
const char *stop_name(Stop stop);
const char *stop_reason(Budget *budget);

/* A reason as words that follow "unknown: ". */
const char *reason_explain(const char *reason);
