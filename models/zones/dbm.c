#include "models/zones/dbm.h"

#include <string.h>

/* An entry is the length of a simple path. An assignment may double each constant on it, and the
 * encoding of bounds and the sum of two entries each double it again. */
int64_t dbm_magnitude(uint32_t size, int64_t constant)
{
    int64_t factor = 8 * ((int64_t)size + 2);
    return constant < INT64_MAX / factor - 1 ? factor * (constant + 1) : INT64_MAX;
}

static size_t byte_count(const Dbm *dbm)
{
    return (size_t)dbm->size * dbm->stride * dbm->kernels->width;
}

void dbm_release(Dbm *dbm)
{
    g_aligned_free(dbm->entries);
}

void dbm_resize(Dbm *dbm, uint32_t size)
{
    uint32_t width = dbm->kernels->width;
    uint32_t row_bytes = (size * width + WIDEST_VECTOR - 1) / WIDEST_VECTOR * WIDEST_VECTOR;
    dbm->size = size;
    dbm->stride = row_bytes >> __builtin_ctz(width);
    size_t needed = ((size_t)size + 1) * row_bytes;
    if (needed > dbm->capacity) {
        dbm_release(dbm);
        dbm->entries = g_aligned_alloc0(needed, 1, WIDEST_VECTOR);
        dbm->capacity = needed;
    }
}

static void set(Dbm *dbm, uint32_t left, uint32_t right, Bound entry)
{
    entry_set(dbm->entries, dbm->kernels->width, (size_t)left * dbm->stride + right, entry);
}

static void fill(Dbm *dbm, uint32_t size, Bound elsewhere)
{
    dbm_resize(dbm, size);
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t j = 0; j < dbm->stride; j++)
            set(dbm, i, j, j >= size ? dbm->kernels->unbounded : i == 0 ? BOUND_ZERO : elsewhere);
        set(dbm, i, i, BOUND_ZERO);
    }
}

void dbm_set_origin(Dbm *dbm, uint32_t size)
{
    fill(dbm, size, BOUND_ZERO);
}

void dbm_set_everything(Dbm *dbm, uint32_t size)
{
    fill(dbm, size, dbm->kernels->unbounded);
}

void dbm_copy(Dbm *to, const Dbm *from)
{
    dbm_resize(to, from->size);
    memcpy(to->entries, from->entries, byte_count(from));
}

bool dbm_constrain(Dbm *dbm, const Difference *differences, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (dbm_implies(dbm, differences[i]))
            continue;
        if (!dbm_admits(dbm, differences[i]))
            return false;
        dbm->kernels->tighten(dbm, differences[i]);
    }
    return true;
}

/* Time keeps lower bounds and diagonals true, so they are added once, before it passes. A cycle
 * through the zero clock has only one upper bound, so those can be tested one by one. */
bool dbm_settle(Dbm *dbm, Difference *invariant, uint32_t count, bool delays)
{
    uint32_t upper_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Difference difference = invariant[i];
        if (difference.right == 0 && difference.left != 0) {
            invariant[i] = invariant[upper_count];
            invariant[upper_count++] = difference;
        } else if (!dbm_constrain(dbm, &difference, 1)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < upper_count; i++)
        if (!dbm_admits(dbm, invariant[i]))
            return false;
    dbm->kernels->cap(dbm, invariant, upper_count, delays);
    return true;
}

void dbm_add_past(Dbm *dbm)
{
    for (uint32_t j = 1; j < dbm->size; j++) {
        Bound least = BOUND_ZERO;
        for (uint32_t i = 1; i < dbm->size; i++)
            least = MIN(least, dbm_at(dbm, i, j));
        set(dbm, 0, j, least);
    }
}

void dbm_gather(Dbm *to, const Dbm *from, const uint32_t *sources, uint32_t size)
{
    dbm_resize(to, size);
    to->kernels->gather(to, from, sources);
}

static void raise_entry(Dbm *dbm, uint32_t left, uint32_t right, int64_t offset)
{
    Bound entry = dbm_at(dbm, left, right);
    if (entry != BOUND_NONE)
        set(dbm, left, right, entry + 2 * offset);
}

void dbm_shift(Dbm *dbm, uint32_t place, int64_t offset)
{
    for (uint32_t other = 0; other < dbm->size; other++) {
        raise_entry(dbm, place, other, offset);
        raise_entry(dbm, other, place, -offset);
    }
}

/* No shortest path passes through a clock that lacks a row or a column. */
bool dbm_decode(Dbm *dbm, const Shape *shape, uint32_t key_width, const void *key, Budget *budget)
{
    dbm_resize(dbm, shape->size);
    dbm->kernels->decode(dbm, shape, key_width, key);
    for (uint32_t r = 0; r < shape->row_count && shape->rows[r] < shape->column_count; r++) {
        if (budget_spent(budget))
            return false;
        dbm->kernels->tighten(dbm, (Difference){shape->rows[r], shape->rows[r], BOUND_ZERO});
    }
    return true;
}

Inclusion dbm_compare(const Dbm *left, const Dbm *right)
{
    return left->kernels->compare(left->entries, right->entries, byte_count(left));
}
