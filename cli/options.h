/* What the options mean, as far as that does not depend on the model. */
#pragma once

#include "cli/arguments.h"
#include "search/solve.h"

typedef struct {
    Method method;  /* without its hint and pattern */
    uint32_t index; /* 0 for every query */
    double time_limit;
    uint64_t memory_limit;
} Options;

/* Refuses values that are wrong, and options that contradict each other. */
bool options_read(const Arguments *arguments, Options *options, GError **error);

/* `subject` is what the message calls the number. */
bool number_read(const char *subject, const char *text, uint32_t least, uint32_t most,
                 uint32_t *number, GError **error);
