/* The results of a comparison as text. The caller frees each string. */
#pragma once

#include "bench/compare/contender.h"

typedef struct {
    const GPtrArray *subjects, *contenders; /* the first contender is the baseline */
    Result *results;                        /* by subject, then by contender */
    bool counts_unfinished; /* a baseline run that hit a limit counts with what it had used */
} Comparison;

static inline Result *comparison_result(const Comparison *comparison, uint32_t subject,
                                        uint32_t contender)
{
    return &comparison->results[(size_t)subject * comparison->contenders->len + contender];
}

/* A run a line, in plain units. */
char *report_tsv(const Comparison *comparison);

/* An aligned Markdown table of the runs, and one of each method's ratios to the baseline. */
char *report_tables(const Comparison *comparison);
