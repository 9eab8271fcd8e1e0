#include "models/net/matrix.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_WORK = 30,
    ENTRY_WORK = 4,
    LOOKUP_WORK = 15,
    SHORT_VECTOR = 16,
};

/* The rows that have had an entry in a column. Some may have lost it, and some may repeat. */
typedef struct Holders {
    uint32_t *rows;
    uint32_t count, capacity;
} Holders;

void sparse_clear(Sparse *vector)
{
    g_free(vector->entries);
    *vector = (Sparse){0};
}

void sparse_reserve(Sparse *vector, uint32_t count)
{
    if (count <= vector->capacity)
        return;
    vector->capacity = MAX(count, MAX(4, 2 * vector->capacity));
    vector->entries = g_renew(SparseEntry, vector->entries, vector->capacity);
}

void sparse_assign(Sparse *vector, const Sparse *source)
{
    sparse_reserve(vector, source->count);
    vector->count = source->count;
    if (source->count)
        memcpy(vector->entries, source->entries, source->count * sizeof(SparseEntry));
}

static int compare_entries(const void *left, const void *right)
{
    const SparseEntry *a = left, *b = right;
    return (a->index > b->index) - (a->index < b->index);
}

void sparse_sort(Sparse *vector)
{
    SparseEntry *entries = vector->entries;
    if (vector->count > SHORT_VECTOR) {
        qsort(entries, vector->count, sizeof(SparseEntry), compare_entries);
        return;
    }
    for (uint32_t i = 1; i < vector->count; i++) {
        SparseEntry entry = entries[i];
        uint32_t at = i;
        for (; at > 0 && entries[at - 1].index > entry.index; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

void sparse_negate(Sparse *vector)
{
    FOR_EACH_ENTRY (entry, vector)
        entry->value = -entry->value;
}

bool sparse_equal(const Sparse *left, const Sparse *right)
{
    if (left->count != right->count)
        return false;
    for (uint32_t i = 0; i < left->count; i++)
        if (left->entries[i].index != right->entries[i].index ||
            left->entries[i].value != right->entries[i].value)
            return false;
    return true;
}

int64_t sparse_at(const Sparse *vector, uint32_t index)
{
    if (vector->count == 0)
        return 0;
    const SparseEntry *first = vector->entries;
    for (uint32_t count = vector->count; count > 1; count -= count / 2)
        first += first[count / 2].index <= index ? count / 2 : 0;
    return first->index == index ? first->value : 0;
}

int64_t sparse_reduce(Sparse *vector)
{
    int64_t divisor = 0;
    FOR_EACH_ENTRY (entry, vector) {
        if (ABS(entry->value) == 1 || (divisor = integer_divisor(entry->value, divisor)) == 1)
            return 1;
    }
    FOR_EACH_ENTRY (entry, vector)
        entry->value /= divisor;
    return MAX(divisor, 1);
}

void accumulator_clear(Accumulator *accumulator)
{
    g_free(accumulator->sums);
    g_free(accumulator->touched);
    g_free(accumulator->is_touched);
    *accumulator = (Accumulator){0};
}

void accumulator_reserve(Accumulator *accumulator, uint32_t count)
{
    if (count <= accumulator->capacity)
        return;
    count = MAX(count, 2 * accumulator->capacity);
    accumulator_clear(accumulator);
    *accumulator = (Accumulator){g_new0(int64_t, count), g_new(uint32_t, count),
                                 g_new0(bool, count), .capacity = count};
}

void accumulator_add_all(Accumulator *accumulator, const Sparse *vector, int64_t factor)
{
    FOR_EACH_ENTRY (entry, vector)
        accumulator_add(accumulator, entry->index, entry->value, factor);
}

bool accumulator_take(Accumulator *accumulator, Sparse *sum)
{
    sum->count = 0;
    for (uint32_t i = 0; i < accumulator->count; i++) {
        uint32_t index = accumulator->touched[i];
        if (accumulator->sums[index])
            sparse_append(sum, index, accumulator->sums[index]);
        accumulator->sums[index] = 0;
        accumulator->is_touched[index] = false;
    }
    bool is_exact = !accumulator->has_overflowed;
    accumulator->count = 0;
    accumulator->has_overflowed = false;
    return is_exact;
}

Matrix *matrix_new(uint32_t row_count, uint32_t column_count)
{
    Matrix *matrix = g_new(Matrix, 1);
    *matrix =
        (Matrix){g_new0(Sparse, row_count), row_count, column_count,
                 .holders = g_new0(Holders, column_count), .seen = g_new0(uint64_t, row_count)};
    return matrix;
}

void matrix_free(Matrix *matrix)
{
    for (uint32_t row = 0; row < matrix->row_count; row++)
        sparse_clear(&matrix->rows[row]);
    for (uint32_t column = 0; column < matrix->column_count; column++)
        g_free(matrix->holders[column].rows);
    sparse_clear(&matrix->scratch);
    g_free(matrix->rows);
    g_free(matrix->holders);
    g_free(matrix->seen);
    g_free(matrix);
}

/* Drops the repeats and the rows that have lost their entry. `entries` may be NULL. */
static void visit_column(Matrix *matrix, uint32_t column, Sparse *entries)
{
    Holders *holders = &matrix->holders[column];
    uint32_t kept = 0;
    matrix->visit++;
    matrix->work += LOOKUP_WORK * (uint64_t)holders->count;
    for (uint32_t i = 0; i < holders->count; i++) {
        uint32_t row = holders->rows[i];
        if (matrix->seen[row] == matrix->visit)
            continue;
        matrix->seen[row] = matrix->visit;
        int64_t value = sparse_at(&matrix->rows[row], column);
        if (value)
            holders->rows[kept++] = row;
        if (value && entries)
            sparse_append(entries, row, value);
    }
    holders->count = kept;
}

/* The row has the entry, or gets it before this column is held again. */
static void hold(Matrix *matrix, uint32_t column, uint32_t row)
{
    if (column >= matrix->column_count) {
        uint32_t count = 2 * column + 1;
        matrix->holders = g_renew(Holders, matrix->holders, count);
        while (matrix->column_count < count)
            matrix->holders[matrix->column_count++] = (Holders){0};
    }
    Holders *holders = &matrix->holders[column];
    if (holders->count == holders->capacity) {
        if (holders->count > matrix->row_count)
            visit_column(matrix, column, NULL);
        if (2 * holders->count >= holders->capacity) {
            holders->capacity = MAX(6, 2 * holders->capacity);
            holders->rows = g_renew(uint32_t, holders->rows, holders->capacity);
        }
    }
    holders->rows[holders->count++] = row;
    matrix->work += ENTRY_WORK;
}

static void store_row(Matrix *matrix, uint32_t row, const Sparse *vector)
{
    Sparse *stored = &matrix->rows[row];
    matrix->size -= stored->capacity;
    sparse_assign(stored, vector);
    sparse_reduce(stored);
    matrix->size += stored->capacity;
    matrix->work += ROW_WORK + ENTRY_WORK * (uint64_t)vector->count;
}

void matrix_set_row(Matrix *matrix, uint32_t row, const Sparse *vector)
{
    store_row(matrix, row, vector);
    FOR_EACH_ENTRY (entry, vector)
        hold(matrix, entry->index, row);
}

bool matrix_cancel(Matrix *matrix, uint32_t row, int64_t own, const Sparse *vector, int64_t other)
{
    int64_t divisor = ABS(other) == 1 ? 1 : integer_divisor(own, other);
    int64_t a = ABS(other) / divisor, b = (other > 0 ? -own : own) / divisor;
    const Sparse *old = &matrix->rows[row];
    Sparse *sum = &matrix->scratch;
    sparse_reserve(sum, old->count + vector->count);
    uint32_t count = 0;
    for (uint32_t i = 0, j = 0; i < old->count || j < vector->count;) {
        uint32_t left = i < old->count ? old->entries[i].index : UINT32_MAX;
        uint32_t right = j < vector->count ? vector->entries[j].index : UINT32_MAX;
        Product value = 0;
        if (left <= right)
            value += (Product)a * old->entries[i++].value;
        if (right <= left)
            value += (Product)b * vector->entries[j++].value;
        if (!integer_fits(value))
            return false;
        if (right < left)
            hold(matrix, right, row);
        sum->entries[count] = (SparseEntry){MIN(left, right), (int64_t)value};
        count += value != 0;
    }
    sum->count = count;
    store_row(matrix, row, sum);
    return true;
}

void matrix_column(Matrix *matrix, uint32_t column, Sparse *entries)
{
    entries->count = 0;
    if (column < matrix->column_count)
        visit_column(matrix, column, entries);
}

uint32_t matrix_column_size(const Matrix *matrix, uint32_t column)
{
    return matrix->holders[column].count;
}
