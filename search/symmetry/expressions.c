#include "search/symmetry/expressions.h"

#include "models/access.h"
#include "search/symmetry/look_up.h"

enum {
    PRICE_OF_NODE = 25,
};

static Label label_of(const Expr *expr)
{
    return (Label){VERTEX_OPERATION, .traits = {expr->kind, expr->op}};
}

static Figure as_number(Vertex vertex)
{
    return (Figure){vertex, SORT_NUMBER};
}

Vertex paint_number(Painter *painter, const Expr *expr)
{
    Figure figure = paint_expression(painter, expr);
    painter_unite(painter, figure.sort, SORT_NUMBER);
    return figure.vertex;
}

/* Operands that only read share a role. One that acts keeps its place between the others. */
static int32_t next_role(int32_t *role, unsigned flags)
{
    if (!(flags & EXPR_ACTS))
        return *role;
    *role += 2;
    return *role - 1;
}

static void collect_operands(GPtrArray *operands, const Expr *expr, const Expr *like)
{
    if (expr->kind != like->kind || expr->op != like->op) {
        g_ptr_array_add(operands, (void *)expr);
        return;
    }
    collect_operands(operands, expr->operands[0], like);
    collect_operands(operands, expr->operands[1], like);
}

/* For an operation that is associative and commutative. */
static Figure paint_chain(Painter *painter, const Expr *expr)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    collect_operands(operands, expr, expr);
    g_autofree Vertex *parts = g_new(Vertex, operands->len);
    int32_t role = 0;
    for (uint32_t i = 0; i < operands->len; i++) {
        const Expr *operand = operands->pdata[i];
        parts[i] = picture_role(painter->picture, next_role(&role, operand->flags),
                                paint_number(painter, operand));
    }
    return as_number(picture_vertex(painter->picture, label_of(expr), parts, operands->len));
}

static Figure paint_equality(Painter *painter, const Expr *expr)
{
    Figure left = paint_expression(painter, expr->operands[0]);
    Figure right = paint_expression(painter, expr->operands[1]);
    painter_unite(painter, left.sort, right.sort);
    Vertex parts[] = {left.vertex,
                      picture_role(painter->picture, (expr->flags & EXPR_ACTS) != 0, right.vertex)};
    return as_number(picture_vertex(painter->picture, label_of(expr), parts, 2));
}

static Figure paint_binary(Painter *painter, const Expr *expr)
{
    switch (expr->op) {
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return paint_equality(painter, expr);
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
    case OP_MINIMUM:
    case OP_MAXIMUM:
        return paint_chain(painter, expr);
    default: {
        Vertex parts[2];
        for (unsigned i = 0; i < 2; i++)
            parts[i] = paint_number(painter, expr->operands[i]);
        return as_number(picture_tuple(painter->picture, label_of(expr), parts, 2));
    }
    }
}

/* Its sort is that of all the places that the address can pick. */
static Figure paint_place(Painter *painter, Storage storage, const Expr *address)
{
    Sort sort = painter_sort_at(painter, storage, (uint32_t)address->range.min);
    FOR_EACH_NUMBER (at, address) {
        sort = painter_unite(painter, sort, painter_sort_at(painter, storage, (uint32_t)at));
        meter_count(painter->meter, PRICE_OF_NODE / 2, 0);
    }
    Brush *brush = storage == STORAGE_CELL ? paint_cell : paint_temp;
    return (Figure){paint_look_up(painter, address, brush, sort), sort};
}

/* A place needs no vertex above it to stand for its value, for a store gives it a role. */
static Figure paint_load(Painter *painter, const Expr *expr)
{
    if (expr->storage != STORAGE_TABLE)
        return paint_place(painter, expr->storage, expr->operands[0]);
    Sort sort = painter_new_sort(painter);
    const GArray *table = painter->network->pool->table;
    FOR_EACH_NUMBER (at, expr->operands[0])
        if (!painter->picture && meter_count(painter->meter, PRICE_OF_NODE, 0))
            paint_value(painter, sort, g_array_index(table, int32_t, at));
    return (Figure){paint_look_up(painter, expr, paint_value, sort), sort};
}

