#include "search/symmetry/look_up.h"

#include "search/symmetry/expressions.h"

enum {
    MAX_INPUTS = 4,
    MAX_ENTRIES = 1 << 14,
    PRICE_OF_ENTRY = 40,
    PRICE_OF_RECALL = 150,
    PRICE_OF_WORD = 10,
};

typedef struct {
    const Expr *expr;
    int64_t first, count; /* of its values, which are `expr->stride` apart */
    Sort sort;
    int32_t value; /* in the entry at hand */
} Input;

typedef struct {
    const Expr *expr;
    Input inputs[MAX_INPUTS + 1]; /* from left to right, and then one with no expression */
    uint32_t input_count;
    int64_t entry_count;
} Table;

static bool is_arithmetic(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_BINARY || expr->kind == EXPR_CHECK ||
           (expr->kind == EXPR_LOAD && expr->storage == STORAGE_TABLE);
}

/* False if the table would be too large. */
static bool add_input(Painter *painter, Table *table, const Expr *expr)
{
    if (table->input_count == MAX_INPUTS)
        return false;
    Interval values = painter_bound(painter, expr);
    int64_t stride = expr->stride;
    int64_t first =
        values.min + (stride - ((int64_t)values.min - expr->range.min) % stride) % stride;
    int64_t count = first <= values.max ? (values.max - first) / stride + 1 : 0;
    table->inputs[table->input_count++] = (Input){expr, first, count, SORT_NUMBER, 0};
    table->entry_count *= count;
    return table->entry_count <= MAX_ENTRIES;
}

static bool find_inputs(Painter *painter, Table *table, const Expr *expr)
{
    if (!is_arithmetic(expr))
        return add_input(painter, table, expr);
    for (unsigned i = 0; i < expr->operand_count; i++)
        if (!find_inputs(painter, table, expr->operands[i]))
            return false;
    return true;
}

/* Uses up the inputs from `*next` on. False on a fault. */
static bool compute(const ExprPool *pool, const Expr *expr, const Input **next, int32_t *result)
{
    if (expr == (*next)->expr) {
        *result = (*next)++->value;
        return true;
    }
    int32_t operands[2] = {expr->range.min};
    for (unsigned i = 0; i < expr->operand_count; i++)
        if (!compute(pool, expr->operands[i], next, &operands[i]))
            return false;
    *result = operands[0];
    if (expr->kind == EXPR_BINARY)
        *result = operator_apply(expr->op, operands[0], operands[1]);
    else if (expr->kind == EXPR_LOAD)
        *result = g_array_index(pool->table, int32_t, operands[0]);
    return expr->kind != EXPR_CHECK || check_passes(expr->check, *result);
}

/* False if some input never has its value there. Such values would only be exchanged in vain. */
static bool choose_entry(Painter *painter, Table *table, int64_t index)
{
    meter_count(painter->meter, PRICE_OF_ENTRY, 0);
    for (uint32_t i = 0; i < table->input_count; i++) {
        Input *input = &table->inputs[i];
        input->value = (int32_t)(input->first + index % input->count * input->expr->stride);
        index /= input->count;
        if (!painter_knows_value(painter, input->sort, input->value))
            return false;
    }
    return true;
}

static Vertex paint_entry(Painter *painter, const Table *table, Brush *brush, Sort sort)
{
    Vertex parts[MAX_INPUTS + 1];
    for (uint32_t i = 0; i < table->input_count; i++)
        parts[i] = paint_value(painter, table->inputs[i].sort, table->inputs[i].value);
    int32_t result = 0;
    parts[table->input_count] =
        compute(painter->network->pool, table->expr, &(const Input *){table->inputs}, &result)
            ? brush(painter, sort, result)
            : picture_vertex(painter->picture, (Label){.kind = VERTEX_FAULT}, NULL, 0);
    return picture_tuple(painter->picture, (Label){.kind = VERTEX_ENTRY}, parts,
                         table->input_count + 1);
}

static Vertex paint_entries(Painter *painter, Table *table, Brush *brush, Sort sort)
{
    g_autofree Vertex *entries = g_new(Vertex, table->entry_count);
    uint32_t count = 0;
    for (int64_t i = 0; i < table->entry_count && painter_goes_on(painter); i++)
        if (choose_entry(painter, table, i))
            entries[count++] = paint_entry(painter, table, brush, sort);
    return picture_vertex(painter->picture, (Label){.kind = VERTEX_TABLE}, entries, count);
}

/* Writes out, in prefix form, all that `compute` looks at and the values of each input. */
static void spell(Painter *painter, GArray *words, const Expr *expr, const Input **next)
{
    if (expr == (*next)->expr) {
        const Input *input = (*next)++;
        int64_t leaf[] = {-1, input->first, input->count, expr->stride,
                          painter_leader(painter, input->sort)};
        g_array_append_vals(words, leaf, G_N_ELEMENTS(leaf));
        return;
    }
    bool is_check = expr->kind == EXPR_CHECK;
    Interval numbers = is_check ? expr->check->allowed : expr->range;
    int64_t node[] = {expr->kind, is_check ? (int)expr->check->kind : (int)expr->op, numbers.min,
                      numbers.max};
    g_array_append_vals(words, node, G_N_ELEMENTS(node));
    for (unsigned i = 0; i < expr->operand_count; i++)
        spell(painter, words, expr->operands[i], next);
}

/* Like processes have a copy each of the same index, so painting every one would be quadratic. */
static Vertex paint_table(Painter *painter, Table *table, Brush *brush, Sort sort)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_array_append_vals(words, (int64_t[]){(intptr_t)brush, painter_leader(painter, sort)}, 2);
    spell(painter, words, table->expr, &(const Input *){table->inputs});
    meter_count(painter->meter, PRICE_OF_RECALL + (uint64_t)PRICE_OF_WORD * words->len, 0);
    g_autoptr(GBytes) key = g_bytes_new(words->data, words->len * sizeof(int64_t));
    void *vertex = NULL;
    if (!g_hash_table_lookup_extended(painter->tables, key, NULL, &vertex)) {
        vertex = GUINT_TO_POINTER(paint_entries(painter, table, brush, sort));
        g_hash_table_insert(painter->tables, g_steal_pointer(&key), vertex);
    }
    return GPOINTER_TO_UINT(vertex);
}

/* Failing a table over the inputs, the whole index is its one input, as a number. */
static bool plan_table(Painter *painter, const Expr *expr, Table *table)
{
    *table = (Table){expr, .entry_count = 1};
    if (find_inputs(painter, table, expr))
        return true;
    *table = (Table){expr, .entry_count = 1};
    return expr->kind != EXPR_LOAD && add_input(painter, table, expr);
}

Vertex paint_look_up(Painter *painter, const Expr *expr, Brush *brush, Sort sort)
{
    if (expr_is_constant(expr))
        return brush(painter, sort, expr->range.min);
    Table table;
    if (!plan_table(painter, expr, &table)) {
        painter->has_given_up = true;
        return paint_value(painter, SORT_NUMBER, 0);
    }
    Vertex parts[MAX_INPUTS + 1];
    uint32_t count = 0;
    for (; count < table.input_count; count++) {
        Figure input = paint_expression(painter, table.inputs[count].expr);
        table.inputs[count].sort = input.sort;
        parts[count] = picture_role(painter->picture, (int32_t)count + 1, input.vertex);
    }
    if (painter->picture)
        parts[count++] = paint_table(painter, &table, brush, sort);
    return picture_vertex(painter->picture, (Label){.kind = VERTEX_LOOK_UP}, parts, count);
}
