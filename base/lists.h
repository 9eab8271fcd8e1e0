/* Lists of numbers by key, which are filled in any order and then laid out in one block. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const uint32_t *items;
    uint32_t count;
} List;

/* A draft is a GArray of these. */
typedef struct {
    uint32_t key, item;
} ListEntry;

#define FOR_EACH_ITEM(item, list)                                                                  \
    for (uint32_t item, item##_at = 0;                                                             \
         item##_at < (list).count && ((item) = (list).items[item##_at], 1); item##_at++)

static inline GArray *lists_draft(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ListEntry));
}

static inline void lists_add(GArray *draft, uint32_t key, uint32_t item)
{
    g_array_append_vals(draft, &(ListEntry){key, item}, 1);
}

/* A copy of an array of uint32_t. */
static inline List list_of(const GArray *numbers, Arena *arena)
{
    return (List){arena_copy(arena, numbers->data, numbers->len * sizeof(uint32_t)), numbers->len};
}

/* The lists by key, with their items in the order of adding; one that repeats the last is dropped.
 */
const List *lists_finish(const GArray *draft, uint32_t key_count, Arena *arena);

/* The lists by item of the keys that hold it. */
const List *lists_invert(const List *lists, uint32_t key_count, uint32_t item_count, Arena *arena);
