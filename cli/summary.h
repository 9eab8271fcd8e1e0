/* The closing lines after several queries: which of them had each verdict. */
#pragma once

#include "cli/output.h"

/* `verdicts` is by query, from the first. */
void summary_print(const Status *verdicts, uint32_t count, const char *one, const char *several);
