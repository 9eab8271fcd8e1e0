/* A pattern database: a forest, and what each state of each root adds to the distance of each
 * disjunct of the goal. The estimate of a state is the least of those sums. */
#pragma once

#include "abstraction/forest.h"

typedef enum {
    COSTS_FULL,        /* every root counts every step, so a sum may be too high */
    COSTS_PARTITIONED, /* a step counts in one root only, so a sum never is */
} Costs;

typedef struct {
    uint32_t root;
    uint32_t disjunct;
    uint32_t *distances[2]; /* by Costs, then by state; UNREACHABLE for the pruned one */
} Addend;

typedef struct {
    Forest *forest;
    GArray *addends;         /* in order of root */
    uint32_t disjunct_count; /* 0 if the goal cannot be reached */
    bool is_share;           /* it counts only steps that are free in all other shares */
} Database;

/* Takes the forest. */
Database *database_new(Forest *forest);

void database_free(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_free)

/* No path from an initial state to the goal is shorter. UNREACHABLE if there is none. */
uint32_t database_lower_bound(const Database *database);
