/* A range of integers with both ends included. It is empty if min > max. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t min, max;
} Interval;

#define INTERVAL_ALL ((Interval){INT32_MIN, INT32_MAX})
#define INTERVAL_EMPTY ((Interval){INT32_MAX, INT32_MIN})
#define INTERVAL_BOOLEAN ((Interval){0, 1})

static inline Interval interval_point(int32_t value)
{
    return (Interval){value, value};
}

static inline bool interval_is_empty(Interval interval)
{
    return interval.min > interval.max;
}

static inline bool interval_is_point(Interval interval)
{
    return interval.min == interval.max;
}

static inline uint64_t interval_size(Interval interval)
{
    return interval_is_empty(interval) ? 0 : (uint64_t)((int64_t)interval.max - interval.min + 1);
}

static inline bool interval_contains(Interval interval, int32_t value)
{
    return interval.min <= value && value <= interval.max;
}

static inline bool interval_includes(Interval outer, Interval inner)
{
    return outer.min <= inner.min && inner.max <= outer.max;
}

static inline Interval interval_meet(Interval left, Interval right)
{
    Interval meet = {MAX(left.min, right.min), MIN(left.max, right.max)};
    return interval_is_empty(meet) ? INTERVAL_EMPTY : meet;
}

static inline Interval interval_join(Interval left, Interval right)
{
    return (Interval){MIN(left.min, right.min), MAX(left.max, right.max)};
}

/* As conditions: whether some value is true, and whether some value is false. */
static inline bool interval_may_hold(Interval interval)
{
    return !interval_is_empty(interval) && (interval.min != 0 || interval.max != 0);
}

static inline bool interval_may_fail(Interval interval)
{
    return interval_contains(interval, 0);
}

static inline Interval interval_truth(bool may_fail, bool may_hold)
{
    return (Interval){!may_fail, may_hold};
}
