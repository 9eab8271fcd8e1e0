/* An upper bound on the difference of two clocks, `< c` or `<= c`, as the integer 2c or 2c + 1, so
 * that tighter bounds are smaller. Matrices and keys hold bounds in entries of 1, 2, 4 or 8 bytes.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Bound;

#define BOUND_NONE INT64_MAX
#define BOUND_ZERO INT64_C(1) /* <= 0 */

/* left - right is within `bound`. */
typedef struct {
    uint32_t left, right;
    Bound bound;
} Difference;

static inline Bound bound_make(int64_t value, bool is_strict)
{
    return 2 * value + !is_strict;
}

static inline int64_t bound_value(Bound bound)
{
    return bound >> 1;
}

static inline bool bound_is_strict(Bound bound)
{
    return !(bound & 1);
}

/* Neither may be BOUND_NONE. */
static inline Bound bound_add(Bound a, Bound b)
{
    return a + b - ((a | b) & 1);
}

/* The bound on the opposite difference that holds exactly where `bound` fails. */
static inline Bound bound_negated(Bound bound)
{
    return 1 - bound;
}

static inline Difference difference_negated(Difference difference)
{
    return (Difference){difference.right, difference.left, bound_negated(difference.bound)};
}

static inline int64_t entry_get(const void *entries, uint32_t width, size_t index)
{
    if (width == sizeof(int16_t))
        return ((const int16_t *)entries)[index];
    if (width == sizeof(int32_t))
        return ((const int32_t *)entries)[index];
    if (width == sizeof(int8_t))
        return ((const int8_t *)entries)[index];
    return ((const int64_t *)entries)[index];
}

static inline void entry_set(void *entries, uint32_t width, size_t index, int64_t value)
{
    if (width == sizeof(int16_t))
        ((int16_t *)entries)[index] = (int16_t)value;
    else if (width == sizeof(int32_t))
        ((int32_t *)entries)[index] = (int32_t)value;
    else if (width == sizeof(int8_t))
        ((int8_t *)entries)[index] = (int8_t)value;
    else
        ((int64_t *)entries)[index] = value;
}