static Figure paint_store(Painter *painter, const Expr *expr)
{
    Figure place = paint_place(painter, expr->storage, expr->operands[0]);
    Figure value = paint_expression(painter, expr->operands[1]);
    Vertex parts[] = {place.vertex, value.vertex};
    return (Figure){picture_tuple(painter->picture, label_of(expr), parts, 2),
                    painter_unite(painter, place.sort, value.sort)};
}

static Figure paint_check(Painter *painter, const Expr *expr)
{
    const Expr *value = expr->operands[0];
    const Check *check = expr->check;
    if (check_always_passes(check, painter_bound(painter, value)))
        return paint_expression(painter, value);
    Label label = {VERTEX_FAULT, .traits = {check->kind, check->allowed.min, check->allowed.max}};
    Vertex part = paint_number(painter, value);
    return as_number(picture_vertex(painter->picture, label, &part, 1));
}

static Vertex paint_statements(Painter *painter, const Expr *expr)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    expr_collect(statements, expr, EXPR_SEQUENCE);
    const Expr *const *items = (const Expr *const *)statements->pdata;
    g_autofree int32_t *rounds = g_new0(int32_t, statements->len);
    g_autofree Vertex *parts = g_new(Vertex, statements->len);
    if (painter->picture)
        scheduler_find_rounds(painter->scheduler, items, statements->len, rounds);
    uint32_t count = 0;
    for (uint32_t i = 0; i < statements->len; i++)
        if (items[i]->flags & EXPR_ACTS)
            parts[count++] =
                picture_role(painter->picture, rounds[i], paint_statement(painter, items[i]));
    return picture_vertex(painter->picture,
                          (Label){VERTEX_OPERATION, .traits = {EXPR_SEQUENCE, -1}}, parts, count);
}

static Figure paint_sequence(Painter *painter, const Expr *expr)
{
    Vertex first = paint_statement(painter, expr->operands[0]);
    Figure last = paint_expression(painter, expr->operands[1]);
    return (Figure){
        picture_tuple(painter->picture, label_of(expr), (Vertex[]){first, last.vertex}, 2),
        last.sort};
}

static Figure paint_choice(Painter *painter, const Expr *expr)
{
    Vertex condition = paint_number(painter, expr->operands[0]);
    Figure then = paint_expression(painter, expr->operands[1]);
    Figure otherwise = paint_expression(painter, expr->operands[2]);
    Vertex parts[] = {condition, then.vertex, otherwise.vertex};
    return (Figure){picture_tuple(painter->picture, label_of(expr), parts, 3),
                    painter_unite(painter, then.sort, otherwise.sort)};
}

/* For a condition and the statements that it steers. */
static Vertex paint_control(Painter *painter, const Expr *expr)
{
    Vertex parts[3] = {paint_number(painter, expr->operands[0])};
    for (unsigned i = 1; i < expr->operand_count; i++)
        parts[i] = paint_statement(painter, expr->operands[i]);
    Label label = label_of(expr);
    label.traits[2] = expr->kind == EXPR_WHILE && expr->check;
    return picture_tuple(painter->picture, label, parts, expr->operand_count);
}

static Vertex paint_block(Painter *painter, const Expr *expr)
{
    g_array_append_val(painter->blocks, expr->label);
    Vertex body = paint_statement(painter, expr->operands[0]);
    g_array_set_size(painter->blocks, painter->blocks->len - 1);
    return picture_vertex(painter->picture, label_of(expr), &body, 1);
}

/* Each copy of a function has its own labels, so an exit goes by how many blocks it leaves. */
static Vertex paint_exit(Painter *painter, const Expr *expr)
{
    Label label = label_of(expr);
    for (uint32_t i = painter->blocks->len;
         i-- > 0 && g_array_index(painter->blocks, uint32_t, i) != expr->label;)
        label.traits[2]++;
    return picture_vertex(painter->picture, label, NULL, 0);
}

