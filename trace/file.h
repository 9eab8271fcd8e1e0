/* Traces as JSON, which `docs/traces.md` defines. A file names everything, so it outlives changes
 * to the model and to dowser. Every version that was ever written stays readable. */
#pragma once

#include "trace/json.h"
#include "trace/trace.h"

#define TRACE_FORMAT "dowser-trace"

enum {
    TRACE_VERSION_OF_MOVES = 1,
    TRACE_VERSION_OF_FIRINGS = 2, /* whose steps are those of a net */
    MAX_EDITS = 5,                /* that get a note */
};

/* What a trace answers. */
typedef struct {
    const char *model;           /* the file's name, for people only */
    const char *query;           /* NULL for a fault that was met without one */
    const char *const *settings; /* NULL, or a NULL-terminated list of "NAME=VALUE" */
} TraceOrigin;

/* The caller frees it. */
char *trace_to_json(const Network *network, const Trace *trace, const TraceOrigin *origin);

/* An object with a string for each "NAME=VALUE". */
json_t *settings_to_json(const char *const *settings);

/* The word for each PathEnd. */
extern const char *const trace_outcomes[PATH_TO_STATE_FAULT + 1];

/* A well-formed file, whose names have not met a model yet. */
typedef struct {
    json_t *root;
    const char *query; /* or NULL */
    char **settings;
    bool is_of_net;
    PathEnd end;
    int64_t ticks;
    int64_t *delays; /* as in a Trace */
} TraceFile;

TraceFile *trace_file_read(const char *name, GBytes *bytes, GError **error);
void trace_file_free(TraceFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceFile, trace_file_free)

/* A file's trace in a network, which may have been edited since. */
typedef struct {
    Trace *trace;     /* only the steps before a mismatch */
    char *mismatch;   /* NULL, or the place and cause of the first thing that the network lacks */
    GPtrArray *edits; /* of char: notes on the first few labels that are not as they were saved */
} BoundTrace;

BoundTrace *trace_file_bind(const TraceFile *file, const Network *network);
void bound_trace_free(BoundTrace *bound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoundTrace, bound_trace_free)
