/* Runs one program under limits, and reports what it used. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double seconds;
    uint64_t bytes; /* of address space; 0 is no limit */
} Limits;

typedef struct {
    char *output; /* both streams, or why the program did not start */
    int status;   /* its exit status, or -1 if it did not exit by itself */
    bool is_out_of_time;
    double seconds; /* on the wall clock */
    uint64_t peak_bytes;
} Execution;

/* Runs `arguments`, a NULL-terminated list whose first is looked up on PATH, in `folder`. */
Execution *execute(char **arguments, const char *folder, Limits limits);
void execution_free(Execution *execution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Execution, execution_free)

bool execution_says(const Execution *execution, const char *text);

/* The number in the first group of a regular expression on the output's lines, or NAN. */
double execution_number(const Execution *execution, const char *pattern);
