/* Sparse vectors and matrices of integers. All arithmetic is exact, or fails. */
#pragma once

#include "base/integer.h"

#include <glib.h>

typedef struct {
    uint32_t index;
    int64_t value; /* never 0 */
} SparseEntry;

/* All zero is the zero vector. Entries are in order of index wherever `sparse_at` or a Matrix
 * reads them. */
typedef struct {
    SparseEntry *entries;
    uint32_t count, capacity;
} Sparse;

#define FOR_EACH_ENTRY(entry, vector)                                                              \
    for (SparseEntry *entry = (vector)->entries,                                                   \
                     *entry##_end = entry ? entry + (vector)->count : NULL;                        \
         entry != entry##_end; entry++)

void sparse_clear(Sparse *vector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sparse, sparse_clear)

void sparse_reserve(Sparse *vector, uint32_t count);

static inline void sparse_append(Sparse *vector, uint32_t index, int64_t value)
{
    if (vector->count == vector->capacity)
        sparse_reserve(vector, vector->count + 1);
    vector->entries[vector->count++] = (SparseEntry){index, value};
}

void sparse_assign(Sparse *vector, const Sparse *source);
void sparse_sort(Sparse *vector);
void sparse_negate(Sparse *vector);
bool sparse_equal(const Sparse *left, const Sparse *right);
int64_t sparse_at(const Sparse *vector, uint32_t index);

/* Divides the entries by their greatest common divisor, and gives it. */
int64_t sparse_reduce(Sparse *vector);

/* Adds up entries that come in any order, in time that does not depend on the number of indices.
 * All zero is an empty one. */
typedef struct {
    int64_t *sums; /* by index */
    uint32_t *touched;
    bool *is_touched;
    uint32_t count, capacity;
    bool has_overflowed;
} Accumulator;

void accumulator_clear(Accumulator *accumulator);

/* Makes room for the indices below `count`. The accumulator is empty. */
void accumulator_reserve(Accumulator *accumulator, uint32_t count);

static inline void accumulator_add(Accumulator *accumulator, uint32_t index, int64_t a, int64_t b)
{
    accumulator->touched[accumulator->count] = index;
    accumulator->count += !accumulator->is_touched[index];
    accumulator->is_touched[index] = true;
    if (!integer_add_product(&accumulator->sums[index], a, b))
        accumulator->has_overflowed = true;
}

void accumulator_add_all(Accumulator *accumulator, const Sparse *vector, int64_t factor);

/* These empty it into `sum`, and give false if a sum has overflowed. */
bool accumulator_take(Accumulator *accumulator, Sparse *sum);
bool accumulator_take_sorted(Accumulator *accumulator, Sparse *sum);

/* Rows that can be combined, and found by column. Each row is kept reduced. */
typedef struct {
    Sparse *rows;
    uint32_t row_count, column_count;
    uint64_t size; /* the entries that it has room for */
    uint64_t work; /* as a budget counts it; the caller may take it away */

    struct Holders *holders; /* by column */
    uint64_t *seen, visit;   /* by row, the last visit to a column that met it */
    Sparse scratch;
} Matrix;

/* All zero. It has further columns as soon as a row uses them. */
Matrix *matrix_new(uint32_t row_count, uint32_t column_count);
void matrix_free(Matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)

void matrix_set_row(Matrix *matrix, uint32_t row, const Sparse *vector);

/* Cancels a quantity that is `own` in the row and `other` in `vector`, by adding a multiple of
 * `vector` to a positive multiple of the row, which is not zero. If that overflows, it gives false,
 * and the row stays.
 */
bool matrix_cancel(Matrix *matrix, uint32_t row, int64_t own, const Sparse *vector, int64_t other);

/* The entries of a column, in no order. */
void matrix_column(Matrix *matrix, uint32_t column, Sparse *entries);

/* At least the number of entries in the column, and seldom much more. */
uint32_t matrix_column_size(const Matrix *matrix, uint32_t column);
