#include "trace/schedule.h"

#include <criterion/criterion.h>

static const Condition *gap_at_least(Arena *arena, uint32_t stamp, int64_t gap)
{
    return condition_bound(arena, (Difference){stamp - 1, stamp, -gap, false});
}

/* Going back one decision at a time would try 2^200 combinations. */
Test(schedule, a_dead_end_jumps_over_unrelated_choices)
{
    enum {
        GAPS = 201
    };
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Schedule) schedule = schedule_new();
    for (uint32_t i = 0; i < GAPS; i++) {
        uint32_t stamp = schedule_add_stamp(schedule);
        schedule_require(schedule, condition_or(arena, gap_at_least(arena, stamp, 9),
                                                gap_at_least(arena, stamp, 2)));
    }
    schedule_require_bound(schedule, (Difference){1, 0, 5, false});
    int64_t gaps[GAPS];
    cr_assert_eq(schedule_solve(schedule, gaps), 1);
    cr_assert_eq(gaps[0], 2);
}

enum {
    STAMPS = 8,
    HIDDEN_TICKS = 7,
};

static const Condition *draw_condition(Arena *arena, GRand *random, uint32_t stamp_count, int depth)
{
    if (depth == 0)
        return condition_bound(
            arena, (Difference){g_rand_int(random) % stamp_count, g_rand_int(random) % stamp_count,
                                g_rand_int_range(random, -4, 5), g_rand_boolean(random)});
    const Condition *left = draw_condition(arena, random, stamp_count, depth - 1);
    const Condition *right =
        draw_condition(arena, random, stamp_count, g_rand_int_range(random, 0, depth));
    return (depth % 2 ? condition_or : condition_and)(arena, left, right);
}

Test(schedule, conditions_that_some_times_meet_are_solved)
{
    for (uint32_t seed = 0; seed < 2000; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Schedule) schedule = schedule_new();
        const Condition *all = condition_constant(true);
        int64_t times[STAMPS] = {0};
        for (uint32_t stamp = 1; stamp < STAMPS; stamp = schedule_add_stamp(schedule) + 1)
            times[stamp] = times[stamp - 1] + g_rand_int_range(random, 0, 2 * HIDDEN_TICKS);
        for (int i = 0; i < 60; i++) {
            const Condition *drawn =
                draw_condition(arena, random, STAMPS, g_rand_int_range(random, 0, 4));
            if (!condition_holds(drawn, times, HIDDEN_TICKS))
                continue;
            schedule_require(schedule, drawn);
            all = condition_and(arena, all, drawn);
        }
        int64_t ticks = schedule_solve(schedule, times + 1);
        for (uint32_t stamp = 1; stamp < STAMPS; stamp++)
            times[stamp] += times[stamp - 1];
        cr_assert(ticks > 0 && condition_holds(all, times, ticks), "seed %u", seed);
    }
}
