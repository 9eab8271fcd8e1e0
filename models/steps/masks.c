#include "models/steps/masks.h"

static const Field *fixed_field(const Layout *layout, const Expr *access, ExprKind kind)
{
    bool is_fixed = access->kind == kind && access->storage == STORAGE_CELL &&
                    expr_is_constant(access->operands[0]);
    return is_fixed ? &layout->fields[access->operands[0]->range.min] : NULL;
}

Filter filter_of_comparison(Field field, Operator op, int32_t constant)
{
    static const Filter never = {.low = 1};
    Word mask = (Word)field.mask << field.shift;
    int64_t bits = (int64_t)constant - field.base;
    if (op == OP_NOT_EQUAL) {
        if (bits < 0 || bits > field.mask)
            return (Filter){0};
        if (field.mask == 1)
            return (Filter){mask, (Word)!bits << field.shift, 0, field.word};
        return (Filter){mask, ((Word)bits << field.shift) + 1, UINT64_MAX - 1, field.word};
    }
    int64_t low = op == OP_LESS || op == OP_LESS_EQUAL ? 0 : bits + (op == OP_GREATER);
    int64_t high = op == OP_GREATER || op == OP_GREATER_EQUAL ? field.mask : bits - (op == OP_LESS);
    low = MAX(low, 0);
    high = MIN(high, (int64_t)field.mask);
    if (low > high)
        return never;
    return (Filter){mask, (Word)low << field.shift, (Word)(high - low) << field.shift, field.word};
}

static bool as_filter(const Layout *layout, const Expr *test, Filter *filter)
{
    bool compares = test->kind == EXPR_BINARY && operator_compares(test->op) &&
                    expr_is_constant(test->operands[1]);
    const Field *field = fixed_field(layout, compares ? test->operands[0] : test, EXPR_LOAD);
    if (field)
        *filter = compares ? filter_of_comparison(*field, test->op, test->operands[1]->range.min)
                           : filter_of_comparison(*field, OP_NOT_EQUAL, 0);
    return field;
}

static bool is_equality(const Filter *filter)
{
    return filter->span == 0 && filter->mask != 0;
}

/* Looking only a few filters back keeps a guard with thousands of tests linear. */
void filters_add(GArray *filters, uint32_t first, Filter filter)
{
    enum {
        LOOK_BACK = 8,
    };
    for (uint32_t i = filters->len; i > first && i + LOOK_BACK > filters->len; i--) {
        Filter *other = &g_array_index(filters, Filter, i - 1);
        if (is_equality(other) && is_equality(&filter) && other->word == filter.word &&
            !(other->mask & filter.mask)) {
            other->mask |= filter.mask;
            other->low |= filter.low;
            return;
        }
    }
    g_array_append_val(filters, filter);
}

const Expr *filters_extract(const Layout *layout, ExprPool *pool, const Expr *guard,
                            GArray *filters)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    expr_collect(parts, guard, EXPR_AND);
    uint32_t first = filters->len;
    uint32_t kept = 0;
    bool may_have_faulted = false; /* a later test must not hide a fault */
    for (uint32_t i = 0; i < parts->len; i++) {
        const Expr *part = parts->pdata[i];
        Filter filter;
        may_have_faulted |= (part->flags & EXPR_MAY_FAULT) != 0;
        if (!may_have_faulted && as_filter(layout, part, &filter))
            filters_add(filters, first, filter);
        else if (!expr_is_constant(part) || part->range.min == 0)
            parts->pdata[kept++] = (void *)part;
    }
    if (kept == parts->len)
        return guard;
    return kept ? expr_join(pool, expr_and, (const Expr *const *)parts->pdata, kept, 1) : NULL;
}

static void add_patch(GArray *patches, uint32_t first, Field field, int32_t value)
{
    if (patches->len == first || g_array_index(patches, Patch, patches->len - 1).word != field.word)
        g_array_append_vals(patches, &(Patch){UINT64_MAX, 0, field.word}, 1);
    Patch *patch = &g_array_index(patches, Patch, patches->len - 1);
    patch->keep &= ~((Word)field.mask << field.shift);
    field.word = 0;
    field_set(field, &patch->bits, value);
}

const Expr *patches_extract(const Network *network, const Layout *layout, ExprPool *pool,
                            const Edge *edge, GArray *patches)
{
    uint32_t first = patches->len;
    add_patch(patches, first, layout->fields[network->processes[edge->process].cell],
              (int32_t)edge->target);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    if (edge->update)
        expr_collect(parts, edge->update, EXPR_SEQUENCE);
    uint32_t done = 0;
    for (; done < parts->len; done++) {
        const Expr *part = parts->pdata[done];
        const Field *field = fixed_field(layout, part, EXPR_STORE);
        if (field && expr_is_constant(part->operands[1]))
            add_patch(patches, first, *field, part->operands[1]->range.min);
        else if (part->flags & EXPR_ACTS)
            break;
    }
    if (done == parts->len)
        return NULL;
    const Expr *rest = expr_join(pool, expr_sequence, (const Expr *const *)parts->pdata + done,
                                 parts->len - done, 0);
    return expr_sequence(pool, rest, expr_constant(pool, 0));
}
