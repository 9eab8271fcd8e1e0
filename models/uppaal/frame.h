/* What the statements of a function that is being inlined need to know. */
#pragma once

#include "models/uppaal/lowering.h"

/* The label of a block, which is made only if something leaves it. */
typedef struct {
    uint32_t label;
    bool is_used;
} Exit;

typedef struct {
    Exit out, next_round;
} Loop;

struct Frame {
    const Node *function;
    Value result;      /* a place, unless the function is void */
    Interval returned; /* holds each number that has been stored there */
    Exit exit;
    Loop *loop; /* the innermost, or NULL */
};

static inline Exit exit_new(Lowering *lowering)
{
    return (Exit){.label = lowering->pool->label_count++};
}

static inline const Expr *exit_take(Lowering *lowering, Exit *exit)
{
    exit->is_used = true;
    return expr_exit(lowering->pool, exit->label);
}

static inline const Expr *exit_enclose(Lowering *lowering, Exit exit, const Expr *body)
{
    return exit.is_used ? expr_block(lowering->pool, exit.label, body) : body;
}