/* All operands but the last are clocks. */
static Vertex paint_clock_operation(Painter *painter, const Expr *expr)
{
    Vertex parts[3];
    unsigned last = expr->operand_count - 1;
    for (unsigned i = 0; i < last; i++)
        parts[i] = paint_look_up(painter, expr->operands[i], paint_clock, SORT_NUMBER);
    parts[last] = paint_number(painter, expr->operands[last]);
    return picture_tuple(painter->picture, label_of(expr), parts, expr->operand_count);
}

Figure paint_expression(Painter *painter, const Expr *expr)
{
    meter_count(painter->meter, PRICE_OF_NODE, 0);
    if (!painter_goes_on(painter))
        return as_number(paint_value(painter, SORT_NUMBER, 0));
    switch (expr->kind) {
    case EXPR_CONSTANT: {
        Sort sort = painter_new_sort(painter);
        return (Figure){paint_value(painter, sort, expr->range.min), sort};
    }
    case EXPR_LOAD:
        return paint_load(painter, expr);
    case EXPR_STORE:
        return paint_store(painter, expr);
    case EXPR_BINARY:
        return paint_binary(painter, expr);
    case EXPR_AND:
    case EXPR_OR:
        return paint_chain(painter, expr);
    case EXPR_IF:
        return paint_choice(painter, expr);
    case EXPR_CHECK:
        return paint_check(painter, expr);
    case EXPR_SEQUENCE:
        return paint_sequence(painter, expr);
    case EXPR_WHILE:
        return as_number(paint_control(painter, expr));
    case EXPR_BLOCK:
        return as_number(paint_block(painter, expr));
    case EXPR_EXIT:
        return as_number(paint_exit(painter, expr));
    case EXPR_CLOCK_SET:
    case EXPR_CLOCK_BOUND:
    case EXPR_CLOCK_RATE:
        return as_number(paint_clock_operation(painter, expr));
    case EXPR_DEADLOCK:
        break;
    }
    return as_number(picture_vertex(painter->picture, label_of(expr), NULL, 0));
}

Vertex paint_statement(Painter *painter, const Expr *expr)
{
    if (expr->kind == EXPR_SEQUENCE || !(expr->flags & EXPR_ACTS))
        return paint_statements(painter, expr);
    return expr->kind == EXPR_IF ? paint_control(painter, expr)
                                 : paint_expression(painter, expr).vertex;
}

static Vertex paint_constraint(Painter *painter, Constraint constraint, int32_t *role)
{
    Vertex parts[2] = {paint_number(painter, constraint.atom)};
    if (!expr_is_constant(constraint.when) || constraint.when->range.min == 0) {
        parts[1] = paint_number(painter, constraint.when);
        parts[0] = picture_tuple(painter->picture, (Label){.kind = VERTEX_CONSTRAINT}, parts, 2);
    }
    return picture_role(painter->picture,
                        next_role(role, constraint.when->flags | constraint.atom->flags), parts[0]);
}

Vertex paint_guard(Painter *painter, const Guard *guard)
{
    Vertex data = paint_number(painter, guard->data);
    if (guard->bound_count + guard->rate_count == 0)
        return data;
    g_autofree Vertex *parts = g_new(Vertex, 1 + guard->bound_count + guard->rate_count);
    uint32_t count = 0;
    parts[count++] = picture_role(painter->picture, -1, data);
    int32_t role = 0;
    for (uint32_t i = 0; i < guard->bound_count; i++)
        parts[count++] = paint_constraint(painter, guard->bounds[i], &role);
    for (uint32_t i = 0; i < guard->rate_count; i++)
        parts[count++] = paint_constraint(painter, guard->rates[i], &role);
    return picture_vertex(painter->picture, (Label){.kind = VERTEX_GUARD}, parts, count);
}
