#include "search/blind/lookout.h"

#include "base/haste.h"
#include "models/net/net.h"
#include "models/wrapping.h"

/* Pumps are sought whenever the states have grown so much, with a small part of their work. */
enum {
    FIRST_LOOK = UNLESS_HASTY(64, 2),
    LOOK_GROWTH = 4,
    LEAST_LOOKING = 20000,
    LOOKING_FOR_STATE = 4,
    LOOKING_BACK = 200000,
    MOST_LOOKING = 20000000, /* at a time, for the budget is not asked meanwhile */
};

#define NO_LOOK UINT64_MAX

Lookout lookout_for_pumps(const Network *network)
{
    return (Lookout){network, .next_look = network->net && net_may_pump(network->net) ? FIRST_LOOK
                                                                                      : NO_LOOK};
}

Lookout lookout_for_terms(const Search *search, bool is_supremum, const Term *terms, uint32_t count)
{
    Lookout lookout = lookout_for_pumps(search->network);
    lookout.condition = search->goal;
    lookout.terms = terms;
    lookout.term_count = count;
    lookout.sign = is_supremum ? 1 : -1;
    lookout.records = g_new(_Atomic int64_t, count);
    for (uint32_t i = 0; i < count; i++)
        lookout.records[i] = NO_RECORD;
    /* A pump says nothing about the states where a condition holds. */
    if (!expr_is_constant(search->goal) || !search->goal->range.min)
        lookout.next_look = NO_LOOK;
    return lookout;
}

void lookout_clear(Lookout *lookout)
{
    g_free((void *)lookout->records);
    g_clear_pointer(&lookout->pumping, path_free);
}

static bool is_settled(const Lookout *lookout, uint32_t term)
{
    const Expr *expr = lookout->terms[term].expr;
    int64_t record = lookout->records[term];
    if (record < lookout->sign * (lookout->sign > 0 ? expr->range.max : expr->range.min))
        return false;
    OpenEnds open = lookout->network->net ? expr_open_ends(expr) : (OpenEnds){0};
    return record == ENDLESS_RECORD || !(lookout->sign > 0 ? open.above : open.below);
}

static bool term_pumps(const Lookout *lookout, uint32_t term, const Path *path, uint64_t work)
{
    g_autoptr(Arena) arena = arena_new();
    LinearSum sum;
    if (!linear_sum_read(arena, lookout->network, lookout->terms[term].expr, &sum))
        return false;
    sum = lookout->sign > 0 ? sum : linear_sum_negated(arena, sum);
    g_autoptr(Path) pumping = pump_find(lookout->network, path, &sum, work, &(Pump){0});
    return pumping;
}

static void seek_pumps(Lookout *lookout, const Path *path, uint64_t work)
{
    if (lookout->term_count == 0 && !lookout->pumping)
        lookout->pumping = pump_find(lookout->network, path, NULL, work, &lookout->pump);
    for (uint32_t i = 0; i < lookout->term_count; i++)
        if (!is_settled(lookout, i) && term_pumps(lookout, i, path, work / lookout->term_count))
            lookout->records[i] = ENDLESS_RECORD;
}

void lookout_look(Lookout *lookout, const Path *path, uint64_t stored)
{
    lookout->next_look = stored * LOOK_GROWTH;
    seek_pumps(lookout, path, MIN(LEAST_LOOKING + LOOKING_FOR_STATE * stored, MOST_LOOKING));
}

void lookout_look_back(Lookout *lookout, Finding *finding)
{
    if (!finding->path || lookout->next_look == NO_LOOK)
        return;
    seek_pumps(lookout, finding->path, LOOKING_BACK);
    finding->is_complete = lookout_is_done(lookout);
    if (finding->is_complete)
        g_clear_pointer(&finding->path, path_free);
}

bool lookout_is_done(const Lookout *lookout)
{
    if (lookout->term_count == 0)
        return lookout->pumping;
    bool is_done = !lookout->network->may_fault && !(lookout->condition->flags & EXPR_MAY_FAULT);
    for (uint32_t i = 0; i < lookout->term_count; i++)
        is_done &= is_settled(lookout, i) && !(lookout->terms[i].expr->flags & EXPR_MAY_FAULT);
    return is_done;
}

void lookout_report_pump(Lookout *lookout, Census *census)
{
    if (!lookout->pumping)
        return;
    census->finding.is_complete = false;
    census->finding.path = g_steal_pointer(&lookout->pumping);
    census->pump_start = lookout->pump.start;
}

Extreme lookout_extreme(const Lookout *lookout, uint32_t term)
{
    int64_t record = lookout->records[term];
    if (record == NO_RECORD || record == ENDLESS_RECORD)
        return (Extreme){.kind = record == NO_RECORD ? EXTREME_NONE : EXTREME_UNBOUNDED};
    return (Extreme){EXTREME_ATTAINED, lookout->sign * record};
}
