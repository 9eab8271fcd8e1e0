/* Refines a partition until it is equitable: vertices in one cell have equally many neighbours in
 * each other. It stands in for nauty's own procedure, which cannot be stopped and takes quadratic
 * time on long chains. What it does to the cells depends on no vertex's number, as nauty needs. */
#pragma once

#include "base/budget.h"

#include <nausparse.h>

typedef struct Refiner Refiner;

/* In nauty's form: `lab` lists the vertices cell by cell, and `ptn` is at most `level` at the last
 * of each cell. */
typedef struct {
    int *lab, *ptn;
    int level, cell_count;
    uint64_t trace; /* a hash of the splits */
} Cells;

/* No arc of the graph joins two vertices that start in one cell. */
Refiner *refiner_new(const sparsegraph *adjacency, Meter *meter);
void refiner_free(Refiner *refiner);

/* `active` has the starts of the cells for which the others may not yet be equitable. False if the
 * budget is spent; the refiner can then only be freed. */
bool refiner_run(Refiner *refiner, Cells *cells, const set *active);
