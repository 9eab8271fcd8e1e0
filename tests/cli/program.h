/* Runs the built program as a user would, in a folder of its own that holds a few small models. */
#pragma once

#include "trace/json.h"

typedef struct {
    int status; /* 128 plus the number of the signal, if one ended it */
    char *out, *err;
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* For the `init` and `fini` of a suite. The folder becomes the working one. */
void folder_enter(void);
void folder_leave(void);

/* Runs a shell command, in which `dowser` is the program. */
Outcome *shell(const char *command);

/* Checks the exit status, and that one of the two streams contains `text`. */
void expect_run(const char *command, int status, const char *text);

/* Checks that standard output is one JSON object with all of `members`, in which ' stands for ". */
void expect_json(const char *command, int status, const char *members);
