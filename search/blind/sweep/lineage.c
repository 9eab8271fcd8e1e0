/* A birth is one number of seven bits a byte: the choice above the distance from the last parent.
 * Any distance from FAR on follows as a second number. Marks let reading start near any birth. */
#include "search/blind/sweep/lineage.h"

enum {
    DISTANCE_BITS = 3,
    FAR = (1 << DISTANCE_BITS) - 1,
    MORE = 0x80,
    MAX_BIRTH_BYTES = 20,
    MARK_INTERVAL = 128,
};

typedef struct {
    uint64_t offset, last_parent;
} Mark;

void lineage_clear(Lineage *lineage)
{
    pile_clear(&lineage->bytes);
    pile_clear(&lineage->marks);
}

static inline uint8_t *write_number(uint8_t *at, uint64_t number)
{
    for (; number >= MORE; number >>= 7)
        *at++ = (uint8_t)(number | MORE);
    *at++ = (uint8_t)number;
    return at;
}

static uint64_t read_number(const uint8_t **at)
{
    uint64_t number = 0;
    for (uint32_t shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & (MORE - 1)) << shift;
        if (byte < MORE)
            return number;
    }
}

/* The sign moves to the lowest bit, so that a small step back is a small number. */
static uint64_t fold_sign(uint64_t distance)
{
    return distance >> 63 ? ~(distance << 1) : distance << 1;
}

static uint64_t unfold_sign(uint64_t number)
{
    return number & 1 ? ~(number >> 1) : number >> 1;
}

bool lineage_append(Lineage *lineage, const Birth *births, uint32_t count, Budget *budget)
{
    uint8_t *at = pile_reserve(&lineage->bytes, (size_t)count * MAX_BIRTH_BYTES, 1, budget);
    Mark *mark = pile_reserve(&lineage->marks, count / MARK_INTERVAL + 1, sizeof(Mark), budget);
    if (!at || !mark)
        return false;
    const uint8_t *start = lineage->bytes.items;
    uint64_t last_parent = lineage->last_parent;
    uint64_t first = lineage->count;
    for (uint32_t i = 0; i < count; i++) {
        if ((first + i) % MARK_INTERVAL == 0) {
            *mark++ = (Mark){(uint64_t)(at - start), last_parent};
            lineage->marks.count++;
        }
        uint64_t distance = births[i].parent - last_parent;
        last_parent = births[i].parent;
        at = write_number(at, births[i].choice << DISTANCE_BITS | MIN(distance, FAR));
        if (distance >= FAR)
            at = write_number(at, fold_sign(distance));
    }
    lineage->bytes.count = (size_t)(at - start);
    lineage->last_parent = last_parent;
    lineage->count += count;
    return true;
}

Birth lineage_get(const Lineage *lineage, uint64_t index)
{
    Mark mark = ((const Mark *)lineage->marks.items)[index / MARK_INTERVAL];
    const uint8_t *at = (const uint8_t *)lineage->bytes.items + mark.offset;
    Birth birth = {mark.last_parent, 0};
    for (uint64_t i = 0; i <= index % MARK_INTERVAL; i++) {
        uint64_t number = read_number(&at);
        birth.parent += (number & FAR) < FAR ? number & FAR : unfold_sign(read_number(&at));
        birth.choice = number >> DISTANCE_BITS;
    }
    return birth;
}
