/* The control graph of a process, on which ceilings are found. A point is a location together with
 * the value of at most one small variable that only this process writes, such as a program counter.
 * So a process changes its point only when it moves, and every move follows an arc. */
#pragma once

#include "models/layout.h"

typedef struct {
    uint32_t source, target; /* points */
    uint32_t edge;
} Arc;

typedef struct {
    uint32_t cell;        /* the variable */
    uint32_t value_count; /* 1 if there is none */
    uint32_t
        point_count;     /* point = location * value_count + the variable's value, from its least */
    Arc *arcs;           /* in order of target */
    uint32_t *first_arc; /* by point, and one more: where the arcs into it start */
} Control;

/* One for each process. */
Control *controls_new(const Network *network);
void controls_free(Control *controls, uint32_t count);
