/* Reads UPPAAL models from text, and runs pieces of them on the plain evaluator. */
#pragma once

#include "models/model.h"

#include <criterion/criterion.h>

/* XTA text for an idle process, to end a model of declarations. */
#define IDLE "process Idle() { state s; init s; } system Idle;"

/* Fails the test if the model does not load. XML is told by its '<'. */
Model *uppaal_model(const char *text);

/* Fails the test unless the model is refused, with `expected` in the diagnostic. */
void uppaal_expect_refusal(const char *text, DowserError code, const char *expected);

/* Runs `update`, unless it is NULL, on the initial state, and gives the value of `term` there or
 * the fault in words. The caller frees it. */
char *uppaal_outcome(Model *model, const Expr *update, const char *term);

/* Fails the test unless `term` has this value in the initial state. */
void uppaal_expect_value(Model *model, const char *term, const char *expected);
