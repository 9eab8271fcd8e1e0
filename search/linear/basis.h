/* The exact half of the simplex method. Variables are numbered: first the columns, then the rows,
 * each of which is defined as an integer combination of columns. A relation is a vector over the
 * variables whose product with their values is always 0.
 *
 * The basic variables follow from the others. Only the inverse of the kernel is stored: the basic
 * columns against the rows that are not basic. It is empty at first, so a question costs what it
 * touches and not what the matrix measures, and a new row costs only its entries. */
#pragma once

#include "models/net/matrix.h"

typedef struct {
    uint32_t column_count, variable_count, capacity;
    Sparse *lines; /* by variable: a column's entries by row, or a row's definition */
    bool *is_basic;

    /* By basic column, its relation to the other variables, less the entries of other columns,
     * which follow from those of the rows. Its own entry is the first, and positive. */
    Matrix *inverse;

    Sparse weights; /* of the rows in the last relation, in order */
    Sparse scratch;
    Accumulator sum;
    uint64_t work;
} Basis;

Basis *basis_new(uint32_t column_count);
void basis_free(Basis *basis);

/* Gives the new variable, which is basic. */
uint32_t basis_add_row(Basis *basis, const Sparse *definition);

/* Keeps this many variables, and makes exactly the rows basic. */
void basis_reset(Basis *basis, uint32_t variable_count);

/* The work since it was last taken. */
uint64_t basis_take_work(Basis *basis);

/* The rest give false on overflow, after which the basis must be reset. */

/* The relation that has this basic variable and no other. It is multiplied out from the
 * definitions of the rows, so it is true whatever the inverse holds. */
bool basis_relation(Basis *basis, uint32_t basic, Sparse *relation);

/* By basic column, the entry in its relation of a variable that is not basic. */
bool basis_influence(Basis *basis, uint32_t variable, Sparse *influence);

/* The entry of a basic column in its own relation. */
static inline int64_t basis_denominator(const Basis *basis, uint32_t column)
{
    return basis->inverse->rows[column].entries[0].value;
}

/* Swaps the variable of the last relation for one that is in it. `entering` has its entry there
 * as `basis_relation` gave it. */
bool basis_exchange(Basis *basis, uint32_t leaving, SparseEntry entering, const Sparse *influence);
