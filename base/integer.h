/* Exact arithmetic on 64-bit integers, none of which is INT64_MIN. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SIGN(value) (((value) > 0) - ((value) < 0))

/* Holds the product of any two. */
typedef __int128 Product;

/* The greatest common divisor, which is 0 only if both are. */
static inline int64_t integer_divisor(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* The quotient, rounded down. `divisor` is positive. */
static inline int64_t integer_floor(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* Adds `a * b` to `sum`. If that would not fit, it leaves `sum` alone and gives false. */
static inline bool integer_add_product(int64_t *sum, int64_t a, int64_t b)
{
    int64_t result;
    if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, *sum, &result) ||
        result == INT64_MIN)
        return false;
    *sum = result;
    return true;
}

/* Makes `multiple` the least that `divisor` divides too, or gives false if that does not fit. */
static inline bool integer_widen_multiple(int64_t *multiple, int64_t divisor)
{
    if (divisor == 1 || divisor == -1)
        return true;
    int64_t factor = *multiple / integer_divisor(*multiple, divisor);
    *multiple = 0;
    return integer_add_product(multiple, factor, divisor < 0 ? -divisor : divisor);
}
