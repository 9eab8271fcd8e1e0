/* A bound on the difference of two clocks, or of two time stamps. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* `left - right` is at most `limit` units of time, or less than that if `is_strict`. */
typedef struct {
    uint32_t left, right;
    int64_t limit;
    bool is_strict;
} Difference;

static inline Difference difference_negated(Difference bound)
{
    return (Difference){bound.right, bound.left, -bound.limit, !bound.is_strict};
}

/* The greatest difference allowed, in whole ticks. */
static inline int64_t difference_ticks(Difference bound, int64_t ticks)
{
    return bound.limit * ticks - bound.is_strict;
}

static inline bool difference_is_tighter(Difference bound, Difference other)
{
    return difference_ticks(bound, 2) < difference_ticks(other, 2);
}

static inline GArray *differences_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Difference));
}

typedef enum {
    TRUTH_NEVER,
    TRUTH_SOMETIMES, /* always a safe answer */
    TRUTH_ALWAYS,
} Truth;

/* Says how a list of bounds on clocks fares over the clock values that matter to `data`. */
typedef Truth TruthOracle(const void *data, const GArray *bounds);

/* A marked clock holds an origin in its high bits and an offset in its low bits. Updates only copy
 * clocks and add constants, so running one on marked clocks, at one tick a unit, shows where each
 * new value comes from. */
enum {
    MARK_SHIFT = 36,
    MAX_ORIGIN = (1 << 26) - 1,
};

static inline int64_t mark_new(uint32_t origin)
{
    return (int64_t)origin << MARK_SHIFT;
}

/* The same bound on the origins of its two clocks. */
static inline Difference difference_of_origins(Difference bound, const int64_t *marks)
{
    int64_t left = marks[bound.left];
    int64_t right = marks[bound.right];
    int64_t offset = left % mark_new(1) - right % mark_new(1);
    return (Difference){(uint32_t)(left >> MARK_SHIFT), (uint32_t)(right >> MARK_SHIFT),
                        bound.limit - offset, bound.is_strict};
}
