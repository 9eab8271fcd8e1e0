#include "models/uppaal/value.h"

#include "models/uppaal/repeat.h"

Value value_of_number(const Expr *expr)
{
    return (Value){.type = &type_number, .expr = expr};
}

Value value_of_place(Lowering *lowering, const Type *type, Storage storage, uint32_t address,
                     const char *name)
{
    return (Value){.type = type,
                   .expr = lowering_constant(lowering, (int32_t)address),
                   .clocks = type_is_mixed(type) ? lowering_constant(lowering, ZERO_CLOCK) : NULL,
                   .name = name,
                   .storage = storage,
                   .is_place = true};
}

Value value_new_local(Lowering *lowering, const Node *node, const Type *type, const char *name)
{
    uint32_t first = lowering_take_temps(lowering, node, type->size);
    return value_of_place(lowering, type, STORAGE_TEMP, first, name);
}

Value value_none(Lowering *lowering)
{
    return value_of_number(lowering_constant(lowering, 0));
}

const Expr *temp_load(Lowering *lowering, uint32_t temp, Interval range)
{
    return expr_load(lowering->pool, STORAGE_TEMP, lowering_constant(lowering, (int32_t)temp),
                     range);
}

const Expr *temp_store(Lowering *lowering, uint32_t temp, const Expr *value)
{
    return expr_store(lowering->pool, STORAGE_TEMP, lowering_constant(lowering, (int32_t)temp),
                      value);
}

bool temps_are_read(const Expr *expr, Interval temps)
{
    if (!(expr->flags & EXPR_READS_TEMP))
        return false;
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_TEMP &&
        !interval_is_empty(interval_meet(expr->operands[0]->range, temps)))
        return true;
    for (unsigned i = 0; i < expr->operand_count; i++)
        if (temps_are_read(expr->operands[i], temps))
            return true;
    return false;
}

const Expr *temp_pin(Lowering *lowering, const Node *node, const Expr **expr)
{
    const Expr *original = *expr;
    if (expr_is_constant(original))
        return original;
    uint32_t temp = lowering_take_temps(lowering, node, 1);
    *expr = expr_load_saved(lowering->pool, temp, original);
    return expr_is_constant(*expr) ? original : temp_store(lowering, temp, original);
}

const Expr *value_pin_address(Lowering *lowering, const Node *node, Value *place)
{
    const Expr *saving = temp_pin(lowering, node, &place->expr);
    place->content = NULL;
    return type_is_mixed(place->type)
               ? expr_sequence(lowering->pool, saving, temp_pin(lowering, node, &place->clocks))
               : saving;
}

const Expr *value_read(Lowering *lowering, const Node *node, Value value)
{
    if (!type_is_number(value.type))
        lowering_fail(lowering, node, "expected a number, but this is %s",
                      type_describe(value.type));
    if (lowering->error)
        return lowering_constant(lowering, 0);
    if (!value.is_place)
        return value.expr;
    return value.content ? value.content
                         : expr_load(lowering->pool, value.storage, value.expr, value.type->range);
}

const Expr *value_convert(Lowering *lowering, const Node *node, const Type *type, const char *name,
                          const Expr *expr)
{
    if (type->kind == TYPE_BOOLEAN)
        return expr_truth(lowering->pool, expr);
    return expr_check(lowering->pool, expr,
                      (Check){CHECK_RANGE, type->range, name, node->position});
}

/* The constant part of an address stays in one piece, at the top. */
static Value part_at(Lowering *lowering, Value whole, const Type *type, const Expr *offset)
{
    ExprPool *pool = lowering->pool;
    const Expr *address = whole.expr;
    if (address->kind == EXPR_BINARY && address->op == OP_ADD &&
        expr_is_constant(address->operands[1])) {
        const Expr *const *terms = address->operands;
        whole.expr = expr_is_constant(offset)
                         ? expr_add(pool, terms[0], expr_add(pool, terms[1], offset))
                         : expr_add(pool, expr_add(pool, terms[0], offset), terms[1]);
    } else {
        whole.expr = expr_add(pool, address, offset);
    }
    whole.type = type;
    whole.content = NULL;
    return whole;
}

const Expr *value_index_offset(Lowering *lowering, const Node *node, Interval indices,
                               const char *name, const Expr *index)
{
    index = expr_check(lowering->pool, index, (Check){CHECK_INDEX, indices, name, node->position});
    return indices.min == 0 ? index
                            : expr_binary(lowering->pool, OP_SUBTRACT, index,
                                          lowering_constant(lowering, indices.min), node->position);
}

static bool has_effects(const Expr *expr)
{
    return expr->flags & (EXPR_CHANGES_STATE | EXPR_WRITES_TEMP);
}

static const Expr *times(Lowering *lowering, const Expr *index, uint32_t size)
{
    return expr_binary(lowering->pool, OP_MULTIPLY, index,
                       lowering_constant(lowering, (int32_t)size), (Position){0});
}

Value value_element(Lowering *lowering, const Node *node, Value array, const Expr *index)
{
    ExprPool *pool = lowering->pool;
    const Type *element = array.type->element;
    index = value_index_offset(lowering, node, array.type->range, array.name, index);
    if (type_is_mixed(element)) {
        /* Both addresses need the index, but its effects must happen once. */
        if (has_effects(index)) {
            const Expr *saving = value_pin_address(lowering, node, &array);
            saving = expr_sequence(pool, saving, temp_pin(lowering, node, &index));
            array.expr = expr_sequence(pool, saving, array.expr);
        }
        array.clocks = expr_add(pool, times(lowering, index, element->clock_count), array.clocks);
    }
    return part_at(lowering, array, element, times(lowering, index, element->size));
}

