/* The work that one question may still take. Unlike a budget, it can be filled again. */
#pragma once

#include "base/budget.h"

typedef struct {
    Meter meter;
    uint64_t spent; /* on all questions */
    uint64_t limit; /* on `spent` */
} Quota;

/* Counts work in the budget too, and says whether to go on. */
static inline bool quota_count(Quota *quota, uint64_t work)
{
    quota->spent += work;
    return meter_count(&quota->meter, work, 0) && quota->spent <= quota->limit;
}

static inline void quota_fill(Quota *quota, uint64_t effort)
{
    quota->limit = quota->spent + MIN(effort, UNLIMITED_WORK - quota->spent);
}

/* The answer to "is there a solution?" */
typedef enum {
    FEASIBLE,
    INFEASIBLE, /* proved in exact arithmetic */
    UNDECIDED,  /* the quota ran out, or the numbers grew too large */
} Feasibility;
