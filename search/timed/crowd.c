#include "search/timed/crowd.h"

#include <string.h>

static Crowd *grown(Crowd *crowd)
{
    uint32_t count = crowd ? crowd->count : 0;
    uint32_t capacity = count + count / 4 + 2;
    crowd = g_realloc(crowd, sizeof(Crowd) + capacity * (sizeof(uint64_t) + sizeof(Resident)));
    *crowd = (Crowd){count, capacity};
    memmove(crowd_residents(crowd), crowd->signatures + count, count * sizeof(Resident));
    return crowd;
}

Crowd *crowd_add(Crowd *crowd, uint64_t signature, Resident resident)
{
    if (!crowd || crowd->count == crowd->capacity)
        crowd = grown(crowd);
    crowd->signatures[crowd->count] = signature;
    crowd_residents(crowd)[crowd->count++] = resident;
    return crowd;
}

void crowd_remove(Crowd *crowd, uint32_t index)
{
    Resident *residents = crowd_residents(crowd);
    size_t later = --crowd->count - index;
    memmove(crowd->signatures + index, crowd->signatures + index + 1, later * sizeof(uint64_t));
    memmove(residents + index, residents + index + 1, later * sizeof(Resident));
}

Resident crowd_find(Crowd *crowd, uint32_t node)
{
    const Resident *first = crowd_residents(crowd);
    for (uint32_t count = crowd->count; count > 1; count -= count / 2)
        first += first[count / 2].node <= node ? count / 2 : 0;
    return *first;
}
