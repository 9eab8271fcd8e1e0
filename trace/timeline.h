/* The earliest whole-tick times that meet a growing set of difference bounds. Adding a bound costs
 * only the times that it pushes later, and additions can be undone. */
#pragma once

#include "base/heap.h"
#include "trace/difference.h"

typedef struct {
    int64_t ticks;  /* in one unit of time */
    int64_t *times; /* by stamp */
    uint64_t work;  /* arcs followed so far */
    uint32_t fence; /* where the trail ended at the latest mark */
    GArray *arcs, *trail;
    Heap queue;
    struct TimelineStamp *stamps;
} Timeline;

typedef struct {
    uint32_t arcs, trail;
} TimelineMark;

Timeline *timeline_new(uint32_t stamp_count, int64_t ticks);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* If the bound is contradictory, this appends the labels of the bounds to blame to `culprits` (of
 * uint32_t, or NULL), and the caller must restore a mark. */
bool timeline_add(Timeline *timeline, Difference bound, uint32_t label, GArray *culprits);

/* Moves the times of a new timeline part of the way to where `bounds`, which are in order of time,
 * will push them. Otherwise each bound might push the whole past a little further. */
void timeline_anticipate(Timeline *timeline, const GArray *bounds);

/* Adds all of `bounds`, with the label 0. */
bool timeline_add_all(Timeline *timeline, const GArray *bounds);

/* Requires exactly `gap` ticks from `stamp` to the next, if that is possible, and gives up all
 * marks. */
bool timeline_fix_gap(Timeline *timeline, uint32_t stamp, int64_t gap);

TimelineMark timeline_mark(Timeline *timeline);
void timeline_restore(Timeline *timeline, TimelineMark mark);
