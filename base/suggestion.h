/* Finds the known name that a mistyped one was most likely meant to be. */
#pragma once

#include <stddef.h>

/* Start with `Suggestion suggestion = {.typed = name}`. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

/* "; did you mean 'name'?", or "". The caller frees it. */
char *suggestion_text(const Suggestion *suggestion);
