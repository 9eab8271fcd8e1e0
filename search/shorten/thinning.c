#include "search/shorten/thinning.h"

#include "base/haste.h"
#include "models/evaluate.h"
#include "models/net/net.h"
#include "models/wrapping.h"

#include <string.h>

enum {
    PRICE_OF_FIRING = 12,
    PRICE_OF_NODE = 3,
    FIRST_REACH = UNLESS_HASTY(16, 2),

    /* The work that trials may do, besides what their gains earn. */
    LEAST_WORK = 500000,
    MOST_WORK = 20000000,
    WORK_FOR_FIRING = 4000,
};

typedef struct {
    const Search *search;
    const Net *net;
    Effort *effort;
    const int32_t *initial;
    Move *firings;
    uint32_t length;
    int32_t *marking;
    int32_t *lacks;   /* by place: what a trial has less than the path; all 0 between trials */
    uint32_t lacking; /* places */
    GArray *skipped;  /* the steps that the last trial left out */
    Valuation valuation;
} Thinner;

static const NetTransition *fired_at(const Thinner *thinner, uint32_t step)
{
    return &thinner->net->transitions[thinner->firings[step].edge];
}

static void add_effects(int32_t *marking, const NetTransition *transition, int32_t times)
{
    FOR_EACH_NET_ARC (arc, transition->effects)
        marking[arc->node] += times * arc->weight;
}

static void start_over(Thinner *thinner)
{
    memcpy(thinner->marking, thinner->initial, thinner->net->place_count * sizeof(int32_t));
    effort_count(thinner->effort, thinner->net->place_count / 4, 0);
}

/* What has just been left out is the likeliest to be enabled. */
static bool is_dead(Thinner *thinner, const NetTransition *suspect)
{
    const Net *net = thinner->net;
    uint32_t t = 0;
    if (transition_is_enabled(suspect, thinner->marking))
        return false;
    while (t < net->transition_count &&
           !transition_is_enabled(&net->transitions[t], thinner->marking))
        t++;
    effort_count(thinner->effort, (uint64_t)PRICE_OF_NODE * t, 0);
    return t == net->transition_count;
}

static bool is_at_goal(Thinner *thinner, const NetTransition *suspect)
{
    const Expr *goal = thinner->search->goal;
    thinner->valuation.is_deadlock = goal->flags & EXPR_TESTS_DEADLOCK && is_dead(thinner, suspect);
    effort_count(thinner->effort, (uint64_t)PRICE_OF_NODE * goal->size, 0);
    return evaluate(goal, &thinner->valuation) &&
           !expr_may_wrap(goal, thinner->marking, thinner->marking);
}

/* By place, how many tokens fewer and more the steps that stay could bear. */
typedef struct {
    int64_t fewer, more;
} Slack;

static bool can_spare(const Slack *slacks, const NetTransition *transition)
{
    FOR_EACH_NET_ARC (arc, transition->effects)
        if (arc->weight > slacks[arc->node].fewer || -arc->weight > slacks[arc->node].more)
            return false;
    return true;
}

static void note_needs(Slack *slacks, const NetTransition *transition, const int32_t *before)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        slacks[arc->node].fewer = MIN(slacks[arc->node].fewer, before[arc->node] - arc->weight);
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        slacks[arc->node].more = MIN(slacks[arc->node].more, arc->weight - 1 - before[arc->node]);
}

/* Takes the firing out of the last marking, if that stays at the goal. */
static bool spare(Thinner *thinner, Slack *slacks, const NetTransition *transition)
{
    add_effects(thinner->marking, transition, -1);
    if (!is_at_goal(thinner, transition)) {
        add_effects(thinner->marking, transition, 1);
        return false;
    }
    FOR_EACH_NET_ARC (arc, transition->effects) {
        slacks[arc->node].fewer -= arc->weight;
        slacks[arc->node].more += arc->weight;
    }
    return true;
}

/* Goes backwards, and drops each firing whose tokens neither a later one nor the goal needs. A
 * transition that the goal has needed once is not tried again. */
static void drop_idle_firings(Thinner *thinner)
{
    const Net *net = thinner->net;
    g_autofree Slack *slacks = g_new(Slack, net->place_count);
    g_autofree bool *is_needed = g_new0(bool, net->transition_count);
    int32_t most = 0;
    start_over(thinner);
    for (uint32_t step = 0; step < thinner->length; step++) {
        FOR_EACH_NET_ARC (arc, fired_at(thinner, step)->effects) {
            thinner->marking[arc->node] += arc->weight;
            most = MAX(most, thinner->marking[arc->node]);
        }
    }
    g_autofree int32_t *before = g_memdup2(thinner->marking, net->place_count * sizeof(int32_t));
    for (uint32_t p = 0; p < net->place_count; p++)
        slacks[p] = (Slack){INT32_MAX, MAX_TOKENS - MAX(most, thinner->initial[p])};
    uint32_t first_kept = thinner->length;
    for (uint32_t step = thinner->length; step-- > 0;) {
        const NetTransition *transition = fired_at(thinner, step);
        bool *needed = &is_needed[thinner->firings[step].edge];
        add_effects(before, transition, -1);
        effort_count(thinner->effort, 2 * PRICE_OF_FIRING, 0);
        if (!*needed && !effort_is_spent(thinner->effort) && can_spare(slacks, transition) &&
            !(*needed = !spare(thinner, slacks, transition)))
            continue;
        note_needs(slacks, transition, before);
        thinner->firings[--first_kept] = thinner->firings[step];
    }
    thinner->length -= first_kept;
    memmove(thinner->firings, thinner->firings + first_kept, thinner->length * sizeof(Move));
}

