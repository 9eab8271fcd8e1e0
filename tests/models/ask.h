/* Reads a model from text, as the file "m", and puts questions to it. */
#pragma once

#include "models/model.h"
#include "models/query.h"

#include <criterion/criterion.h>

typedef enum {
    ANSWER_UNREACHABLE,
    ANSWER_REACHABLE,
    ANSWER_FAULT,
} Answer;

/* `setting` may be NULL. */
Model *ask_try_model(const char *text, const char *setting, GError **error);
const Query *ask_try_query(Model *model, const char *formula, GError **error);

/* These fail the test on an error. */
Model *ask_model(const char *text);
const Query *ask_query(Model *model, const char *formula);

/* The outcome of a breadth-first search for `condition`. */
Answer ask_of(Model *model, const char *condition);
Answer ask(const char *text, const char *condition);

#define expect_reachable(text, condition) cr_expect_eq(ask(text, condition), ANSWER_REACHABLE)
#define expect_unreachable(text, condition) cr_expect_eq(ask(text, condition), ANSWER_UNREACHABLE)
#define expect_fault(text) cr_expect_eq(ask(text, "false"), ANSWER_FAULT)

void expect_census(const char *text, uint64_t states, uint64_t transitions);

/* Each expects a diagnostic that contains `part`. */
void expect_diagnostic(const GError *error, const char *part);
void expect_refusal(const char *text, const char *part);
void expect_query_refusal(const char *text, const char *formula, const char *part);

/* `before`, then `open` so many times, `middle`, `close` as often, and `after`. */
char *text_nested(const char *before, const char *open, const char *middle, const char *close,
                  const char *after, unsigned count);
