#include "base/lists.h"

/* Turns the counts into room for so many items. */
static void make_room(List *lists, uint32_t key_count, size_t total, Arena *arena)
{
    uint32_t *block = ARENA_NEW(arena, uint32_t, total);
    for (uint32_t key = 0; key < key_count; key++) {
        lists[key].items = block;
        block += lists[key].count;
        lists[key].count = 0;
    }
}

static void append(List *list, uint32_t item)
{
    if (list->count == 0 || list->items[list->count - 1] != item)
        ((uint32_t *)list->items)[list->count++] = item;
}

const List *lists_finish(const GArray *draft, uint32_t key_count, Arena *arena)
{
    const ListEntry *entries = (const ListEntry *)draft->data;
    List *lists = ARENA_NEW(arena, List, key_count);
    for (uint32_t i = 0; i < draft->len; i++)
        lists[entries[i].key].count++;
    make_room(lists, key_count, draft->len, arena);
    for (uint32_t i = 0; i < draft->len; i++)
        append(&lists[entries[i].key], entries[i].item);
    return lists;
}

const List *lists_invert(const List *lists, uint32_t key_count, uint32_t item_count, Arena *arena)
{
    List *inverse = ARENA_NEW(arena, List, item_count);
    size_t total = 0;
    for (uint32_t key = 0; key < key_count; total += lists[key++].count)
        FOR_EACH_ITEM (item, lists[key])
            inverse[item].count++;
    make_room(inverse, item_count, total, arena);
    for (uint32_t key = 0; key < key_count; key++)
        FOR_EACH_ITEM (item, lists[key])
            append(&inverse[item], key);
    return inverse;
}
