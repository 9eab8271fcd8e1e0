/* Conditions on time stamps: difference bounds under "all" and "any". They are immutable, live in
 * an arena, and have their constants folded. */
#pragma once

#include "base/arena.h"
#include "trace/difference.h"

typedef enum {
    CONDITION_BOUND,
    CONDITION_ALL, /* true if it has no parts */
    CONDITION_ANY, /* false if it has no parts */
} ConditionKind;

typedef struct Condition Condition;
struct Condition {
    ConditionKind kind;
    uint32_t count;
    const Condition *const *parts;
    Difference bound;
};

const Condition *condition_constant(bool value);

static inline bool condition_is(const Condition *condition, bool value)
{
    return condition == condition_constant(value);
}

const Condition *condition_bound(Arena *arena, Difference bound);
const Condition *condition_join(Arena *arena, ConditionKind kind, const GPtrArray *parts);
const Condition *condition_and(Arena *arena, const Condition *left, const Condition *right);
const Condition *condition_or(Arena *arena, const Condition *left, const Condition *right);
const Condition *condition_not(Arena *arena, const Condition *condition);

/* "Some value of `stamp` meets all of `bounds`", said without that stamp. */
const Condition *condition_exists(Arena *arena, uint32_t stamp, const GArray *bounds);

bool condition_holds(const Condition *condition, const int64_t *times, int64_t ticks);
