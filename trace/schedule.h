/* Finds times for stamps 0, 1, 2, ... that never decrease and meet some conditions. It prefers
 * whole units to halves, halves to quarters and so on, and after that early times to late ones. */
#pragma once

#include "trace/condition.h"
#include "trace/timeline.h"

typedef struct Schedule Schedule;

/* Starts with stamp 0. */
Schedule *schedule_new(void);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

uint32_t schedule_add_stamp(Schedule *schedule);

void schedule_require_bound(Schedule *schedule, Difference bound);

/* `condition` must outlive the schedule. */
void schedule_require(Schedule *schedule, const Condition *condition);

/* A timeline of the bounds so far, without the disjunctions, and with room for one more stamp. NULL
 * if they contradict each other. */
Timeline *schedule_sketch(const Schedule *schedule);

/* Writes the gap from each stamp to the next, and returns the ticks in a unit of time. Returns 0 if
 * there is no solution, or if choosing among alternatives takes too long. */
int64_t schedule_solve(const Schedule *schedule, int64_t *gaps);
