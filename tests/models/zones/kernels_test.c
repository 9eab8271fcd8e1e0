/* The kernels of every width and instruction set against scalar code, and keys against the
 * definition of the simulation. */
#include "tests/models/zones/draft.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    MAX_SIZE = 37, /* several vectors of any width, and a part of one */
    KEY_WORDS = MAX_SIZE * MAX_SIZE + WIDEST_VECTOR,
};

typedef const Kernels *KernelChoice(int64_t magnitude);

static KernelChoice *const choices[] = {kernels_for, kernels_portable_for};

typedef struct {
    uint32_t size;
    Bound entries[MAX_SIZE][MAX_SIZE];
} Plain;

static Plain plain_of(const Dbm *zone)
{
    Plain plain = {.size = zone->size};
    for (uint32_t i = 0; i < zone->size; i++)
        for (uint32_t j = 0; j < zone->size; j++)
            plain.entries[i][j] = dbm_at(zone, i, j);
    return plain;
}

/* False if the zone is then empty. */
static bool plain_constrain(Plain *plain, Difference difference)
{
    Bound(*entries)[MAX_SIZE] = plain->entries;
    Bound *entry = &entries[difference.left][difference.right];
    *entry = MIN(*entry, difference.bound);
    for (uint32_t k = 0; k < plain->size; k++)
        for (uint32_t i = 0; i < plain->size; i++) {
            for (uint32_t j = 0; j < plain->size && entries[i][k] != BOUND_NONE; j++)
                if (entries[k][j] != BOUND_NONE)
                    entries[i][j] = MIN(entries[i][j], bound_add(entries[i][k], entries[k][j]));
            if (entries[i][i] < BOUND_ZERO)
                return false;
        }
    return true;
}

static bool is_plain(const Dbm *zone, const Plain *plain)
{
    return memcmp(plain_of(zone).entries, plain->entries, sizeof plain->entries) == 0;
}

static void constrain_at_random(GRand *random, Dbm *zone, uint32_t size, int32_t constant)
{
    dbm_set_everything(zone, size);
    for (uint32_t i = 0; i < 2 * size; i++) {
        Difference difference = draw_difference(random, size, constant);
        Plain plain = plain_of(zone);
        bool exists = plain_constrain(&plain, difference);
        cr_assert_eq(dbm_constrain(zone, &difference, 1), exists);
        cr_assert(!exists || is_plain(zone, &plain));
    }
}

typedef struct {
    Ceiling ceilings[MAX_SIZE];
    uint32_t rows[MAX_SIZE];
} ShapeRoom;

static Shape draw_shape(GRand *random, ShapeRoom *room, uint32_t size, int32_t constant)
{
    Shape shape = {room->ceilings, room->rows, size, 1,
                   (uint32_t)g_rand_int_range(random, 1, (int32_t)size + 1)};
    *room = (ShapeRoom){0};
    for (uint32_t i = 1; i < size; i++) {
        bool has_column = i < shape.column_count;
        bool has_row = !has_column || g_rand_int_range(random, 0, 4) > 0;
        room->ceilings[i].lower = has_row ? g_rand_int_range(random, 0, constant + 1) : NO_CEILING;
        room->ceilings[i].upper =
            has_column ? g_rand_int_range(random, 0, constant + 1) : NO_CEILING;
        if (has_row)
            room->rows[shape.row_count++] = i;
    }
    return shape;
}

static Bound plain_key_entry(const Dbm *zone, const Shape *shape, uint32_t i, uint32_t j)
{
    Bound minimum = dbm_at(zone, 0, j);
    Bound floor = bound_make(-shape->ceilings[j].upper, true);
    int64_t reach = bound_value(minimum) + shape->ceilings[i].lower + !bound_is_strict(minimum);
    return minimum <= floor ? floor : MIN(dbm_at(zone, i, j), bound_make(reach, true));
}

