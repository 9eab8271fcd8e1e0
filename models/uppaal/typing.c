#include "models/uppaal/typing.h"

#include "models/uppaal/constant.h"
#include "models/uppaal/value.h"

enum {
    MAX_TYPE_DEPTH = 100,
};

static bool fits(Lowering *lowering, const Node *node, uint64_t size, uint32_t depth)
{
    if (size > MAX_CELLS)
        lowering_fail(lowering, node, "this has more than the limit of %d elements", MAX_CELLS);
    if (depth > MAX_TYPE_DEPTH)
        lowering_fail(lowering, node, "this type is nested deeper than the limit of %d",
                      MAX_TYPE_DEPTH);
    return !lowering->error;
}

/* The indices for the size that `node` gives. */
static Interval lower_size(Lowering *lowering, const Node *node)
{
    int32_t size = lower_fixed_integer(lowering, node);
    if (size < 1)
        lowering_fail(lowering, node, "a size must be at least 1, but this is %d", size);
    return (Interval){0, MAX(size, 1) - 1};
}

static const Type *lower_range(Lowering *lowering, const Node *node)
{
    Interval range = {lower_fixed_integer(lowering, node->left), 0};
    range.max = lower_fixed_integer(lowering, node->right);
    if (interval_is_empty(range))
        lowering_fail(lowering, node, "the range %d..%d is empty", range.min, range.max);
    return type_new_range(lowering->arena, range);
}

static const Type *lower_record(Lowering *lowering, const Node *node)
{
    Field *fields = ARENA_NEW(lowering->arena, Field, node_count(node->left));
    Type record = {.kind = TYPE_RECORD, .leaf = TYPE_INTEGER, .fields = fields};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Node *field = node->left; field && !lowering->error; field = field->next) {
        const Type *type = lower_declared_type(lowering, field);
        if (type->leaf == TYPE_CHANNEL)
            lowering_fail(lowering, field, "a struct cannot hold a channel");
        if (!g_hash_table_add(names, (void *)field->name))
            lowering_fail(lowering, field, "two fields have the name '%s'", field->name);
        fields[record.field_count++] = (Field){field->name, type, record.size, record.clock_count};
        record.size += type->leaf == TYPE_CLOCK ? 0 : type->size;
        record.clock_count += type->clock_count;
        record.leaf = record.clock_count ? TYPE_RECORD : TYPE_INTEGER;
        record.depth = MAX(record.depth, type->depth + 1);
        fits(lowering, node, MAX(record.size, record.clock_count), record.depth);
    }
    return arena_copy(lowering->arena, &record, sizeof record);
}

static const Type *lower_type_name(Lowering *lowering, const Node *node)
{
    const Symbol *symbol = lowering_find(lowering, node, "type");
    if (symbol && symbol->kind != SYMBOL_TYPE)
        lowering_fail(lowering, node, "'%s' is not a type", node->name);
    return symbol && symbol->kind == SYMBOL_TYPE ? symbol->value.type : &type_int;
}

static const Type *lower_unqualified(Lowering *lowering, const Node *node)
{
    switch (node->kind) {
    case NODE_INT:
        return node->left ? lower_range(lowering, node) : &type_int;
    case NODE_SCALAR:
        return type_new_range(lowering->arena, lower_size(lowering, node->left));
    case NODE_STRUCT:
        return lower_record(lowering, node);
    case NODE_BOOL:
        return &type_bool;
    case NODE_CLOCK:
        return &type_clock;
    case NODE_CHAN:
        return &type_channel;
    case NODE_VOID:
        return &type_void;
    default:
        return lower_type_name(lowering, node);
    }
}

static const Type *qualified(Arena *arena, const Type *plain, unsigned flags)
{
    Type *type = arena_copy(arena, plain, sizeof *plain);
    type->is_const |= (flags & FLAG_CONST) != 0;
    type->is_urgent |= (flags & FLAG_URGENT) != 0;
    type->is_broadcast |= (flags & FLAG_BROADCAST) != 0;
    if (type->kind == TYPE_ARRAY)
        type->element = qualified(arena, type->element, flags);
    else if (type->kind == TYPE_INTEGER && type->is_const && !type->is_bounded)
        type->range = INTERVAL_ALL;
    return type;
}

