/* The earliest whole-tick times that meet a growing set of difference bounds. Adding a bound costs
 * only the times that it pushes later, and additions can be undone. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t *times; /* by stamp */
    uint64_t work;  /* arcs followed so far */
    GArray *arcs, *trail, *queue;
    struct TimelineStamp *stamps;
} Timeline;

typedef struct {
    uint32_t arcs, trail;
} TimelineMark;

Timeline *timeline_new(uint32_t stamp_count);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* Requires `times[left] - times[right] <= limit`. If that is contradictory, it appends the labels
 * of the bounds to blame to `culprits` (of uint32_t, or NULL), and the caller must restore a mark.
 */
bool timeline_add(Timeline *timeline, uint32_t left, uint32_t right, int64_t limit, uint32_t label,
                  GArray *culprits);

TimelineMark timeline_mark(const Timeline *timeline);
void timeline_restore(Timeline *timeline, TimelineMark mark);

/* Gives up all marks, and the memory that restoring them would need. */
void timeline_commit(Timeline *timeline);
