/* A timed pattern is a set of processes, with the cells and clocks that they and the goal use. */
#pragma once

#include "base/budget.h"
#include "models/network.h"

typedef struct {
    bool *processes;
    bool *cells; /* the locations of those processes, and all that they or the goal read */
    bool *clocks;
    uint32_t process_count;
} Pattern;

/* The least pattern that decides the goal. */
Pattern pattern_of_goal(const Network *network, const Expr *goal);
void pattern_clear(Pattern *pattern);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pattern, pattern_clear)

void pattern_keep(Pattern *pattern, const Network *network, uint32_t process);

/* Keeps processes until no other can change a cell or clock of the pattern. False if the budget
 * runs out. */
bool pattern_close(Pattern *pattern, const Network *network, Budget *budget);
