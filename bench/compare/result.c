#include "bench/compare/result.h"

#include <math.h>

const char *outcome_name(Outcome outcome)
{
    static const char *const names[] = {"satisfied", "violated", "error",  "complete", "time",
                                        "memory",    "skipped",  "failed", "wrong"};
    return names[outcome];
}

Result result_new(Outcome outcome)
{
    Result result = {.outcome = outcome};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        result.figures[figure] = (double)NAN;
    return result;
}

Result result_of_execution(Outcome outcome, const Execution *execution)
{
    Result result = result_new(execution->is_out_of_time ? OUTCOME_TIME : outcome);
    if (result.outcome == OUTCOME_FAILED)
        g_printerr("%s\n", execution->output);
    result.figures[FIGURE_SECONDS] = execution->seconds;
    result.figures[FIGURE_PEAK_MEMORY] = (double)execution->peak_bytes;
    return result;
}
