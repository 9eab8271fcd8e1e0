/* Whether a workflow net is sound, and if not, why. */
#pragma once

#include "search/method.h"
#include "search/soundness/workflow.h"

typedef enum {
    NOTION_CLASSICAL, /* every case can complete, none leaves tokens, and no transition is dead */
    NOTION_RELAXED,   /* every transition is on a run that completes and leaves no token */
} Notion;

typedef enum {
    RULING_NONE,
    RULING_SOUND,
    RULING_UNSOUND,
} Ruling;

typedef struct {
    Ruling ruling;       /* RULING_NONE only if the budget is spent, or tokens have overflowed */
    Workflow workflow;   /* unless a flaw says that it is none */
    GPtrArray *flaws;    /* at most one of each kind, in their order */
    FlawKinds unchecked; /* an unsound net may also have these, or more nodes that belong to them */
    const char *method;  /* that gave the ruling */
    bool has_overflowed; /* as in a Finding */
    uint64_t explored, stored;
} Soundness;

/* The first ruling stands. */
static inline void soundness_rule(Soundness *soundness, Ruling ruling, const char *method)
{
    if (soundness->ruling != RULING_NONE)
        return;
    soundness->ruling = ruling;
    soundness->method = method;
}

/* Of the method, only the reductions, threads, seed and `wants_shortest` count. */
Soundness *soundness_check(const Net *net, Notion notion, const Method *method, Budget *budget);
void soundness_free(Soundness *soundness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Soundness, soundness_free)