static void check_key(const Dbm *zone, const Shape *shape, const Kernels *keys)
{
    int64_t key[KEY_WORDS] = {0};
    int64_t again[KEY_WORDS] = {0};
    zone->kernels->encode(zone, shape, keys->width, key);
    size_t count = shape->row_count * shape->column_count;
    bool is_right = true;
    for (size_t at = 0; at < count; at++)
        is_right &= entry_get(key, keys->width, at) ==
                    plain_key_entry(zone, shape, shape->rows[at / shape->column_count],
                                    at % shape->column_count);
    cr_assert(is_right);

    g_auto(Dbm) decoded = {.kernels = zone->kernels};
    cr_assert(dbm_decode(&decoded, shape, keys->width, key, &(Budget){0}));
    Plain closed = plain_of(&decoded);
    cr_assert(plain_constrain(&closed, (Difference){0, 0, BOUND_ZERO}) &&
              is_plain(&decoded, &closed));
    cr_assert(dbm_compare(zone, &decoded) & INCLUSION_BELOW);
    zone->kernels->encode(&decoded, shape, keys->width, again);
    size_t size = count * keys->width;
    entry_set(again, keys->width, count, ~entry_get(key, keys->width, count));
    cr_assert_eq(keys->compare(key, again, size), INCLUSION_EQUAL);
    cr_assert_eq(keys->sign(key, size), keys->sign(again, size));

    entry_set(again, keys->width, count - 1, keys->unbounded);
    cr_assert_eq(keys->compare(key, again, size), INCLUSION_BELOW);
    cr_assert_eq(keys->sign(key, size) & ~keys->sign(again, size), 0);
}

static void check_gather(GRand *random, const Dbm *zone)
{
    uint32_t sources[MAX_SIZE + WIDEST_VECTOR] = {0};
    Plain plain = {.size = (uint32_t)g_rand_int_range(random, 1, (int32_t)zone->size + 1)};
    for (uint32_t i = 1; i < plain.size; i++)
        sources[i] = g_rand_int_range(random, 0, 10) > 0
                         ? (sources[i - 1] + 1) % zone->size
                         : (uint32_t)g_rand_int_range(random, 0, (int32_t)zone->size);
    for (uint32_t i = 0; i < plain.size; i++)
        for (uint32_t j = 0; j < plain.size; j++)
            plain.entries[i][j] = dbm_at(zone, sources[i], sources[j]);
    g_auto(Dbm) gathered = {.kernels = zone->kernels};
    dbm_gather(&gathered, zone, sources, plain.size);
    cr_assert(is_plain(&gathered, &plain));
}

static void check_delay(GRand *random, const Dbm *zone, int32_t constant)
{
    Plain plain = plain_of(zone);
    for (uint32_t i = 1; i < zone->size; i++)
        plain.entries[i][0] = BOUND_NONE;
    Difference invariant[MAX_SIZE];
    uint32_t count = 0;
    for (int32_t tries = g_rand_int_range(random, 0, MAX_SIZE); tries > 0; tries--) {
        invariant[count] = (Difference){(uint32_t)g_rand_int_range(random, 1, (int32_t)zone->size),
                                        0, g_rand_int_range(random, 1, 2 * constant + 2)};
        if (dbm_admits(zone, invariant[count]))
            plain_constrain(&plain, invariant[count++]);
    }
    g_auto(Dbm) delayed = {.kernels = zone->kernels};
    dbm_copy(&delayed, zone);
    cr_assert(dbm_settle(&delayed, invariant, count, true) && is_plain(&delayed, &plain));
}

Test(kernels, sifting_finds_each_match_from_the_last_to_the_first)
{
    enum {
        COUNT = 100,
        PERIOD = 23
    };
    uint64_t signatures[COUNT];
    for (uint64_t i = 0; i < COUNT; i++)
        signatures[i] = i % PERIOD << 32 | i;
    for (size_t choice = 0; choice < G_N_ELEMENTS(choices); choice++)
        for (uint32_t end = 0; end <= COUNT; end++)
            cr_assert_eq(choices[choice](1)->sift(signatures, end, UINT64_MAX << 32,
                                                  (PERIOD - UINT64_C(1)) << 32),
                         end / PERIOD * PERIOD);
}

