/* A small model, a query, and a shortest trace for it that has its delays and has passed replay. */
#pragma once

#include "models/model.h"
#include "trace/replay.h"

typedef struct {
    Model *model;
    const Query *query;
    Trace *trace;
} Story;

Model *model_from_text(const char *text);

Story *story_new(const char *model, const char *query);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)
