/* UPPAAL's types. An object is a run of `size` leaves, which are all data, all clocks or all
 * channels. A mixed one, whose structs have clocks, is `size` data and a run of clocks apart from
 * them. Types are immutable, and compared by shape. */
#pragma once

#include "base/arena.h"
#include "models/interval.h"

typedef enum {
    TYPE_VOID,
    TYPE_INTEGER, /* which includes scalar sets */
    TYPE_BOOLEAN,
    TYPE_CLOCK,
    TYPE_CHANNEL,
    TYPE_ARRAY,
    TYPE_RECORD,
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    uint32_t offset, clock_offset;
} Field;

struct Type {
    TypeKind kind;
    TypeKind leaf; /* TYPE_INTEGER for any data, TYPE_RECORD if mixed, or else that of its leaves */
    Interval range;                         /* of a number, or of an array's indices */
    bool is_bounded;                        /* the model gave the range */
    bool is_const, is_urgent, is_broadcast; /* an array has those of its elements */
    uint32_t size, clock_count, depth;
    const Type *element;
    const Field *fields;
    uint32_t field_count;
};

/* `type_number` is any 32-bit integer, and `type_int` has UPPAAL's default range. */
extern const Type type_void, type_number, type_int, type_bool, type_clock, type_channel;

static inline bool type_is_number(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOLEAN;
}

static inline bool type_is_data(const Type *type)
{
    return type->leaf == TYPE_INTEGER;
}

static inline bool type_is_mixed(const Type *type)
{
    return type->leaf == TYPE_RECORD;
}

static inline bool type_is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

const Type *type_new_range(Arena *arena, Interval range);

/* The caller has checked that the size fits. */
const Type *type_new_array(Arena *arena, const Type *element, Interval indices);

/* Whether the two have the same indices and field names, whatever the ranges of their numbers. */
bool type_same_shape(const Type *left, const Type *right);

/* The same, and their numbers have the same ranges. */
bool type_equal(const Type *left, const Type *right);

/* The value of a number with no initialiser: 0, or else its lower bound. */
int32_t type_default_value(const Type *type);

/* Such as "an array". */
const char *type_describe(const Type *type);

/* Visits each leaf in order, with `name` extended to such as "queue[2].owner". */
typedef void LeafVisitor(const Type *leaf, const char *name, void *data);
void type_visit_leaves(const Type *type, GString *name, LeafVisitor *visit, void *data);