Value value_field(Lowering *lowering, Value record, const Field *field)
{
    ExprPool *pool = lowering->pool;
    if (field->type->clock_count > 0)
        record.clocks = expr_add(pool, record.clocks,
                                 lowering_constant(lowering, (int32_t)field->clock_offset));
    if (field->type->leaf == TYPE_CLOCK) {
        record.expr = has_effects(record.expr) ? expr_sequence(pool, record.expr, record.clocks)
                                               : record.clocks;
        record.type = field->type;
        return record;
    }
    return part_at(lowering, record, field->type,
                   lowering_constant(lowering, (int32_t)field->offset));
}

/* Two objects of one shape, whose addresses have no effects, to be walked number by number. */
typedef struct Pair Pair;
struct Pair {
    const Node *node;
    Value left, right;
    Fold fold;
    const Expr *(*leaves)(Lowering *lowering, const Pair *pair);
};

static const Expr *walk_pair(Lowering *lowering, const Pair *pair);

static const Expr *walk_elements(Lowering *lowering, const Expr *index, const void *data)
{
    Pair pair = *(const Pair *)data;
    pair.left = value_element(lowering, pair.node, pair.left, index);
    pair.right = value_element(lowering, pair.node, pair.right, index);
    return walk_pair(lowering, &pair);
}

static const Expr *walk_fields(Lowering *lowering, const Pair *pair)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (uint32_t i = 0; i < pair->left.type->field_count; i++) {
        Pair fields = *pair;
        fields.left = value_field(lowering, pair->left, &pair->left.type->fields[i]);
        fields.right = value_field(lowering, pair->right, &pair->right.type->fields[i]);
        g_ptr_array_add(items, (void *)walk_pair(lowering, &fields));
    }
    return fold_items(lowering, pair->fold, items);
}

static const Expr *walk_pair(Lowering *lowering, const Pair *pair)
{
    const Type *type = pair->left.type;
    if (!lowering_descend(lowering, pair->node))
        return lowering_constant(lowering, 0);
    Repetition elements = {pair->node,      type->range,   pair->fold,
                           UNROLL_IF_SMALL, walk_elements, pair};
    const Expr *expr = type->kind == TYPE_ARRAY    ? lower_repetition(lowering, elements)
                       : type->kind == TYPE_RECORD ? walk_fields(lowering, pair)
                                                   : pair->leaves(lowering, pair);
    lowering_ascend(lowering);
    return expr;
}

static const Expr *pin_and_walk(Lowering *lowering, Pair pair)
{
    const Type *left = pair.left.type;
    const Type *right = pair.right.type;
    if (!type_is_data(left) || !type_is_data(right))
        lowering_refuse(lowering, pair.node,
                        "copying or comparing channels, or whole arrays and structs with clocks, "
                        "is not supported");
    else if (left->kind != right->kind)
        lowering_fail(lowering, pair.node, "expected %s, but this is %s", type_describe(left),
                      type_describe(right));
    else if (!type_same_shape(left, right))
        lowering_fail(lowering, pair.node, "the two sides differ in their indices or fields");
    const Expr *first = temp_pin(lowering, pair.node, &pair.left.expr);
    const Expr *second = temp_pin(lowering, pair.node, &pair.right.expr);
    return expr_sequence(lowering->pool, expr_sequence(lowering->pool, first, second),
                         walk_pair(lowering, &pair));
}

static const Expr *store_number(Lowering *lowering, const Node *node, Value target,
                                const Expr *expr)
{
    const char *name = target.name;
    /* The places that stand for parameters while a function is checked may be no cells. */
    if (target.storage == STORAGE_CELL && expr_is_constant(target.expr) &&
        (uint32_t)target.expr->range.min < lowering->network->cell_count)
        name = lowering->network->cells[target.expr->range.min].name;
    return expr_store(lowering->pool, target.storage, target.expr,
                      value_convert(lowering, node, target.type, name, expr));
}

static const Expr *copy_leaf(Lowering *lowering, const Pair *pair)
{
    return store_number(lowering, pair->node, pair->left,
                        value_read(lowering, pair->node, pair->right));
}

const Expr *value_store(Lowering *lowering, const Node *node, Value target, Value source)
{
    Pair pair = {node, target, source, FOLD_SEQUENCE, copy_leaf};
    return type_is_number(target.type) ? copy_leaf(lowering, &pair) : pin_and_walk(lowering, pair);
}

static const Expr *reset_leaf(Lowering *lowering, const Pair *pair)
{
    return store_number(lowering, pair->node, pair->left,
                        lowering_constant(lowering, type_default_value(pair->left.type)));
}

const Expr *value_reset(Lowering *lowering, const Node *node, Value target)
{
    return pin_and_walk(lowering, (Pair){node, target, target, FOLD_SEQUENCE, reset_leaf});
}

static const Expr *compare_leaves(Lowering *lowering, const Pair *pair)
{
    return expr_binary(lowering->pool, OP_EQUAL, value_read(lowering, pair->node, pair->left),
                       value_read(lowering, pair->node, pair->right), pair->node->position);
}

const Expr *value_compare(Lowering *lowering, const Node *node, Value left, Value right)
{
    return pin_and_walk(lowering, (Pair){node, left, right, FOLD_ALL, compare_leaves});
}
