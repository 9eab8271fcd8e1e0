/* The cells and temps that an expression may read or write. */
#pragma once

#include "models/expr.h"

/* The places first, first + stride, ... last of one storage. */
typedef struct {
    Storage storage;
    bool is_write;
    uint32_t first, last, stride;
} Access;

typedef void AccessVisitor(Access access, void *data);

/* Calls `visit` for each load and store in `expr`, those of constant tables aside. */
void expr_visit_accesses(const Expr *expr, AccessVisitor *visit, void *data);
