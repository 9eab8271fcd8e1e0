#include "abstraction/distance.h"

enum {
    ARC_WORK = 3,
};

static Factor *reverse_steps(const Factor *factor, const GroupUse *uses, Meter *meter)
{
    Factor *reverse = factor_new(factor->state_count, factor_arc_count(factor));
    uint32_t *first = reverse->first_arc;
    for (const Arc *arc = factor->arcs, *end = arc + factor_arc_count(factor); arc < end; arc++)
        first[arc->target] += uses[arc->group] >= USE_FREE;
    for (uint32_t s = 0; s < factor->state_count; s++)
        first[s + 1] += first[s];
    for (uint32_t s = 0; s < factor->state_count; s++) {
        meter_count(meter, (uint64_t)ARC_WORK * factor_degree(factor, s), 0);
        FOR_EACH_ARC (arc, factor, s)
            if (uses[arc->group] >= USE_FREE)
                reverse->arcs[--first[arc->target]] = (Arc){arc->group, s};
    }
    return reverse;
}

typedef struct {
    const Factor *reverse;
    const GroupUse *uses;
    uint32_t *distances;
    uint32_t *queue;
    uint32_t length;
} Wave;

static void spread(Wave *wave, uint32_t state, GroupUse use)
{
    FOR_EACH_ARC (arc, wave->reverse, state) {
        if (wave->distances[arc->target] == UNREACHABLE && wave->uses[arc->group] == use) {
            wave->distances[arc->target] = wave->distances[state] + (use == USE_STEP);
            wave->queue[wave->length++] = arc->target;
        }
    }
}

uint32_t *factor_measure(const Factor *factor, const GroupUse *uses, Meter *meter)
{
    g_autofree uint32_t *queue = g_new(uint32_t, factor->state_count);
    Wave wave = {factor->reverse, uses, g_new(uint32_t, factor->state_count), queue, 0};
    bool has_free_steps = false;
    for (uint32_t g = 0; g < factor->group_count; g++)
        has_free_steps |= uses[g] == USE_FREE;
    for (uint32_t s = 0; s < factor->state_count; s++) {
        bool is_error = false;
        meter_count(meter, (uint64_t)ARC_WORK * factor_degree(factor, s), 0);
        FOR_EACH_ARC (arc, factor, s)
            is_error |= uses[arc->group] == USE_GOAL;
        wave.distances[s] = is_error ? 0 : UNREACHABLE;
        if (is_error)
            queue[wave.length++] = s;
    }
    for (uint32_t start = 0; start < wave.length;) {
        for (uint32_t i = start; has_free_steps && i < wave.length; i++)
            spread(&wave, queue[i], USE_FREE);
        for (uint32_t end = wave.length; start < end; start++) {
            spread(&wave, queue[start], USE_STEP);
            meter_count(meter, factor_degree(wave.reverse, queue[start]), 0);
        }
    }
    return wave.distances;
}

void factor_update_distances(Factor *factor, Meter *meter)
{
    static const GroupUse by_kind[] = {[LABEL_STEP] = USE_STEP,
                                       [LABEL_FREE] = USE_FREE,
                                       [LABEL_GOAL] = USE_GOAL,
                                       [LABEL_BLOCKER] = USE_NONE};
    g_autofree GroupUse *uses = g_new(GroupUse, factor->group_count);
    for (uint32_t g = 0; g < factor->group_count; g++)
        uses[g] = by_kind[factor->groups[g].kind];
    factor->reverse = reverse_steps(factor, uses, meter);
    uint32_t *distances = factor->distances = factor_measure(factor, uses, meter);
    if (factor->sees_whole_goal)
        return;
    uint32_t beyond = 0;
    for (uint32_t s = 0; s < factor->state_count; s++)
        if (distances[s] != UNREACHABLE)
            beyond = MAX(beyond, distances[s] + 1);
    for (uint32_t s = 0; s < factor->state_count; s++)
        distances[s] = MIN(distances[s], beyond);
}
