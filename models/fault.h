/* Faults are the model's own run-time errors. Each one comes from a check in an expression. */
#pragma once

#include "base/source.h"
#include "models/interval.h"

typedef enum {
    CHECK_RANGE,   /* a value for a variable, parameter or result */
    CHECK_INDEX,   /* an array index */
    CHECK_DIVISOR, /* anything but 0 */
    CHECK_SHIFT,
    CHECK_CLOCK,     /* a value for a clock */
    CHECK_LOOP,      /* the rounds of loops in one expression, against MAX_LOOP_ROUNDS */
    CHECK_ASSERTION, /* a condition, whose failure `subject` puts in words */
} CheckKind;

enum {
    MAX_LOOP_ROUNDS = 1 << 24,
};

typedef struct {
    CheckKind kind;
    Interval allowed;
    const char *subject; /* the variable or array, for a range or an index */
    Position position;
} Check;

typedef struct {
    const Check *check; /* NULL if there is no fault */
    int32_t value;
} Fault;

/* A check that passes 1 and fails 0, with `message` for its cause. */
static inline Check check_assertion(const char *message, Position position)
{
    return (Check){CHECK_ASSERTION, {1, 1}, message, position};
}

static inline bool check_passes(const Check *check, int32_t value)
{
    return check->kind == CHECK_DIVISOR ? value != 0 : interval_contains(check->allowed, value);
}

/* Whether every one of `values` passes. */
bool check_always_passes(const Check *check, Interval values);

/* An interval that holds those of `values` that pass; empty if none does. */
Interval check_survivors(const Check *check, Interval values);

/* The cause in words, without the position. The caller frees it. */
char *fault_describe(Fault fault);
