#include "trace/schedule.h"

#include "trace/choices.h"

enum {
    COARSE_BACKTRACKS = 1 << 12, /* after these, finer ticks are likely to be the quicker way */
    FINEST_BACKTRACKS = 1 << 22,
    ROUNDING_WORK = 1 << 21,
};

struct Schedule {
    GArray *bounds;       /* of Difference, in order of time */
    GArray *disjunctions; /* of Disjunction, likewise */
    GArray
        *deadlines; /* of uint32_t, by stamp: 1 + its latest bound in `bounds` on a later stamp */
};

Schedule *schedule_new(void)
{
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){differences_new(), g_array_new(FALSE, FALSE, sizeof(Disjunction)),
                           g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1)};
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_array_unref(schedule->bounds);
    g_array_unref(schedule->disjunctions);
    g_array_unref(schedule->deadlines);
    g_free(schedule);
}

uint32_t schedule_add_stamp(Schedule *schedule)
{
    uint32_t stamp = schedule->deadlines->len;
    g_array_set_size(schedule->deadlines, stamp + 1);
    schedule_require_bound(schedule, (Difference){stamp - 1, stamp, 0, false});
    return stamp;
}

static bool deadline_implies(Difference deadline, Difference other)
{
    return deadline.left >= other.left && !difference_is_tighter(other, deadline);
}

/* An invariant repeats its deadline at every step while it lasts. Keeping only the last of them
 * saves a bound for each pair of step and process. */
void schedule_require_bound(Schedule *schedule, Difference bound)
{
    if (bound.left > bound.right) {
        uint32_t *latest = &g_array_index(schedule->deadlines, uint32_t, bound.right);
        Difference *known =
            *latest ? &g_array_index(schedule->bounds, Difference, *latest - 1) : NULL;
        if (known && deadline_implies(bound, *known))
            *known = bound;
        if (known && deadline_implies(*known, bound))
            return;
        *latest = schedule->bounds->len + 1;
    }
    if (bound.left != bound.right || difference_ticks(bound, 1) < 0)
        g_array_append_val(schedule->bounds, bound);
}

void schedule_require(Schedule *schedule, const Condition *condition)
{
    if (condition->kind == CONDITION_BOUND)
        schedule_require_bound(schedule, condition->bound);
    else if (condition->kind == CONDITION_ANY)
        g_array_append_vals(schedule->disjunctions,
                            &(Disjunction){condition, schedule->bounds->len}, 1);
    else
        for (uint32_t i = 0; i < condition->count; i++)
            schedule_require(schedule, condition->parts[i]);
}

/* A cycle of bounds has at most one strict bound for each stamp. So with as many ticks as stamps,
 * taking a tick off each of them loses no solution. */
static int64_t finest_ticks(uint32_t stamp_count)
{
    return INT64_C(1) << g_bit_storage(stamp_count - 1);
}

Timeline *schedule_sketch(const Schedule *schedule)
{
    uint32_t stamp_count = schedule->deadlines->len + 1;
    g_autoptr(Timeline) timeline = timeline_new(stamp_count, finest_ticks(stamp_count));
    return timeline_add_all(timeline, schedule->bounds) ? g_steal_pointer(&timeline) : NULL;
}

/* One gap that needs fine ticks should not make every `x > 2` wait for just 2 and a tick. */
static void round_gaps(Timeline *timeline, uint32_t gap_count)
{
    uint64_t work_limit = timeline->work + ROUNDING_WORK;
    for (uint32_t stamp = 0; stamp < gap_count && timeline->work < work_limit; stamp++) {
        int64_t gap = timeline->times[stamp + 1] - timeline->times[stamp];
        for (int64_t grain = timeline->ticks; grain > 0; grain /= 2)
            if (timeline_fix_gap(timeline, stamp, (gap + grain - 1) / grain * grain))
                break;
    }
}

int64_t schedule_solve(const Schedule *schedule, int64_t *gaps)
{
    uint32_t stamp_count = schedule->deadlines->len;
    int64_t finest = finest_ticks(stamp_count);
    for (int64_t ticks = 1; ticks <= finest; ticks *= 2) {
        g_autoptr(Timeline) timeline = timeline_new(stamp_count, ticks);
        timeline_anticipate(timeline, schedule->bounds);
        uint32_t backtracks = ticks < finest ? COARSE_BACKTRACKS : FINEST_BACKTRACKS;
        if (!choices_settle(timeline, schedule->bounds, schedule->disjunctions, backtracks))
            continue;
        if (ticks > 1)
            round_gaps(timeline, stamp_count - 1);
        for (uint32_t stamp = 0; stamp + 1 < stamp_count; stamp++)
            gaps[stamp] = timeline->times[stamp + 1] - timeline->times[stamp];
        return ticks;
    }
    return 0;
}
