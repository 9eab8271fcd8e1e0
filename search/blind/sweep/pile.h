/* An array that grows and shrinks under a budget. All zero is an empty one. */
#pragma once

#include "base/budget.h"

typedef struct {
    void *items;
    size_t count, capacity;
} Pile;

/* False, with the budget spent and the pile as it was, if the memory is not to be had. */
bool pile_resize(Pile *pile, size_t capacity, size_t item_size, Budget *budget);
void pile_clear(Pile *pile);

/* The place of `more` items after the last, which the caller then counts; or NULL as above. */
static inline void *pile_reserve(Pile *pile, size_t more, size_t item_size, Budget *budget)
{
    size_t needed = pile->count + more;
    if (G_UNLIKELY(needed >= pile->capacity) &&
        !pile_resize(pile, needed + needed / 4 + 1, item_size, budget))
        return NULL;
    return (char *)pile->items + pile->count * item_size;
}
