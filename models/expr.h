/* The one language that every reader lowers to: integer expressions, which include statements.
 *
 * Nodes are immutable and may be shared. Operands run from left to right. There are no calls, for
 * readers inline them, and no types: arrays and structs are runs of cells, and a clock or channel
 * is an expression for its number. The constructors fold constants and drop checks that cannot
 * fail. */
#pragma once

#include "models/fault.h"
#include "models/operator.h"

typedef enum {
    STORAGE_CELL,  /* the state: variables, and the location of each process */
    STORAGE_TEMP,  /* scratch for locals and selections; always written before it is read */
    STORAGE_TABLE, /* constant arrays */
} Storage;

typedef enum {
    EXPR_CONSTANT,    /* range.min */
    EXPR_LOAD,        /* (address) in `storage` */
    EXPR_STORE,       /* (address, value) in `storage`; gives the value */
    EXPR_BINARY,      /* (left, right) under `op` */
    EXPR_AND,         /* (left, right); short-circuits, and gives 0 or 1 */
    EXPR_OR,          /* likewise */
    EXPR_IF,          /* (condition, then, otherwise) */
    EXPR_CHECK,       /* (value); gives it, or faults unless it passes `check` */
    EXPR_SEQUENCE,    /* (first, second); gives the second */
    EXPR_WHILE,       /* (condition, body); gives 0; `check` is NULL if it is known to end */
    EXPR_BLOCK,       /* (body); gives 0 */
    EXPR_EXIT,        /* leaves the enclosing block with this `label`; only as a statement */
    EXPR_CLOCK_SET,   /* (clock, source, offset): clock = source + offset, where offset >= 0 */
    EXPR_CLOCK_BOUND, /* (left, right, bound): left - right is OP_LESS or OP_LESS_EQUAL bound */
    EXPR_CLOCK_RATE,  /* (clock, rate), where rate is 0 or 1: a stopwatch in an invariant */
    EXPR_DEADLOCK,    /* no step is possible, now or after any delay; negated if OP_NOT_EQUAL */
} ExprKind;

/* What an expression or any part of it may do. */
typedef enum {
    EXPR_READS_CELL = 1 << 0,
    EXPR_READS_TEMP = 1 << 1,
    EXPR_WRITES_CELL = 1 << 2,
    EXPR_WRITES_TEMP = 1 << 3,
    EXPR_SETS_CLOCK = 1 << 4,
    EXPR_JUMPS = 1 << 5, /* loops or exits */
    EXPR_MAY_FAULT = 1 << 6,
    EXPR_TESTS_CLOCK = 1 << 7,
    EXPR_TESTS_DEADLOCK = 1 << 8,
    EXPR_CHANGES_STATE = EXPR_WRITES_CELL | EXPR_SETS_CLOCK,
    EXPR_ACTS = EXPR_CHANGES_STATE | EXPR_WRITES_TEMP | EXPR_JUMPS | EXPR_MAY_FAULT,
    EXPR_SYMBOLIC = EXPR_TESTS_CLOCK | EXPR_TESTS_DEADLOCK,
} ExprFlags;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind : 8;
    Operator op : 8;
    Storage storage : 8;
    unsigned operand_count : 8;
    uint16_t flags;
    uint16_t depth;
    uint32_t size;   /* of the tree, with shared nodes counted each time */
    Interval range;  /* holds every value that it can give; never empty */
    uint32_t stride; /* those values are range.min plus multiples of this, which is at least 1 */
    union {
        const Check *check;
        uint32_t label;
    };
    const Expr *operands[];
};

/* Owns expressions, and what they refer to besides the state. */
typedef struct {
    Arena *arena;
    GArray *table;       /* of int32_t: STORAGE_TABLE */
    uint32_t temp_count; /* above every temp that an expression may touch */
    uint32_t label_count;
} ExprPool;

