/* Matrices and federations against their definitions, point by point. */
#include "models/zones/federation.h"
#include "tests/models/zones/draft.h"

#include <criterion/criterion.h>

enum {
    ROUNDS = 25,
};

/* Criterion's own assertions are too slow for every point of a grid. */
#define EXPECT_AT_EVERY_POINT(condition)                                                           \
    do {                                                                                           \
        Point point = {{0}};                                                                       \
        bool holds = true;                                                                         \
        do                                                                                         \
            holds = (condition);                                                                   \
        while (holds && point_advance(&point));                                                    \
        cr_assert(holds, "in round %d", round);                                                    \
    } while (0)

static Dbm small_matrix(void)
{
    return (Dbm){.kernels = kernels_for(dbm_magnitude(DRAFT_SIZE, DRAFT_CONSTANT))};
}

static Point delayed(Point point, int64_t ticks)
{
    for (uint32_t clock = 1; clock < DRAFT_SIZE; clock++)
        point.clocks[clock] += ticks;
    return point;
}

static bool is_valid(Point point)
{
    return MIN(point.clocks[1], MIN(point.clocks[2], point.clocks[3])) >= 0;
}

static bool is_settled(const Draft *draft, const Draft *invariant, bool delays, Point point)
{
    for (Point start = point; is_valid(start) && draft_holds(invariant, start);
         start = delayed(start, -1)) {
        if (draft_holds(draft, start))
            return true;
        if (!delays)
            break;
    }
    return false;
}

Test(dbm, settling_keeps_the_invariant_before_and_while_time_passes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Dbm) zone = small_matrix();
    for (int round = 0; round < 2 * ROUNDS; round++) {
        Draft invariant = draft_draw(random, &zone);
        Draft draft = draft_draw(random, &zone);
        bool delays = round % 4 > 0;
        bool exists = dbm_settle(&zone, invariant.differences, invariant.count, delays);
        EXPECT_AT_EVERY_POINT((exists && zone_holds(&zone, point)) ==
                              is_settled(&draft, &invariant, delays, point));
    }
}

static bool leads_into(const Draft *draft, Point point)
{
    for (int64_t ticks = 0; ticks <= TICKS * (DRAFT_CONSTANT + 1); ticks++)
        if (draft_holds(draft, delayed(point, ticks)))
            return true;
    return false;
}

Test(dbm, the_past_is_what_a_delay_leads_into_the_zone)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Dbm) zone = small_matrix();
    for (int round = 0; round < ROUNDS; round++) {
        Draft draft = draft_draw(random, &zone);
        dbm_add_past(&zone);
        EXPECT_AT_EVERY_POINT(zone_holds(&zone, point) == leads_into(&draft, point));
    }
}

/* Whether x1 = x2 + 1; x2 = x3 (all at once) leads from the draft to the point. */
static bool is_assigned(const Draft *draft, Point point)
{
    Point before = {{0, 0, point.clocks[1] - TICKS, point.clocks[3]}};
    if (point.clocks[2] != point.clocks[3] || !is_valid(before))
        return false;
    for (; before.clocks[1] <= 2 * GRID_END; before.clocks[1]++)
        if (draft_holds(draft, before))
            return true;
    return false;
}

Test(dbm, gathering_and_shifting_assign_clocks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Dbm) zone = small_matrix();
    g_auto(Dbm) after = small_matrix();
    for (int round = 0; round < ROUNDS; round++) {
        Draft draft = draft_draw(random, &zone);
        dbm_gather(&after, &zone, (const uint32_t[DRAFT_SIZE + WIDEST_VECTOR]){0, 2, 3, 3},
                   DRAFT_SIZE);
        dbm_shift(&after, 1, 1);
        EXPECT_AT_EVERY_POINT(zone_holds(&after, point) == is_assigned(&draft, point));
    }
}

static bool includes(const Draft *outer, const Draft *inner)
{
    Point point = {{0}};
    do
        if (draft_holds(inner, point) && !draft_holds(outer, point))
            return false;
    while (point_advance(&point));
    return true;
}

Test(dbm, comparison_is_inclusion)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(Dbm) left = small_matrix();
    g_auto(Dbm) right = small_matrix();
    uint32_t included = 0;
    for (int round = 0; round < 20 * ROUNDS; round++) {
        Draft a = draft_draw(random, &left);
        Draft b = draft_draw(random, &right);
        Inclusion inclusion = dbm_compare(&left, &right);
        cr_assert_eq((bool)(inclusion & INCLUSION_BELOW), includes(&b, &a), "in round %d", round);
        cr_assert_eq((bool)(inclusion & INCLUSION_ABOVE), includes(&a, &b), "in round %d", round);
        included += inclusion != INCLUSION_NEITHER;
    }
    cr_assert_gt(included, ROUNDS);
}

static uint32_t zones_at(const Federation *federation, Point point)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < federation->count; i++)
        count += zone_holds(&federation->zones[i], point);
    return count;
}

Test(federation, subtraction_leaves_disjoint_zones_with_just_the_rest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_auto(Dbm) zone = small_matrix();
    g_auto(Federation) rest = {0};
    g_auto(Federation) holes = {0};
    for (int round = 0; round < ROUNDS; round++) {
        Draft whole = draft_draw(random, &zone);
        federation_set(&rest, &zone);
        Draft first = draft_draw(random, &zone);
        federation_exclude(&rest, first.differences, first.count);
        Draft second = draft_draw(random, &zone);
        federation_set(&holes, &zone);
        Draft third = draft_draw(random, &zone);
        federation_add(&holes, &zone);
        federation_subtract(&rest, &holes);
        EXPECT_AT_EVERY_POINT(zones_at(&rest, point) ==
                              (draft_holds(&whole, point) && !draft_holds(&first, point) &&
                               !draft_holds(&second, point) && !draft_holds(&third, point)));
    }
}
