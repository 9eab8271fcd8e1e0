/* The inner loops on matrices and keys. `kernel_template.h` defines them once, and they are
 * compiled for each width of entry and each instruction set. Use them through `dbm.h` and `key.h`.
 */
#pragma once

#include "models/zones/bound.h"

enum {
    /* Rows are padded to a multiple of this, and kernels may touch this much past a key's end. */
    WIDEST_VECTOR = 32,
    NO_CEILING = -1,
};

/* The greatest constants that bound a clock from below and from above, from some state on. */
typedef struct {
    uint32_t clock;
    int64_t lower, upper; /* or NO_CEILING */
} Ceiling;

/* The part of a matrix that a key keeps: the rows of the clocks that have a lower ceiling, and the
 * columns of those that have an upper one. The zero clock is the first of both. */
typedef struct {
    Ceiling *ceilings; /* by place in the matrix; those with a column come first */
    uint32_t *rows;    /* places, in rising order */
    uint32_t size, row_count, column_count;
} Shape;

typedef struct Dbm Dbm;

typedef enum {
    INCLUSION_NEITHER = 0,
    INCLUSION_BELOW = 1,
    INCLUSION_ABOVE = 2,
    INCLUSION_EQUAL = INCLUSION_BELOW | INCLUSION_ABOVE,
} Inclusion;

typedef struct {
    uint32_t width;    /* of an entry, in bytes */
    int64_t unbounded; /* the entry for BOUND_NONE */

    /* Adds a difference that leaves some of the zone. With `x - x <= 0`, it is instead the round
     * for x of Floyd and Warshall's closure. */
    void (*tighten)(Dbm *dbm, Difference difference);

    /* Adds upper bounds that leave some of the zone, after letting time pass if `delays`. */
    void (*cap)(Dbm *dbm, const Difference *bounds, uint32_t count, bool delays);

    /* Place `i` of `to` becomes place `sources[i]` of `from`. */
    void (*gather)(Dbm *to, const Dbm *from, const uint32_t *sources);

    void (*encode)(const Dbm *dbm, const Shape *shape, uint32_t key_width, void *key);

    /* Leaves the matrix to be closed. */
    void (*decode)(Dbm *dbm, const Shape *shape, uint32_t key_width, const void *key);

    /* How `size` bytes of entries compare, entry by entry. */
    Inclusion (*compare)(const void *left, const void *right, size_t size);

    /* Has every bit that the signature of entries below these has. */
    uint64_t (*sign)(const void *entries, size_t size);

    /* One more than the last index before `end` whose signature has `bits` under `mask`, or 0. */
    uint32_t (*sift)(const uint64_t *signatures, uint32_t end, uint64_t mask, uint64_t bits);
} Kernels;

/* The fastest kernels on this machine whose entries hold every number up to `magnitude`. */
const Kernels *kernels_for(int64_t magnitude);

/* The same, for any machine. */
const Kernels *kernels_portable_for(int64_t magnitude);