enum {
    ZERO_CLOCK = 0, /* the clock that is always 0 */
    MAX_EXPR_DEPTH = 4000,
    MAX_EXPR_SIZE = 1 << 23,
    MAX_CLOCK_CONSTANT = (1 << 28) - 1,
};

ExprPool *expr_pool_new(void);
void expr_pool_free(ExprPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExprPool, expr_pool_free)

/* Appends constants to the table, and returns the address of the first. */
uint32_t expr_pool_add_table(ExprPool *pool, const int32_t *values, uint32_t count);

static inline bool expr_is_constant(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT;
}

/* Fails if `expr` is too deep or large to be walked. Readers ask this of all that they build. */
bool expr_within_limits(const Expr *expr, Position position, GError **error);

const Expr *expr_constant(ExprPool *pool, int32_t value);

/* Every value of `address` is a valid one, and `range` holds whatever is stored there. */
const Expr *expr_load(ExprPool *pool, Storage storage, const Expr *address, Interval range);

/* Reads the temp that holds the result of `value`, and keeps its range and stride. */
const Expr *expr_load_saved(ExprPool *pool, uint32_t temp, const Expr *value);

/* The caller has checked `value` against the range of the place. */
const Expr *expr_store(ExprPool *pool, Storage storage, const Expr *address, const Expr *value);

const Expr *expr_check(ExprPool *pool, const Expr *value, Check check);

/* `position` locates the fault of a division or shift. */
const Expr *expr_binary(ExprPool *pool, Operator op, const Expr *left, const Expr *right,
                        Position position);

/* Pushes the negation down to the atoms, so a formula stays made of EXPR_AND and EXPR_OR. */
const Expr *expr_not(ExprPool *pool, const Expr *condition);

/* 1 if `condition` holds, else 0. */
const Expr *expr_truth(ExprPool *pool, const Expr *condition);

const Expr *expr_and(ExprPool *pool, const Expr *left, const Expr *right);
const Expr *expr_or(ExprPool *pool, const Expr *left, const Expr *right);
const Expr *expr_add(ExprPool *pool, const Expr *left, const Expr *right);
const Expr *expr_sequence(ExprPool *pool, const Expr *first, const Expr *second);

/* Joins `count` items by one of the four above, as a balanced tree. None gives `neutral`. */
typedef const Expr *ExprJoin(ExprPool *pool, const Expr *left, const Expr *right);
const Expr *expr_join(ExprPool *pool, ExprJoin *join, const Expr *const *items, size_t count,
                      int32_t neutral);

/* The reverse: appends `expr` to `parts`, taken apart for as long as it is of `kind`. */
void expr_collect(GPtrArray *parts, const Expr *expr, ExprKind kind);

const Expr *expr_if(ExprPool *pool, const Expr *condition, const Expr *then, const Expr *otherwise);

/* `position` locates the fault of an endless loop; it is nowhere if the loop is known to end. */
const Expr *expr_while(ExprPool *pool, const Expr *condition, const Expr *body, Position position);

/* Take a new label from `pool->label_count++`. */
const Expr *expr_block(ExprPool *pool, uint32_t label, const Expr *body);
const Expr *expr_exit(ExprPool *pool, uint32_t label);

/* A plain reset has ZERO_CLOCK as its source. A negative offset is a fault at `position`. */
const Expr *expr_clock_set(ExprPool *pool, const Expr *clock, const Expr *source,
                           const Expr *offset, Position position);

/* `left - right op bound`, for any comparison. */
const Expr *expr_clock_compare(ExprPool *pool, Operator op, const Expr *left, const Expr *right,
                               const Expr *bound);

const Expr *expr_clock_rate(ExprPool *pool, const Expr *clock, const Expr *rate);
const Expr *expr_deadlock(ExprPool *pool);

/* Whether clock bounds and `deadlock` occur only under EXPR_AND and EXPR_OR, and nothing changes
 * the state. A goal must be such a formula. */
bool expr_is_formula(const Expr *expr);