const Type *lower_type(Lowering *lowering, const Node *node)
{
    if (!lowering_descend(lowering, node))
        return &type_int;
    const Type *type = lower_unqualified(lowering, node);
    lowering_ascend(lowering);
    if (node->flags & (FLAG_URGENT | FLAG_BROADCAST) && type->leaf != TYPE_CHANNEL)
        lowering_fail(lowering, node, "only a channel can be urgent or broadcast");
    if (node->flags & (FLAG_CONST | FLAG_META) && !type_is_data(type))
        lowering_fail(lowering, node, "clocks and channels cannot be const or meta");
    if (lowering->error)
        return &type_int;
    unsigned flags = node->flags & (FLAG_CONST | FLAG_URGENT | FLAG_BROADCAST);
    return flags ? qualified(lowering->arena, type, flags) : type;
}

static Interval lower_values(Lowering *lowering, const Node *node)
{
    const Type *type = lower_type(lowering, node);
    if (!type_is_number(type))
        lowering_fail(lowering, node, "expected a range of integers, but this is %s",
                      type_describe(type));
    return lowering->error ? interval_point(0) : type->range;
}

static bool is_type(const Lowering *lowering, const Node *node)
{
    if (node->kind != NODE_NAME)
        return node->kind >= NODE_TYPE_NAME && node->kind <= NODE_VOID;
    const Symbol *symbol = scope_find(lowering->scope, node->name);
    return symbol && symbol->kind == SYMBOL_TYPE;
}

static const Type *with_dimensions(Lowering *lowering, const Type *type, const Node *dimension)
{
    if (!dimension)
        return type;
    Interval indices = is_type(lowering, dimension) ? lower_values(lowering, dimension)
                                                    : lower_size(lowering, dimension);
    type = with_dimensions(lowering, type, dimension->next);
    uint64_t size = interval_size(indices) * MAX(type->size, type->clock_count);
    return fits(lowering, dimension, size, type->depth + 1)
               ? type_new_array(lowering->arena, type, indices)
               : &type_int;
}

const Type *lower_declared_type(Lowering *lowering, const Node *declaration)
{
    const Type *type = lower_type(lowering, declaration->type);
    if (type->kind == TYPE_VOID)
        lowering_fail(lowering, declaration, "only the result of a function can be void");
    if (!fits(lowering, declaration, 1, node_count(declaration->dimensions)))
        return &type_int;
    return with_dimensions(lowering, type, declaration->dimensions);
}

Interval lower_binder_range(Lowering *lowering, const Node *binder)
{
    return lower_values(lowering, binder->type);
}

static const Node *built_in(Lowering *lowering, const char *name)
{
    Node *node = ARENA_NEW(lowering->arena, Node, 1);
    node->name = name;
    return node;
}

void declare_built_ins(Lowering *lowering)
{
    static const struct {
        const char *type, *min, *max;
        Interval range;
    } integers[] = {
        {"int8_t", "INT8_MIN", "INT8_MAX", {INT8_MIN, INT8_MAX}},
        {"uint8_t", NULL, "UINT8_MAX", {0, UINT8_MAX}},
        {"int16_t", "INT16_MIN", "INT16_MAX", {INT16_MIN, INT16_MAX}},
        {"uint16_t", NULL, "UINT16_MAX", {0, UINT16_MAX}},
        {"int32_t", "INT32_MIN", "INT32_MAX", {INT32_MIN, INT32_MAX}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(integers); i++) {
        Interval range = integers[i].range;
        lowering_declare(lowering, SYMBOL_TYPE, built_in(lowering, integers[i].type))->value.type =
            type_new_range(lowering->arena, range);
        if (integers[i].min)
            lowering_bind(lowering, built_in(lowering, integers[i].min),
                          value_of_number(lowering_constant(lowering, range.min)));
        lowering_bind(lowering, built_in(lowering, integers[i].max),
                      value_of_number(lowering_constant(lowering, range.max)));
    }
}
