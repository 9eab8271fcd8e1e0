#include "models/uppaal/local.h"

#include "models/uppaal/changes.h"
#include "models/uppaal/constant.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/frame.h"
#include "models/uppaal/repeat.h"
#include "models/uppaal/typing.h"
#include "models/uppaal/value.h"

static const Expr *initialise_part(Lowering *lowering, Value whole, uint32_t ordinal,
                                   const Node *item)
{
    const Type *type = whole.type;
    if (type->kind == TYPE_ARRAY) {
        const Expr *index = lowering_constant(lowering, type->range.min + (int32_t)ordinal);
        return lower_initialiser(lowering, value_element(lowering, item, whole, index), item);
    }
    const Field *field = &type->fields[ordinal];
    bool is_labelled = item->kind == NODE_LABELLED;
    if (is_labelled && !g_str_equal(item->name, field->name))
        lowering_fail(lowering, item, "the field here is '%s'", field->name);
    return lower_initialiser(lowering, value_field(lowering, whole, field),
                             is_labelled ? item->left : item);
}

static const Expr *initialise_clock(Lowering *lowering, const Node *initialiser)
{
    if (lower_fixed_integer(lowering, initialiser) != 0)
        lowering_refuse(lowering, initialiser,
                        "initial values of clocks other than 0 are not supported");
    return lowering_constant(lowering, 0);
}

const Expr *lower_initialiser(Lowering *lowering, Value target, const Node *initialiser)
{
    const Type *type = target.type;
    if (type->kind == TYPE_CLOCK)
        return initialise_clock(lowering, initialiser);
    if (initialiser->kind != NODE_BRACES || !type_is_aggregate(type))
        return value_store(lowering, initialiser, target, lower_value(lowering, initialiser));
    uint32_t wanted =
        type->kind == TYPE_ARRAY ? (uint32_t)interval_size(type->range) : type->field_count;
    uint32_t given = node_count(initialiser->left);
    if (given != wanted)
        lowering_fail(lowering, initialiser, "expected %u value%s in these braces, not %u", wanted,
                      wanted == 1 ? "" : "s", given);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (const Node *item = initialiser->left; item && !lowering->error; item = item->next)
        g_ptr_array_add(steps, (void *)initialise_part(lowering, target, steps->len, item));
    return fold_items(lowering, FOLD_SEQUENCE, steps);
}

static void bind_place(Lowering *lowering, const Node *declaration, Value place)
{
    place.is_readonly = place.type->is_const;
    lowering_bind(lowering, declaration, place);
}

const Expr *define_local(Lowering *lowering, const Node *declaration, const Type *type,
                         const Node *node, Value source)
{
    const char *name = declaration->name;
    if (type_is_number(type) &&
        (type->is_const || !may_change(lowering, lowering->frame->function, name))) {
        const Expr *number = value_read(lowering, node, source);
        number = value_convert(lowering, node, type, name, number);
        const Expr *saving = temp_pin(lowering, node, &number);
        lowering_bind(lowering, declaration, value_of_number(number));
        return saving;
    }
    Value place = value_new_local(lowering, declaration, type, name);
    bind_place(lowering, declaration, place);
    return value_store(lowering, node, place, source);
}

const Expr *declare_local(Lowering *lowering, const Node *declaration)
{
    const Type *type = lower_declared_type(lowering, declaration);
    const Node *initialiser = declaration->initialiser;
    if (!type_is_data(type))
        lowering_fail(lowering, declaration, "a function cannot declare clocks or channels");
    if (initialiser && initialiser->kind != NODE_BRACES) {
        /* Even a check needs the value of a constant, for a later type may use it. */
        bool was_checking = lowering->is_checking;
        lowering->is_checking &= !type->is_const;
        Value source = lower_value(lowering, initialiser);
        lowering->is_checking = was_checking;
        return define_local(lowering, declaration, type, initialiser, source);
    }
    Value place = value_new_local(lowering, declaration, type, declaration->name);
    const Expr *start = initialiser ? lower_initialiser(lowering, place, initialiser)
                                    : value_reset(lowering, declaration, place);
    bind_place(lowering, declaration, place);
    return start;
}

void declare_type(Lowering *lowering, const Node *declaration)
{
    const Type *type = lower_declared_type(lowering, declaration);
    lowering_declare(lowering, SYMBOL_TYPE, declaration)->value.type = type;
}
