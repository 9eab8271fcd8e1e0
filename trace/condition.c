#include "trace/condition.h"

const Condition *condition_constant(bool value)
{
    static const Condition constants[] = {{.kind = CONDITION_ANY}, {.kind = CONDITION_ALL}};
    return &constants[value];
}

static const Condition *keep(Arena *arena, Condition condition)
{
    return arena_copy(arena, &condition, sizeof condition);
}

const Condition *condition_bound(Arena *arena, Difference bound)
{
    if (bound.left == bound.right)
        return condition_constant(difference_ticks(bound, 1) >= 0);
    return keep(arena, (Condition){.kind = CONDITION_BOUND, .bound = bound});
}

static const Condition *join(Arena *arena, ConditionKind kind, const Condition *const *parts,
                             uint32_t count)
{
    bool neutral = kind == CONDITION_ALL;
    const Condition *last = condition_constant(neutral);
    uint32_t open = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (condition_is(parts[i], !neutral))
            return parts[i];
        if (!condition_is(parts[i], neutral)) {
            last = parts[i];
            open++;
        }
    }
    if (open <= 1)
        return last;
    const Condition **kept = ARENA_NEW(arena, const Condition *, open);
    for (uint32_t i = 0, k = 0; i < count; i++)
        if (!condition_is(parts[i], neutral))
            kept[k++] = parts[i];
    return keep(arena, (Condition){.kind = kind, .count = open, .parts = kept});
}

const Condition *condition_join(Arena *arena, ConditionKind kind, const GPtrArray *parts)
{
    return join(arena, kind, (const Condition *const *)parts->pdata, parts->len);
}

const Condition *condition_and(Arena *arena, const Condition *left, const Condition *right)
{
    return join(arena, CONDITION_ALL, (const Condition *[]){left, right}, 2);
}

const Condition *condition_or(Arena *arena, const Condition *left, const Condition *right)
{
    return join(arena, CONDITION_ANY, (const Condition *[]){left, right}, 2);
}

const Condition *condition_not(Arena *arena, const Condition *condition)
{
    if (condition->kind == CONDITION_BOUND)
        return condition_bound(arena, difference_negated(condition->bound));
    g_autofree const Condition **parts = g_new(const Condition *, condition->count);
    for (uint32_t i = 0; i < condition->count; i++)
        parts[i] = condition_not(arena, condition->parts[i]);
    return join(arena, condition->kind == CONDITION_ALL ? CONDITION_ANY : CONDITION_ALL, parts,
                condition->count);
}

/* Fourier-Motzkin elimination: each lower bound on the stamp must lie below each upper bound. */
const Condition *condition_exists(Arena *arena, uint32_t stamp, const GArray *bounds)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (uint32_t i = 0; i < bounds->len; i++) {
        Difference lower = g_array_index(bounds, Difference, i);
        if ((lower.left == stamp) == (lower.right == stamp)) {
            g_ptr_array_add(parts, (void *)condition_bound(arena, lower));
            continue;
        }
        for (uint32_t k = 0; k < bounds->len && lower.right == stamp; k++) {
            Difference upper = g_array_index(bounds, Difference, k);
            Difference sum = {lower.left, upper.right, lower.limit + upper.limit,
                              lower.is_strict || upper.is_strict};
            if (upper.left == stamp && upper.right != stamp)
                g_ptr_array_add(parts, (void *)condition_bound(arena, sum));
        }
    }
    return condition_join(arena, CONDITION_ALL, parts);
}

bool condition_holds(const Condition *condition, const int64_t *times, int64_t ticks)
{
    Difference bound = condition->bound;
    if (condition->kind == CONDITION_BOUND)
        return times[bound.left] - times[bound.right] <= difference_ticks(bound, ticks);
    bool neutral = condition->kind == CONDITION_ALL;
    for (uint32_t i = 0; i < condition->count; i++)
        if (condition_holds(condition->parts[i], times, ticks) != neutral)
            return !neutral;
    return neutral;
}