Test(kernels, every_width_agrees_with_scalar_code)
{
    static const int32_t constants[] = {3, 62, 90, 16382, 40000, (1 << 28) - 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t matrix_widths = 0;
    uint32_t key_widths = 0;
    for (size_t choice = 0; choice < G_N_ELEMENTS(choices); choice++)
        for (size_t c = 0; c < G_N_ELEMENTS(constants); c++)
            for (uint32_t size = 2; size <= MAX_SIZE; size += 1 + size / 9) {
                g_auto(Dbm) zone = {.kernels = choices[choice](dbm_magnitude(size, constants[c]))};
                const Kernels *keys = choices[choice](2 * constants[c] + 2);
                constrain_at_random(random, &zone, size, constants[c]);
                check_gather(random, &zone);
                check_delay(random, &zone, constants[c]);
                ShapeRoom room;
                Shape shape = draw_shape(random, &room, size, constants[c]);
                check_key(&zone, &shape, keys);
                matrix_widths |= zone.kernels->width;
                key_widths |= keys->width;
            }
    cr_assert_eq(matrix_widths, 2 | 4 | 8);
    cr_assert_eq(key_widths, 1 | 2 | 4);
}

static void scale_to_ticks(const Draft *draft, Dbm *zone)
{
    dbm_set_everything(zone, DRAFT_SIZE);
    for (uint32_t i = 0; i < draft->count; i++) {
        Difference scaled = draft->differences[i];
        scaled.bound = bound_make(bound_value(scaled.bound) * TICKS, bound_is_strict(scaled.bound));
        dbm_constrain(zone, &scaled, 1);
    }
}

/* A clock may be lower while it stays above its lower ceiling, and higher if it is above its upper.
 */
static bool simulates_point(const Dbm *in_ticks, const Shape *shape, Point point, Dbm *scratch)
{
    dbm_copy(scratch, in_ticks);
    for (uint32_t i = 1; i < DRAFT_SIZE; i++) {
        int64_t value = point.clocks[i];
        Difference limits[] = {
            {0, i,
             MAX(bound_make(-value, false), bound_make(-shape->ceilings[i].lower * TICKS, true))},
            {i, 0, bound_make(value, false)},
        };
        if (!dbm_constrain(scratch, limits, value > shape->ceilings[i].upper * TICKS ? 1 : 2))
            return false;
    }
    return true;
}

static bool simulates(const Draft *outer, const Draft *inner, const Shape *shape)
{
    g_auto(Dbm) in_ticks = {.kernels = kernels_for(dbm_magnitude(DRAFT_SIZE, GRID_END))};
    g_auto(Dbm) scratch = {.kernels = in_ticks.kernels};
    scale_to_ticks(outer, &in_ticks);
    Point point = {{0}};
    do
        if (draft_holds(inner, point) && !simulates_point(&in_ticks, shape, point, &scratch))
            return false;
    while (point_advance(&point));
    return true;
}

Test(kernels, keys_compare_as_their_zones_simulate)
{
    enum {
        ROUNDS = 600
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Dbm) zone = {.kernels = kernels_for(dbm_magnitude(DRAFT_SIZE, DRAFT_CONSTANT))};
    const Kernels *keys = kernels_for(2 * DRAFT_CONSTANT + 2);
    uint32_t covered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ShapeRoom room;
        Shape shape = draw_shape(random, &room, DRAFT_SIZE, DRAFT_CONSTANT);
        Draft drafts[2];
        int64_t bytes[2][DRAFT_SIZE * DRAFT_SIZE] = {{0}};
        for (int i = 0; i < 2; i++) {
            drafts[i] = draft_draw(random, &zone);
            zone.kernels->encode(&zone, &shape, keys->width, bytes[i]);
        }
        size_t size = shape.row_count * shape.column_count * keys->width;
        bool is_below = keys->compare(bytes[0], bytes[1], size) & INCLUSION_BELOW;
        cr_assert_eq(is_below, simulates(&drafts[1], &drafts[0], &shape), "in round %d", round);
        covered += is_below;
    }
    cr_assert(covered > ROUNDS / 10 && covered < ROUNDS * 9 / 10, "%u are covered", covered);
}
