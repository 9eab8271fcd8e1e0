/* What one method achieved on one subject. */
#pragma once

#include "bench/compare/process.h"

typedef enum {
    OUTCOME_SATISFIED,
    OUTCOME_VIOLATED,
    OUTCOME_ERROR,    /* the model faults */
    OUTCOME_COMPLETE, /* the state space was enumerated */
    OUTCOME_TIME,
    OUTCOME_MEMORY,
    OUTCOME_SKIPPED, /* the method does not apply to the subject */
    OUTCOME_FAILED,
    OUTCOME_WRONG, /* it contradicts the known answer */
} Outcome;

typedef enum {
    FIGURE_EXPLORED,
    FIGURE_SECONDS,
    FIGURE_PEAK_MEMORY,  /* in bytes */
    FIGURE_ADDED_MEMORY, /* above the peak of the same program on a trivial model */
    FIGURE_TRACE_LENGTH,
    FIGURE_COUNT,
} Figure;

typedef struct {
    Outcome outcome;
    double figures[FIGURE_COUNT]; /* NAN where there is none */
    const char *setting;          /* static: what a peer ran with, or NULL */
} Result;

const char *outcome_name(Outcome outcome);

static inline bool outcome_is_answer(Outcome outcome)
{
    return outcome <= OUTCOME_COMPLETE;
}

/* A result with no figures. */
Result result_new(Outcome outcome);

/* One with the time and memory of `execution`. A failure's output goes to standard error. */
Result result_of_execution(Outcome outcome, const Execution *execution);
