/* A trace is a path with an exact delay before each step, and one after the last. */
#pragma once

#include "trace/concrete_state.h"

typedef struct {
    Path *path;
    int64_t ticks;   /* in one unit of time */
    int64_t *delays; /* in ticks; one more than the path has steps */
} Trace;

/* Takes `path`. Every delay is 0. */
Trace *trace_new(Path *path);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
