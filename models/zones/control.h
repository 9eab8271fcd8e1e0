/* The control graph of a process, on which ceilings are found. A point is a location together with
 * the value of at most one small variable that only this process writes, such as a program counter.
 * So a process changes its point only when it moves, and every move follows an arc. */
#pragma once

#include "models/zones/lens.h"

typedef struct {
    uint32_t source, target; /* points */
    uint32_t edge;
} Arc;

/* Point = location * value_count + the variable's value - least. */
typedef struct {
    uint32_t cell; /* the variable */
    int32_t least;
    uint32_t value_count; /* 1 if there is no variable */
    uint32_t point_count;
    Arc *arcs;           /* in order of target; an edge that can only fault has one too */
    uint32_t *first_arc; /* by point, and one more: where the arcs into it start */
} Control;

/* One for each process. */
Control *controls_new(const Network *network, Lens *lens);
void controls_free(Control *controls, uint32_t count);

/* Makes the lens see the states at this point. */
void control_focus(const Control *control, uint32_t point, Lens *lens);
