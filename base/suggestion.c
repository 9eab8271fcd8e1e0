#include "base/suggestion.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_NAME = 64,
};

/* Levenshtein's distance, blind to case. */
static size_t edit_distance(const char *left, const char *right, size_t right_length)
{
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= right_length; j++)
        row[j] = j;
    for (; *left; left++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right_length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*left) != g_ascii_tolower(right[j - 1]));
            size_t shifted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, shifted);
        }
    }
    return row[right_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->typed);
    if (length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(candidate, suggestion->typed, length);
    if (distance > (length + 1) / 3)
        return;
    /* Ties go by name, so that the order of the candidates does not matter. */
    if (!suggestion->best || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

char *suggestion_text(const Suggestion *suggestion)
{
    return suggestion->best ? g_strdup_printf("; did you mean '%s'?", suggestion->best)
                            : g_strdup("");
}