static void skip(Thinner *thinner, uint32_t step)
{
    g_array_append_val(thinner->skipped, step);
    FOR_EACH_NET_ARC (arc, fired_at(thinner, step)->effects) {
        int32_t before = thinner->lacks[arc->node];
        int32_t after = thinner->lacks[arc->node] += arc->weight;
        thinner->lacking += (uint32_t)((after != 0) - (before != 0));
    }
}

static bool can_fire(const Thinner *thinner, const NetTransition *transition)
{
    if (!transition_is_enabled(transition, thinner->marking))
        return false;
    FOR_EACH_NET_ARC (arc, transition->effects)
        if (thinner->marking[arc->node] + arc->weight > MAX_TOKENS)
            return false;
    return true;
}

/* Takes back the steps of a trial up to `end`. If it has succeeded, those that stay close up
 * towards `end`. Gives the first of them. */
static uint32_t end_trial(Thinner *thinner, uint32_t first, uint32_t end, bool has_succeeded)
{
    GArray *skipped = thinner->skipped;
    uint32_t first_kept = end;
    for (uint32_t step = end; step-- > first;) {
        if (step == g_array_index(skipped, uint32_t, skipped->len - 1)) {
            skipped->len--;
            FOR_EACH_NET_ARC (arc, fired_at(thinner, step)->effects)
                thinner->lacks[arc->node] = 0;
            continue;
        }
        add_effects(thinner->marking, fired_at(thinner, step), -1);
        if (has_succeeded)
            thinner->firings[--first_kept] = thinner->firings[step];
    }
    thinner->lacking = 0;
    effort_count(thinner->effort, (uint64_t)2 * PRICE_OF_FIRING * (end - first), 0);
    return has_succeeded ? first_kept : first;
}

/* Leaves out a step, and every later one that is then disabled. That succeeds if the marking
 * becomes the path's own within `reach` steps, or the path still ends at the goal. Gives the step
 * that the path now goes on with. */
static uint32_t try_without(Thinner *thinner, uint32_t first, uint32_t reach)
{
    uint32_t limit = first + MIN(reach, thinner->length - first);
    uint32_t step = first;
    for (skip(thinner, step++); step < limit && thinner->lacking > 0; step++) {
        if (can_fire(thinner, fired_at(thinner, step)))
            add_effects(thinner->marking, fired_at(thinner, step), 1);
        else
            skip(thinner, step);
    }
    return end_trial(thinner, first, step,
                     thinner->lacking == 0 || (step == thinner->length &&
                                               is_at_goal(thinner, fired_at(thinner, first))));
}

/* A trial that succeeds earns more work. Of a run of equal firings only the last is tried. */
static void drop_detours(Thinner *thinner, uint32_t reach)
{
    Effort *effort = thinner->effort;
    uint32_t kept = 0;
    start_over(thinner);
    for (uint32_t step = 0; step < thinner->length;) {
        uint64_t start = effort->work;
        bool repeats = step + 1 < thinner->length &&
                       thinner->firings[step + 1].edge == thinner->firings[step].edge;
        uint32_t next =
            repeats || effort_is_spent(effort) ? step : try_without(thinner, step, reach);
        if (next > step) {
            effort->limit +=
                MIN(2 * (effort->work - start), (uint64_t)WORK_FOR_FIRING * (next - step));
            step = next;
            continue;
        }
        add_effects(thinner->marking, fired_at(thinner, step), 1);
        thinner->firings[kept++] = thinner->firings[step++];
    }
    thinner->length = kept;
}

void thin_firings(const Search *search, Path *path, Effort *effort)
{
    const Network *network = search->network;
    g_autofree int32_t *marking = g_memdup2(path->initial, network->cell_count * sizeof(int32_t));
    g_autofree int32_t *lacks = g_new0(int32_t, network->cell_count);
    g_autofree int32_t *temps = g_new0(int32_t, network->pool->temp_count);
    g_autoptr(GArray) skipped = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Thinner thinner = {search,
                       network->net,
                       effort,
                       path->initial,
                       (Move *)(void *)path->moves->data,
                       path_length(path),
                       marking,
                       lacks,
                       .skipped = skipped,
                       .valuation = {network->pool, marking, .temps = temps}};
    effort->limit = effort->work + (uint64_t)8 * PRICE_OF_FIRING * thinner.length +
                    CLAMP((uint64_t)WORK_FOR_FIRING * thinner.length, LEAST_WORK, MOST_WORK);
    for (uint32_t reach = FIRST_REACH; thinner.length > 0 && !effort_is_spent(effort);) {
        uint32_t length = thinner.length;
        drop_idle_firings(&thinner);
        drop_detours(&thinner, reach);
        if (reach >= length && thinner.length == length)
            break;
        if (reach < length && thinner.length > length / 4 * 3)
            reach = reach < UINT32_MAX / 4 ? 4 * reach : length;
    }
    path_truncate(path, thinner.length);
}
