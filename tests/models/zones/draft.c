#include "tests/models/zones/draft.h"

Difference draw_difference(GRand *random, uint32_t size, int32_t constant)
{
    uint32_t left = (uint32_t)g_rand_int_range(random, 0, (int32_t)size);
    uint32_t right = (left + (uint32_t)g_rand_int_range(random, 1, (int32_t)size)) % size;
    return (Difference){left, right, g_rand_int_range(random, -2 * constant, 2 * constant + 2)};
}

Draft draft_draw(GRand *random, Dbm *zone)
{
    Draft draft;
    do {
        draft.count = (uint32_t)g_rand_int_range(random, 1, DRAFT_LENGTH + 1);
        for (uint32_t i = 0; i < draft.count; i++)
            draft.differences[i] = draw_difference(random, DRAFT_SIZE, DRAFT_CONSTANT);
        dbm_set_everything(zone, DRAFT_SIZE);
    } while (!dbm_constrain(zone, draft.differences, draft.count));
    return draft;
}

static bool difference_holds(Difference difference, const Point *point)
{
    if (difference.bound == BOUND_NONE)
        return true;
    int64_t gap = point->clocks[difference.left] - point->clocks[difference.right];
    return gap + bound_is_strict(difference.bound) <= bound_value(difference.bound) * TICKS;
}

bool draft_holds(const Draft *draft, Point point)
{
    for (uint32_t i = 0; i < draft->count; i++)
        if (!difference_holds(draft->differences[i], &point))
            return false;
    return true;
}

bool zone_holds(const Dbm *zone, Point point)
{
    for (uint32_t i = 0; i < DRAFT_SIZE; i++)
        for (uint32_t j = 0; j < DRAFT_SIZE; j++)
            if (!difference_holds((Difference){i, j, dbm_at(zone, i, j)}, &point))
                return false;
    return true;
}

bool point_advance(Point *point)
{
    for (uint32_t clock = 1; clock < DRAFT_SIZE; clock++) {
        point->clocks[clock] += GRID_STEP;
        if (point->clocks[clock] <= GRID_END)
            return true;
        point->clocks[clock] = 0;
    }
    return false;
}
