/* A goal without clocks, compiled for one thread to test on packed states. */
#pragma once

#include "models/layout.h"

typedef struct Goal Goal;

typedef enum {
    GOAL_FAILS,
    GOAL_HOLDS,
    GOAL_FAULTS, /* also if a sum of tokens wraps */
} GoalTest;

Goal *goal_new(const Network *network, const Layout *layout, const Expr *formula);
void goal_free(Goal *goal);

GoalTest goal_test(Goal *goal, const Word *state, bool is_deadlock);

/* What the tests have cost since the last call. */
uint64_t goal_take_work(Goal *goal);
