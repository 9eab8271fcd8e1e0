/* One thread's log of where each state that it added came from, in about a byte a state. It holds
 * no states: a path is rebuilt by replaying the choices from an initial state. */
#pragma once

#include "search/blind/sweep/pile.h"

typedef struct {
    uint64_t parent;
    uint64_t choice; /* which of the parent's successors, in their order */
} Birth;

/* All zero is an empty log. */
typedef struct {
    Pile bytes, marks;
    uint64_t count, last_parent;
} Lineage;

void lineage_clear(Lineage *lineage);

/* False, with the budget spent, if the memory is not to be had. It is smallest if parents rise. */
bool lineage_append(Lineage *lineage, const Birth *births, uint32_t count, Budget *budget);

Birth lineage_get(const Lineage *lineage, uint64_t index);
