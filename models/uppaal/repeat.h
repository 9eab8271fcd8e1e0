/* Does something for each integer of a range. Copies of the body give exact addresses, so a small
 * range is unrolled; a large one becomes a loop that is known to end. */
#pragma once

#include "models/uppaal/lowering.h"

typedef enum {
    FOLD_SEQUENCE,
    FOLD_ALL,
    FOLD_ANY,
    FOLD_SUM,
} Fold;

typedef enum {
    UNROLL_IF_SMALL,
    UNROLL_UNLESS_HUGE,
    UNROLL_ALWAYS,
} Unrolling;

typedef struct {
    const Node *node; /* for diagnostics */
    Interval range;
    Fold fold;
    Unrolling unrolling;
    const Expr *(*body)(Lowering *lowering, const Expr *index, const void *data);
    const void *data;
} Repetition;

const Expr *lower_repetition(Lowering *lowering, Repetition repetition);

/* Whether `count` copies of the text at hand are few enough. */
bool is_worth_unrolling(const Lowering *lowering, uint64_t count);

/* These bracket the body of a loop of at most `count` rounds. The result is the position for
 * `expr_while`: nowhere, unless nested loops together may pass MAX_LOOP_ROUNDS. */
uint64_t rounds_begin(Lowering *lowering, uint64_t count);
Position rounds_end(Lowering *lowering, const Node *loop, uint64_t outer);

/* Joins `items`, of Expr. */
const Expr *fold_items(Lowering *lowering, Fold fold, const GPtrArray *items);
