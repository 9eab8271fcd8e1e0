/* Compares `soundness_check` with brute force on the whole graph of markings. */
#pragma once

#include "search/soundness/soundness.h"

/* What the net and the check turned out to be, for a test to see that it covers enough. */
typedef struct {
    bool is_explored; /* if not, only the runs were judged */
    Ruling ruling;
    FlawKinds flaws, unchecked;
} Hearing;

/* NULL, or an objection that the caller frees. `hearing` may be NULL. */
char *judge_soundness(const Net *net, Notion notion, const Method *method, Hearing *hearing);
