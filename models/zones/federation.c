#include "models/zones/federation.h"

void federation_release(Federation *federation)
{
    for (uint32_t i = 0; i < federation->capacity; i++)
        dbm_release(&federation->zones[i]);
    g_free(federation->zones);
}

Dbm *federation_extend(Federation *federation, const Kernels *kernels)
{
    if (federation->count == federation->capacity) {
        federation->capacity = MAX(2 * federation->capacity, 2);
        federation->zones = g_renew(Dbm, federation->zones, federation->capacity);
        for (uint32_t i = federation->count; i < federation->capacity; i++)
            federation->zones[i] = (Dbm){.kernels = kernels};
    }
    return &federation->zones[federation->count++];
}

void federation_remove(Federation *federation, uint32_t index)
{
    Dbm spare = federation->zones[index];
    federation->zones[index] = federation->zones[--federation->count];
    federation->zones[federation->count] = spare;
}

static void append(Federation *federation, const Dbm *zone)
{
    dbm_copy(federation_extend(federation, zone->kernels), zone);
}

void federation_set(Federation *federation, const Dbm *zone)
{
    federation->count = 0;
    append(federation, zone);
}

void federation_copy(Federation *to, const Federation *from)
{
    to->count = 0;
    for (uint32_t i = 0; i < from->count; i++)
        append(to, &from->zones[i]);
}

void federation_add(Federation *federation, const Dbm *zone)
{
    for (uint32_t i = federation->count; i-- > 0;) {
        Inclusion inclusion = dbm_compare(zone, &federation->zones[i]);
        if (inclusion & INCLUSION_BELOW)
            return;
        if (inclusion & INCLUSION_ABOVE)
            federation_remove(federation, i);
    }
    append(federation, zone);
}

void federation_constrain(Federation *federation, const Difference *differences, uint32_t count)
{
    for (uint32_t i = federation->count; i-- > 0;)
        if (!dbm_constrain(&federation->zones[i], differences, count))
            federation_remove(federation, i);
}

static Dbm *duplicate(Federation *federation, uint32_t index)
{
    Dbm *copy = federation_extend(federation, federation->zones[index].kernels);
    dbm_copy(copy, &federation->zones[index]);
    return copy;
}

void federation_split(Federation *federation, uint32_t index, Difference difference)
{
    Dbm *outside = duplicate(federation, index);
    outside->kernels->tighten(outside, difference_negated(difference));
    outside->kernels->tighten(&federation->zones[index], difference);
}

/* Splitting a zone that lies wholly outside would only fragment it. */
static bool meets(Federation *federation, uint32_t index, const Difference *differences,
                  uint32_t count)
{
    bool is_met = dbm_constrain(duplicate(federation, index), differences, count);
    federation->count--;
    return is_met;
}

static void exclude_from(Federation *federation, uint32_t index, const Difference *differences,
                         uint32_t count)
{
    if (!meets(federation, index, differences, count))
        return;
    for (uint32_t i = 0; i < count; i++)
        if (!dbm_implies(&federation->zones[index], differences[i]))
            federation_split(federation, index, differences[i]);
    federation_remove(federation, index);
}

void federation_exclude(Federation *federation, const Difference *differences, uint32_t count)
{
    for (uint32_t i = federation->count; i-- > 0;)
        exclude_from(federation, i, differences, count);
}

/* The entries of `zone` that cut `other`. Bounds on single clocks come first, for they often imply
 * the diagonals. */
static void list_cutting(const Dbm *zone, const Dbm *other, GArray *differences)
{
    g_array_set_size(differences, 0);
    for (uint32_t i = 0; i < zone->size; i++)
        for (uint32_t j = i + 1; j < zone->size; j++) {
            Difference pair[] = {{i, j, dbm_at(zone, i, j)}, {j, i, dbm_at(zone, j, i)}};
            for (size_t side = 0; side < G_N_ELEMENTS(pair); side++)
                if (!dbm_implies(other, pair[side]))
                    g_array_append_val(differences, pair[side]);
        }
}

static void subtract_zone(Federation *federation, const Dbm *zone)
{
    g_autoptr(GArray) differences = NULL;
    for (uint32_t i = federation->count; i-- > 0;) {
        if (dbm_compare(&federation->zones[i], zone) & INCLUSION_BELOW) {
            federation_remove(federation, i);
            continue;
        }
        if (!differences)
            differences = g_array_new(FALSE, FALSE, sizeof(Difference));
        list_cutting(zone, &federation->zones[i], differences);
        exclude_from(federation, i, (const Difference *)differences->data, differences->len);
    }
}

void federation_subtract(Federation *federation, const Federation *other)
{
    for (uint32_t i = 0; i < other->count; i++)
        subtract_zone(federation, &other->zones[i]);
}
