/* The dual simplex method for bounds on the variables of basis.h, made for many small changes.
 * Columns start from 0 upwards, and it seeks a solution in which their sum is small.
 *
 * Values and costs are floating-point numbers, which only choose the pivots. Infeasibility is a
 * relation that the bounds cannot satisfy, and that is checked in integers. */
#pragma once

#include "search/linear/basis.h"
#include "search/linear/quota.h"

#define NO_VARIABLE UINT32_MAX

#define SIMPLEX_TOLERANCE 1e-6

/* Every other bound is smaller in magnitude, so that a relation's value fits in a Product. */
#define SIMPLEX_NO_BOUND (INT64_C(1) << 40)

typedef struct {
    int64_t lower, upper;
    double value;   /* an integer unless it is basic */
    double cost;    /* reduced; 0 if it is basic */
    double norm;    /* if it is basic, about the square of the length of its relation */
    double pending; /* a change that is being added up */
    bool is_suspect, is_moved;
} SimplexVariable;

typedef struct {
    Basis *basis;
    SimplexVariable *variables;
    uint32_t capacity;
    Quota *quota;

    /* After INFEASIBLE, the proof: this relation is negative even with each variable at its upper
     * bound where the entry is positive, and at its lower bound elsewhere. */
    Sparse relation;

    GArray *suspects;             /* of uint32_t: every variable that may be out of bounds */
    uint32_t *moved, moved_count; /* those with a pending change */
    Sparse influence;
    GHashTable *rows; /* from a hash of a definition to the last row that had it */
    uint64_t pivots, allowed_size;
} Simplex;

Simplex *simplex_new(uint32_t column_count, Quota *quota);
void simplex_free(Simplex *simplex);

static inline uint32_t simplex_variable_count(const Simplex *simplex)
{
    return simplex->basis->variable_count;
}

/* `factor` times a variable. */
typedef struct {
    uint32_t variable;
    int64_t factor;
} Multiple;

/* A sorted combination of columns, which it spoils, as a multiple of a variable that is an integer
 * when they are. It adds a row without bounds if there is none yet. Nothing is 0 times variable 0.
 */
Multiple simplex_define(Simplex *simplex, Sparse *combination);

/* `lower` is at most `upper`. */
void simplex_set_bounds(Simplex *simplex, uint32_t index, int64_t lower, int64_t upper);

/* Goes on from where the last call ended. */
Feasibility simplex_solve(Simplex *simplex);

/* Forgets where it ended, and all but this many variables. */
void simplex_reset(Simplex *simplex, uint32_t variable_count);
