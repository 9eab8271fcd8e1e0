#include "trace/timeline.h"

#include "trace/concrete_state.h"

enum {
    SWEEPS = 8,
};

/* `times[to] >= times[from] + gap`. Arcs are numbered from 1, and 0 ends a list. */
typedef struct {
    uint32_t from, to;
    uint32_t next; /* with the same `from` */
    uint32_t label;
    int64_t gap;
} Arc;

typedef struct TimelineStamp {
    uint32_t first_arc;
    uint32_t pushed_by; /* the arc that last made it later */
    uint32_t saved_at;  /* its latest place on the trail, which may have been undone */
    int64_t push;       /* how much later it is than the stamps after it know; 0 at rest */
} Stamp;

typedef struct {
    uint32_t stamp;
    int64_t time;
} Undo;

Timeline *timeline_new(uint32_t stamp_count, int64_t ticks)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.ticks = ticks,
                           .times = g_new0(int64_t, stamp_count),
                           .arcs = g_array_new(FALSE, FALSE, sizeof(Arc)),
                           .trail = g_array_new(FALSE, FALSE, sizeof(Undo)),
                           .stamps = g_new0(Stamp, stamp_count)};
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    g_free(timeline->times);
    g_array_unref(timeline->arcs);
    g_array_unref(timeline->trail);
    heap_clear(&timeline->queue);
    g_free(timeline->stamps);
    g_free(timeline);
}

static const Arc *arc_at(const Timeline *timeline, uint32_t number)
{
    return &g_array_index(timeline->arcs, Arc, number - 1);
}

static void blame_cycle(const Timeline *timeline, uint32_t closing, GArray *culprits)
{
    for (uint32_t number = closing;;
         number = timeline->stamps[arc_at(timeline, number)->from].pushed_by) {
        g_array_append_val(culprits, arc_at(timeline, number)->label);
        if (number == timeline->arcs->len)
            return;
    }
}

/* Once for each mark is enough, however often the stamp is pushed. */
static void save_time(Timeline *timeline, uint32_t stamp)
{
    uint32_t *place = &timeline->stamps[stamp].saved_at;
    if (*place >= timeline->fence && *place < timeline->trail->len &&
        g_array_index(timeline->trail, Undo, *place).stamp == stamp)
        return;
    Undo undo = {stamp, timeline->times[stamp]};
    *place = timeline->trail->len;
    g_array_append_val(timeline->trail, undo);
}

/* The older arcs agree with each other, so any contradiction is a cycle through the newest one. */
static bool follow(Timeline *timeline, uint32_t number, GArray *culprits)
{
    const Arc *arc = arc_at(timeline, number);
    int64_t time = timeline->times[arc->from] + arc->gap;
    timeline->work++;
    if (time <= timeline->times[arc->to])
        return true;
    if (time > MAX_CLOCK_TICKS)
        return false;
    if (arc->to == arc_at(timeline, timeline->arcs->len)->from) {
        if (culprits)
            blame_cycle(timeline, number, culprits);
        return false;
    }
    save_time(timeline, arc->to);
    Stamp *stamp = &timeline->stamps[arc->to];
    stamp->push += time - timeline->times[arc->to];
    stamp->pushed_by = number;
    timeline->times[arc->to] = time;
    heap_push(&timeline->queue, (HeapEntry){.rank = ~(uint64_t)stamp->push, .item = arc->to});
    return true;
}

/* A push can only shrink along the older arcs. So with the greatest taken first, as in Dijkstra's
 * algorithm, no arc is followed twice. */
static bool add_arc(Timeline *timeline, Arc arc, GArray *culprits)
{
    arc.next = timeline->stamps[arc.from].first_arc;
    timeline->stamps[arc.from].first_arc = g_array_append_val(timeline->arcs, arc)->len;
    bool agrees = follow(timeline, timeline->arcs->len, culprits);
    while (timeline->queue.count > 0) {
        Stamp *stamp = &timeline->stamps[heap_pop(&timeline->queue).item];
        if (stamp->push == 0)
            continue;
        stamp->push = 0;
        for (uint32_t a = stamp->first_arc; a && agrees; a = arc_at(timeline, a)->next)
            agrees = follow(timeline, a, culprits);
    }
    return agrees;
}

bool timeline_add(Timeline *timeline, Difference bound, uint32_t label, GArray *culprits)
{
    int64_t gap = -difference_ticks(bound, timeline->ticks);
    return add_arc(timeline, (Arc){bound.left, bound.right, .label = label, .gap = gap}, culprits);
}

void timeline_anticipate(Timeline *timeline, const GArray *bounds)
{
    int64_t *times = timeline->times;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t i = 0; i < bounds->len; i++) {
            Difference bound =
                g_array_index(bounds, Difference, sweep % 2 ? bounds->len - 1 - i : i);
            int64_t time = times[bound.left] - difference_ticks(bound, timeline->ticks);
            if (time > times[bound.right] && time <= MAX_CLOCK_TICKS)
                times[bound.right] = time;
        }
    }
}

bool timeline_add_all(Timeline *timeline, const GArray *bounds)
{
    for (uint32_t i = 0; i < bounds->len; i++)
        if (!timeline_add(timeline, g_array_index(bounds, Difference, i), 0, NULL))
            return false;
    return true;
}

bool timeline_fix_gap(Timeline *timeline, uint32_t stamp, int64_t gap)
{
    g_array_set_size(timeline->trail, 0);
    TimelineMark mark = timeline_mark(timeline);
    if (add_arc(timeline, (Arc){stamp + 1, stamp, .gap = -gap}, NULL) &&
        add_arc(timeline, (Arc){stamp, stamp + 1, .gap = gap}, NULL))
        return true;
    timeline_restore(timeline, mark);
    return false;
}

TimelineMark timeline_mark(Timeline *timeline)
{
    timeline->fence = timeline->trail->len;
    return (TimelineMark){timeline->arcs->len, timeline->trail->len};
}

void timeline_restore(Timeline *timeline, TimelineMark mark)
{
    for (uint32_t a = timeline->arcs->len; a > mark.arcs; a--)
        timeline->stamps[arc_at(timeline, a)->from].first_arc = arc_at(timeline, a)->next;
    for (uint32_t i = timeline->trail->len; i-- > mark.trail;) {
        Undo undo = g_array_index(timeline->trail, Undo, i);
        timeline->times[undo.stamp] = undo.time;
    }
    g_array_set_size(timeline->arcs, mark.arcs);
    g_array_set_size(timeline->trail, mark.trail);
    timeline->fence = mark.trail;
}
