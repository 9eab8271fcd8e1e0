#include "models/uppaal/type.h"

#define LEAF(leaf_kind, space, min, max)                                                           \
    {                                                                                              \
        .kind = (leaf_kind), .leaf = (space), .range = {min, max}, .size = 1                       \
    }

const Type type_void = LEAF(TYPE_VOID, TYPE_VOID, 0, 0);
const Type type_number = LEAF(TYPE_INTEGER, TYPE_INTEGER, INT32_MIN, INT32_MAX);
const Type type_int = LEAF(TYPE_INTEGER, TYPE_INTEGER, INT16_MIN, INT16_MAX);
const Type type_bool = LEAF(TYPE_BOOLEAN, TYPE_INTEGER, 0, 1);
const Type type_clock = {.kind = TYPE_CLOCK, .leaf = TYPE_CLOCK, .size = 1, .clock_count = 1};
const Type type_channel = LEAF(TYPE_CHANNEL, TYPE_CHANNEL, 0, 0);

const Type *type_new_range(Arena *arena, Interval range)
{
    Type *type = arena_copy(arena, &type_int, sizeof(Type));
    type->range = range;
    type->is_bounded = true;
    return type;
}

const Type *type_new_array(Arena *arena, const Type *element, Interval indices)
{
    Type *type = arena_copy(arena, element, sizeof(Type));
    type->kind = TYPE_ARRAY;
    type->range = indices;
    type->element = element;
    type->size *= (uint32_t)interval_size(indices);
    type->clock_count *= (uint32_t)interval_size(indices);
    type->depth++;
    return type;
}

static bool same_range(const Type *left, const Type *right)
{
    return left->range.min == right->range.min && left->range.max == right->range.max;
}

static bool matches(const Type *left, const Type *right, bool with_ranges)
{
    if (left == right)
        return true;
    if (type_is_number(left) && type_is_number(right))
        return !with_ranges || same_range(left, right);
    if (left->kind != right->kind || left->field_count != right->field_count)
        return false;
    if (left->kind == TYPE_ARRAY)
        return same_range(left, right) && matches(left->element, right->element, with_ranges);
    for (uint32_t i = 0; i < left->field_count; i++)
        if (!g_str_equal(left->fields[i].name, right->fields[i].name) ||
            !matches(left->fields[i].type, right->fields[i].type, with_ranges))
            return false;
    return true;
}

bool type_same_shape(const Type *left, const Type *right)
{
    return matches(left, right, false);
}

bool type_equal(const Type *left, const Type *right)
{
    return matches(left, right, true);
}

int32_t type_default_value(const Type *type)
{
    return interval_contains(type->range, 0) ? 0 : type->range.min;
}

const char *type_describe(const Type *type)
{
    static const char *const descriptions[] = {
        [TYPE_VOID] = "no value",   [TYPE_INTEGER] = "an integer", [TYPE_BOOLEAN] = "a Boolean",
        [TYPE_CLOCK] = "a clock",   [TYPE_CHANNEL] = "a channel",  [TYPE_ARRAY] = "an array",
        [TYPE_RECORD] = "a struct",
    };
    return descriptions[type->kind];
}

void type_visit_leaves(const Type *type, GString *name, LeafVisitor *visit, void *data)
{
    gsize length = name->len;
    if (type->kind == TYPE_ARRAY) {
        for (int64_t i = type->range.min; i <= type->range.max; i++) {
            g_string_append_printf(name, "[%d]", (int32_t)i);
            type_visit_leaves(type->element, name, visit, data);
            g_string_truncate(name, length);
        }
    } else if (type->kind == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->field_count; i++) {
            g_string_append_printf(name, ".%s", type->fields[i].name);
            type_visit_leaves(type->fields[i].type, name, visit, data);
            g_string_truncate(name, length);
        }
    } else {
        visit(type, name->str, data);
    }
}
