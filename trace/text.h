/* A trace for people: a step a line, with its delay, its channel and moves, and what it changed. */
#pragma once

#include "trace/trace.h"

/* Covers the steps that replay, so it ends before one that is impossible. The caller frees it. */
char *trace_to_text(const Network *network, const Trace *trace);
