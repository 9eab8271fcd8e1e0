/* A path becomes evidence once it has delays and has passed replay. Nothing else is shown. */
#pragma once

#include "cli/job.h"
#include "trace/page/page.h"

typedef struct {
    Trace *trace;
    Fault fault;              /* that it ends in, if any */
    Explanation *explanation; /* of the goal that it ends in, or NULL */
    char *file;               /* where it was saved, or NULL */
} Evidence;

/* Checks the kind and the place of the file that `--trace` names. */
bool evidence_check_destinations(const Job *job, GError **error);

/* Takes `path`. `question` is NULL for a fault or a pump that was met without a query. */
Evidence *evidence_new(const Job *job, const Question *question, Path *path, GError **error);
void evidence_free(Evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

/* Writes the file that `--trace` names, if it names one. */
bool evidence_save(Evidence *evidence, const Job *job, const Question *question, GError **error);

/* Sets `trace_length`, `trace_file` and, if there is one, `fault`. `evidence` may be NULL. */
void evidence_add_to_json(const Evidence *evidence, json_t *object);

/* The steps and their explanation. */
void evidence_print(const Evidence *evidence, const Job *job);

/* The same for any trace. `explanation` may be NULL. */
void trace_print(const Network *network, const Trace *trace, const Explanation *explanation);

/* Writes the kind of file that the extension of `path` asks for. */
bool trace_save(const char *path, const Network *network, const Trace *trace, const Cover *cover,
                GError **error);

/* For a file, which cannot rely on the terminal's diagnostic. */
Explanation *explanation_of_fault(Fault fault);

/* Shows the fault as a diagnostic, if there is one. */
void fault_report(Fault fault, const char *severity);

/* Sets `settings` to what `--set` gave. */
void settings_add_to_json(const Job *job, json_t *object);

/* Why a search ended with neither a path nor a proof. It is an internal error if nothing stopped
 * it. */
const char *finding_reason(const Finding *finding, Budget *budget, GError **error);
