#include "models/net/matrix.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_WORK = 30,
    ENTRY_WORK = 4,
    LOOKUP_WORK = 15,
    SHORT_VECTOR = 16,
    SCAN_RATIO = 32, /* indices that can be scanned in the time that sorting takes for one */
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
    int64_t divisor = vector->count ? ABS(vector->entries[0].value) : 1;
    for (uint32_t i = 1; i < vector->count && divisor > 1; i++) {
        int64_t value = ABS(vector->entries[i].value);
        if (value != divisor)
            divisor = value == 1 ? 1 : integer_divisor(value, divisor);
    }
    for (uint32_t i = 0; i < vector->count && divisor > 1; i++) {
        int64_t *value = &vector->entries[i].value;
        *value = ABS(*value) == divisor ? SIGN(*value) : *value / divisor;
    }
    return divisor;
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
    *accumulator = (Accumulator){g_new0(int64_t, count), g_new(uint32_t, count + 1),
                                 g_new0(bool, count), .capacity = count};
}

/* The hottest loop of the simplex method, so it has no branch that is hard to predict. */
void accumulator_add_all(Accumulator *accumulator, const Sparse *vector, int64_t factor)
{
    Accumulator own = *accumulator;
    FOR_EACH_ENTRY (entry, vector)
        accumulator_add(&own, entry->index, entry->value, factor);
    accumulator->count = own.count;
    accumulator->has_overflowed = own.has_overflowed;
}

bool accumulator_take(Accumulator *accumulator, Sparse *sum)
{
    Accumulator own = *accumulator;
    sparse_reserve(sum, own.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < own.count; i++) {
        uint32_t index = own.touched[i];
        sum->entries[count] = (SparseEntry){index, own.sums[index]};
        count += own.sums[index] != 0;
        own.sums[index] = 0;
        own.is_touched[index] = false;
    }
    sum->count = count;
    accumulator->count = 0;
    accumulator->has_overflowed = false;
    return !own.has_overflowed;
}

bool accumulator_take_sorted(Accumulator *accumulator, Sparse *sum)
{
    uint32_t first = UINT32_MAX, last = 0;
    for (uint32_t i = 0; i < accumulator->count; i++) {
        first = MIN(first, accumulator->touched[i]);
        last = MAX(last, accumulator->touched[i]);
    }
    bool is_dense = first < last && (last - first) / SCAN_RATIO < accumulator->count;
    for (uint32_t index = first, count = 0; is_dense && index <= last; index++) {
        accumulator->touched[count] = index;
        count += accumulator->is_touched[index];
    }
    bool is_exact = accumulator_take(accumulator, sum);
    if (!is_dense)
        sparse_sort(sum);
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

static SparseEntry scaled(SparseEntry entry, int64_t factor, bool *fits)
{
    SparseEntry result = {entry.index, 0};
    *fits &= integer_add_product(&result.value, entry.value, factor);
    return result;
}

bool matrix_cancel(Matrix *matrix, uint32_t row, int64_t own, const Sparse *vector, int64_t other)
{
    int64_t divisor = ABS(other) == 1 ? 1 : integer_divisor(own, other);
    int64_t a = ABS(other) / divisor, b = (other > 0 ? -own : own) / divisor;
    const Sparse *old = &matrix->rows[row];
    Sparse *sum = &matrix->scratch;
    sparse_reserve(sum, old->count + vector->count);
    const SparseEntry *left = old->entries, *end = left + old->count;
    SparseEntry *out = sum->entries;
    bool fits = true;
    FOR_EACH_ENTRY (right, vector) {
        for (; left < end && left->index < right->index; left++)
            *out++ = scaled(*left, a, &fits);
        if (left < end && left->index == right->index) {
            *out = scaled(*left++, a, &fits);
        } else {
            *out = (SparseEntry){right->index, 0};
            hold(matrix, right->index, row);
        }
        fits &= integer_add_product(&out->value, b, right->value);
        out += out->value != 0;
    }
    while (left < end)
        *out++ = scaled(*left++, a, &fits);
    sum->count = (uint32_t)(out - sum->entries);
    if (fits)
        store_row(matrix, row, sum);
    return fits;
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
