/* The steps of a net in a trace file: how they are saved, and found again in an edited net. */
#pragma once

#include "models/net/net.h"
#include "trace/file.h"

json_t *firing_to_json(const Net *net, uint32_t transition);
json_t *marking_to_json(const Net *net, const int32_t *marking);

/* Appends the file's steps to the path of `bound`, and notes what has been edited. False if the net
 * lacks a transition, and then `cause` says so. */
bool firings_bind(const TraceFile *file, const Net *net, BoundTrace *bound, GString *cause);
