/* A run that grows and shrinks at its end, as the stack of a depth-first search does, with its last
 * marking. */
#pragma once

#include "base/budget.h"
#include "search/soundness/workflow.h"

typedef struct {
    const Net *net;
    GArray *run;
    int32_t *marking;
    int64_t total; /* of all tokens */

    int32_t *peaks;  /* by place: the most tokens on the run so far, where that is more than one */
    GArray *records; /* the steps that raised a peak */
    int64_t *gains;  /* scratch, all 0 */
} Course;

Course *course_new(const Workflow *workflow);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

void course_extend(Course *course, uint32_t transition);
void course_truncate(Course *course, uint32_t length);

/* Whether the last marking strictly covers an earlier one, and after how many steps. It looks only
 * after some of the steps that raise a peak, so a safe net costs nothing. An endless run of
 * distinct markings has no last such step, and one of the markings after them covers another. */
bool course_pumps(Course *course, uint32_t *loop_start, Meter *meter);
