/* The analysis of clock bounds. For each control point it finds the greatest constants with which
 * the process may compare each clock before it surely sets it. The ceilings of a state are the
 * greatest over its processes and the goal, and a clock that has none is inactive. */
#pragma once

#include "models/zones/needs.h"

/* Each clock occurs at most once. */
typedef struct {
    const Ceiling *items;
    uint32_t count;
} CeilingList;

typedef struct {
    Assignments *assignments;
    Diagonals *diagonals;
    Control *controls;      /* by process */
    CeilingList **by_point; /* by process and point */
    CeilingList everywhere;
    int64_t largest; /* no ceiling is greater, nor `diagonals->largest` */
    uint32_t process_count;
    Arena *arena;
} Ceilings;

Ceilings *ceilings_new(const Network *network, const Observation *observation);
void ceilings_free(Ceilings *ceilings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ceilings, ceilings_free)
