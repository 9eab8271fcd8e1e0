#include "search/walk/tokens/atlas.h"

#include "base/hash.h"

#include <string.h>

enum {
    SLOTS_FOR_PLACE = 32,
    LEAST_SLOTS = 1 << 10,
    MOST_SLOTS = 1 << 20,
    MOST_BURSTS = 1 << 21, /* in all ways */
    EXACT_BITS = 5,        /* of a number; the others make no new sight */
    PRICE_OF_SIGHT = 6,
};

typedef struct {
    uint32_t first, depth; /* of the way there, among `bursts` */
    uint32_t slot;
    int64_t gap;
} Sight;

/* Sights that share a slot count as one, which only loses a start. */
struct Atlas {
    Board *board;
    uint32_t *visits; /* by slot */
    uint32_t slot_count;
    GArray *sights, *bursts;
    uint32_t new_depth; /* of the last new sight of the open walk, or 0 */
};

Atlas *atlas_new(Board *board)
{
    uint32_t slots = (uint32_t)CLAMP((uint64_t)SLOTS_FOR_PLACE * board->net->place_count,
                                     LEAST_SLOTS, MOST_SLOTS);
    Atlas *atlas = g_new(Atlas, 1);
    *atlas =
        (Atlas){board, g_new0(uint32_t, slots), slots, g_array_new(FALSE, FALSE, sizeof(Sight)),
                .bursts = g_array_new(FALSE, FALSE, sizeof(Burst))};
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_free(atlas->visits);
    g_array_unref(atlas->sights);
    g_array_unref(atlas->bursts);
    g_free(atlas);
}

void atlas_forget(Atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->sights->len; i++)
        atlas->visits[g_array_index(atlas->sights, Sight, i).slot] = 0;
    g_array_set_size(atlas->sights, 0);
    g_array_set_size(atlas->bursts, 0);
}

bool atlas_is_full(const Atlas *atlas)
{
    return atlas->bursts->len > MOST_BURSTS;
}

static uint64_t rounded(uint64_t number)
{
    uint32_t dropped = MAX(g_bit_storage(number), EXACT_BITS) - EXACT_BITS;
    return number >> dropped << dropped;
}

bool atlas_observe(Atlas *atlas)
{
    Board *board = atlas->board;
    uint32_t known = atlas->sights->len;
    uint64_t salt = hash_word(rounded((uint64_t)board->beacon.gap));
    FOR_EACH_NET_ARC (arc,
                      board->net->transitions[board->bursts[board->depth - 1].transition].effects) {
        if (arc->weight < 0)
            continue;
        uint64_t key = (uint64_t)arc->node << 32 | rounded((uint64_t)board->marking[arc->node]);
        uint32_t slot = (uint32_t)hash_scale(hash_word(key + salt), atlas->slot_count);
        board->work += PRICE_OF_SIGHT;
        if (atlas->visits[slot]++ > 0)
            continue;
        Sight sight = {atlas->bursts->len, board->depth, slot, board->beacon.gap};
        g_array_append_val(atlas->sights, sight);
        atlas->new_depth = board->depth;
    }
    return atlas->sights->len > known;
}

void atlas_close_walk(Atlas *atlas)
{
    g_array_append_vals(atlas->bursts, atlas->board->bursts, atlas->new_depth);
    atlas->board->work += atlas->new_depth;
    atlas->new_depth = 0;
}

void atlas_travel(Atlas *atlas, Dice *dice)
{
    const Sight *sights = (const Sight *)(void *)atlas->sights->data;
    if (atlas->sights->len == 0)
        return;
    bool minds_gap = dice_chance(dice, 50);
    const Sight *best = &sights[dice_below(dice, atlas->sights->len)];
    for (uint32_t rivals = 4U << dice_below(dice, 6); rivals > 0; rivals--) {
        const Sight *rival = &sights[dice_below(dice, atlas->sights->len)];
        atlas->board->work += PRICE_OF_SIGHT;
        if (minds_gap && rival->gap != best->gap
                ? rival->gap < best->gap
                : atlas->visits[rival->slot] < atlas->visits[best->slot])
            best = rival;
    }
    atlas->visits[best->slot] += 1 + atlas->visits[best->slot] / 8;
    for (uint32_t i = 0; i < best->depth; i++)
        board_fire(atlas->board, g_array_index(atlas->bursts, Burst, best->first + i));
}
