/* One state can have more steps than memory holds, as a broadcast to many receivers may. So a
 * stepper's buffers ask before they grow large. */
#pragma once

#include "base/budget.h"

typedef struct {
    Budget *budget;    /* NULL allows everything */
    bool is_exhausted; /* it has refused, and goes on refusing */
} Allowance;

static inline bool allowance_grants(Allowance *allowance, size_t bytes)
{
    enum {
        TRIFLE = 1 << 20,
    };
    if (allowance->budget && bytes > TRIFLE && !allowance->is_exhausted)
        allowance->is_exhausted =
            budget_spent(allowance->budget) || !budget_allows(allowance->budget, bytes);
    return !allowance->is_exhausted;
}

/* Counts great work before it is done, so a method that shares the cores waits until it is due. */
static inline bool allowance_waits_for(Allowance *allowance, uint64_t work)
{
    for (; allowance->budget && work > METER_LUMP && !allowance->is_exhausted; work -= METER_LUMP)
        allowance->is_exhausted = !budget_count(allowance->budget, METER_LUMP, 0);
    return !allowance->is_exhausted;
}

/* Doubles the capacity of a full array and gives its items, which stay as they are if it cannot. */
static inline void *allowance_double(Allowance *allowance, void *items, uint32_t *capacity,
                                     size_t item_size)
{
    if (!allowance_grants(allowance,
                          *capacity > INT32_MAX / 2 ? SIZE_MAX / 2 : *capacity * item_size))
        return items;
    *capacity = MAX(2 * *capacity, 16);
    return g_realloc_n(items, *capacity, item_size);
}
