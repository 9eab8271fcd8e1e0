#include "models/zones/key.h"

#include <string.h>

static uint32_t matrix_entries(const Frame *frame)
{
    return frame->shape.row_count * frame->shape.column_count;
}

/* A slab is there twice, once negated, so that keys in different slabs never compare. */
static uint32_t used_bytes(const Frame *frame)
{
    return (matrix_entries(frame) + 2 * frame->cut_count) * frame->rules->key_kernels->width;
}

static bool has_cuts(const TimedRules *rules)
{
    return rules->ceilings->diagonals->count > 0;
}

/* Where there are cuts, a last word holds a digest of the slabs. */
uint32_t key_size(const Frame *frame)
{
    uint32_t words = (used_bytes(frame) + sizeof(Word) - 1) / sizeof(Word) + has_cuts(frame->rules);
    return words * sizeof(Word);
}

static uint32_t last_slab(const Dbm *zone, Cut cut)
{
    return cut_slab(cut, dbm_at(zone, cut.left, cut.right));
}

bool key_split(const Frame *frame, Federation *zones, uint32_t limit)
{
    for (uint32_t c = 0; c < frame->cut_count; c++) {
        Cut cut = frame->cuts[c];
        for (uint32_t i = zones->count; i-- > 0;)
            for (uint32_t slab = last_slab(&zones->zones[i], cut);
                 slab > 0 && dbm_admits(&zones->zones[i], cut_difference(cut, slab - 1)); slab--) {
                if (zones->count >= limit)
                    return false;
                federation_split(zones, i, cut_difference(cut, slab - 1));
            }
    }
    return true;
}

Key key_encode(const Frame *frame, const Dbm *zone, void *bytes)
{
    uint32_t width = frame->rules->key_kernels->width;
    zone->kernels->encode(zone, &frame->shape, width, bytes);
    uint16_t digest = 0;
    for (uint32_t c = 0; c < frame->cut_count; c++) {
        int64_t slab = last_slab(zone, frame->cuts[c]);
        entry_set(bytes, width, matrix_entries(frame) + 2 * c, slab);
        entry_set(bytes, width, matrix_entries(frame) + 2 * c + 1, -slab);
        digest = (uint16_t)(digest * 31U + slab);
    }
    Key key = {bytes, key_size(frame)};
    memset((char *)bytes + used_bytes(frame), 0, 2 * sizeof(Word));
    if (frame->cut_count > 0)
        memcpy((char *)bytes + key.size - sizeof(Word), &digest, sizeof digest);
    return key;
}

bool key_decode(const Frame *frame, Key key, Dbm *zone, Budget *budget)
{
    uint32_t width = frame->rules->key_kernels->width;
    if (!dbm_decode(zone, &frame->shape, width, key.bytes, budget))
        return false;
    for (uint32_t c = 0; c < frame->cut_count; c++) {
        Cut cut = frame->cuts[c];
        uint32_t slab = (uint32_t)entry_get(key.bytes, width, matrix_entries(frame) + 2 * c);
        Difference sides[2];
        uint32_t count = 0;
        if (slab < cut.count)
            sides[count++] = cut_difference(cut, slab);
        if (slab > 0)
            sides[count++] = difference_negated(cut_difference(cut, slab - 1));
        dbm_constrain(zone, sides, count);
    }
    return true;
}

/* Half of it is then the digest and its complement, of which only an equal one has every bit. */
uint64_t key_signature(const TimedRules *rules, Key key)
{
    if (!has_cuts(rules))
        return rules->key_kernels->sign(key.bytes, key.size);
    uint64_t signature = rules->key_kernels->sign(key.bytes, key.size - sizeof(Word));
    uint16_t digest = 0;
    memcpy(&digest, (const char *)key.bytes + key.size - sizeof(Word), sizeof digest);
    return (signature | signature >> 32) << 32 | (uint32_t)digest << 16 | (uint16_t)~digest;
}

bool key_is_loose(const Frame *frame, Key key)
{
    const Shape *shape = &frame->shape;
    uint32_t width = frame->rules->key_kernels->width;
    for (uint32_t j = 1; j < shape->column_count; j++) {
        if (entry_get(key.bytes, width, j) != BOUND_ZERO)
            return false;
        for (uint32_t r = 1; r < shape->row_count; r++)
            if (shape->rows[r] != j && entry_get(key.bytes, width, r * shape->column_count + j) <=
                                           bound_make(shape->ceilings[shape->rows[r]].lower, false))
                return false;
    }
    return true;
}

/* Ages may wrap, for any numbers will do that do not depend on the order of the sum. */
static void add_age(int32_t *age, int64_t amount)
{
    *age = (int32_t)((uint32_t)*age + (uint32_t)amount);
}

void key_find_ages(const Frame *frame, Key key, int32_t *ages)
{
    const Shape *shape = &frame->shape;
    uint32_t width = frame->rules->key_kernels->width;
    for (uint32_t r = 0; r < shape->row_count; r++) {
        int64_t sum = 0;
        for (uint32_t j = 0; j < shape->column_count; j++) {
            int64_t entry = entry_get(key.bytes, width, (size_t)r * shape->column_count + j);
            sum += entry;
            add_age(&ages[shape->ceilings[j].clock], -entry);
        }
        add_age(&ages[shape->ceilings[shape->rows[r]].clock], sum);
    }
}

static uint32_t row_of(const Shape *shape, uint32_t place)
{
    uint32_t low = 0;
    for (uint32_t high = shape->row_count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (shape->rows[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Key key_rename(const Frame *frame, const Frame *original, const uint32_t *sources, Key key,
               void *bytes)
{
    const Shape *shape = &frame->shape;
    uint32_t width = frame->rules->key_kernels->width;
    uint32_t *places = g_newa(uint32_t, shape->size);
    for (uint32_t place = 0; place < shape->size; place++)
        places[place] = original->places[sources[shape->ceilings[place].clock]];
    size_t next = 0;
    for (uint32_t r = 0; r < shape->row_count; r++) {
        size_t row = (size_t)row_of(&original->shape, places[shape->rows[r]]) * shape->column_count;
        for (uint32_t j = 0; j < shape->column_count; j++)
            entry_set(bytes, width, next++, entry_get(key.bytes, width, row + places[j]));
    }
    memset((char *)bytes + used_bytes(frame), 0, 2 * sizeof(Word));
    return (Key){bytes, key.size};
}
