#include "trace/timeline.h"

#include <criterion/criterion.h>

enum {
    STAMPS = 2000,
};

static void append(GArray *bounds, Difference bound)
{
    g_array_append_val(bounds, bound);
}

/* The steps are at most 1 apart, and each must be 2 further from the start than the one before. */
Test(timeline, bounds_that_each_push_the_whole_past_take_linear_work)
{
    g_autoptr(GArray) bounds = differences_new();
    for (uint32_t stamp = 2; stamp < STAMPS; stamp++) {
        append(bounds, (Difference){stamp - 1, stamp, 0, false});
        append(bounds, (Difference){stamp, stamp - 1, 1, false});
        append(bounds, (Difference){0, stamp, -2 * (int64_t)stamp, false});
    }
    g_autoptr(Timeline) timeline = timeline_new(STAMPS, 1);
    timeline_anticipate(timeline, bounds);
    cr_assert(timeline_add_all(timeline, bounds));
    cr_assert_eq(timeline->times[1], STAMPS);
    cr_assert_leq(timeline->work, 2 * bounds->len);
}

/* Each stamp can be reached by many arcs, the shorter ones with the greater push. */
Test(timeline, one_push_follows_no_arc_twice)
{
    g_autoptr(GArray) bounds = differences_new();
    for (uint32_t stamp = 1; stamp < STAMPS; stamp++)
        for (uint32_t back = 1; back <= MIN(stamp, 8); back++)
            append(bounds, (Difference){stamp - back, stamp, -1, false});
    g_autoptr(Timeline) timeline = timeline_new(STAMPS + 1, 1);
    cr_assert(timeline_add_all(timeline, bounds));
    timeline->work = 0;
    cr_assert(timeline_add(timeline, (Difference){STAMPS, 0, -STAMPS, false}, 0, NULL));
    cr_assert_eq(timeline->times[STAMPS - 1], 2 * STAMPS - 1);
    cr_assert_leq(timeline->work, bounds->len + 1);
}
