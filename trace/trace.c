#include "trace/trace.h"

Trace *trace_new(Path *path)
{
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){path, 1, g_new0(int64_t, (size_t)path_length(path) + 1)};
    return trace;
}

void trace_free(Trace *trace)
{
    path_free(trace->path);
    g_free(trace->delays);
    g_free(trace);
}
