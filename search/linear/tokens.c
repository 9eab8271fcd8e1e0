#include "search/linear/tokens.h"

#include "models/access.h"

enum {
    MOST_VALUES = 16,
    RUN_EFFORT = 20000, /* of the approximation, between two counts */
    EFFORT_WORK = 15,
    NODE_WORK = 50,
};

int32_t counting_statement(const Expr *statement, int32_t *step)
{
    if (statement->kind != EXPR_STORE || statement->storage != STORAGE_CELL ||
        !expr_is_constant(statement->operands[0]))
        return NO_CELL;
    const Expr *value = statement->operands[1];
    while (value->kind == EXPR_CHECK)
        value = value->operands[0];
    if (value->kind != EXPR_BINARY || (value->op != OP_ADD && value->op != OP_SUBTRACT) ||
        !expr_is_constant(value->operands[1]) ||
        !interval_includes((Interval){-MAX_TOKENS, MAX_TOKENS}, value->operands[1]->range))
        return NO_CELL;
    int32_t cell = statement->operands[0]->range.min, amount = value->operands[1]->range.min;
    *step = value->op == OP_ADD ? amount : -amount;
    return expr_fixed_cell(value->operands[0]) == cell ? cell : NO_CELL;
}

static void rule_out_counters(Access access, void *data)
{
    Tokens *tokens = data;
    if (!access.is_write || !meter_count(&tokens->meter, 1 + access.last - access.first, 0))
        return;
    FOR_EACH_CELL (cell, access)
        tokens->tracking[cell] = TRACK_NONE;
}

static void choose_tracking(Tokens *tokens)
{
    const Network *network = tokens->network;
    for (uint32_t c = 0; c < network->cell_count; c++) {
        uint64_t size = interval_size(network->cells[c].range);
        bool may_count = network->cells[c].kind != CELL_LOCATION && size > 2 && size <= MAX_TOKENS;
        tokens->tracking[c] = may_count ? TRACK_COUNTER : TRACK_NONE;
    }
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Expr *update = network->edges[e].update;
        if (!meter_count(&tokens->meter, EFFORT_WORK * (uint64_t)update->size, 0))
            return;
        g_ptr_array_set_size(statements, 0);
        expr_collect(statements, update, EXPR_SEQUENCE);
        for (uint32_t i = 0; i < statements->len; i++)
            if (counting_statement(statements->pdata[i], &(int32_t){0}) == NO_CELL)
                expr_visit_accesses(statements->pdata[i], rule_out_counters, tokens);
    }
    for (uint32_t c = 0; c < network->cell_count; c++) {
        const Cell *cell = &network->cells[c];
        uint64_t size = interval_size(cell->range);
        tokens->has_values[c] = cell->kind == CELL_LOCATION || (tokens->tracking[c] == TRACK_NONE &&
                                                                size > 1 && size <= MOST_VALUES);
        if (tokens->has_values[c])
            tokens->tracking[c] = TRACK_VALUES;
    }
}

uint32_t tokens_add_transient(Tokens *tokens, int32_t initial)
{
    uint32_t place = net_add_place(tokens->net, "", initial);
    g_array_append_val(tokens->transients, place);
    return place;
}

void tokens_add_move(Tokens *tokens, uint32_t from, uint32_t to)
{
    uint32_t transition = net_add_transition(tokens->net, "", (Position){0});
    net_add_arc(tokens->net, ARC_INPUT, from, transition, 1);
    net_add_arc(tokens->net, ARC_OUTPUT, to, transition, 1);
}

/* A process with several initial locations starts by choosing one. */
static void place_process(Tokens *tokens, const Process *process)
{
    Interval range = tokens->network->cells[process->cell].range;
    uint32_t count = 0;
    for (int32_t l = range.min; l <= range.max; l++)
        count += process->locations[l].is_initial;
    for (int32_t l = range.min; l <= range.max; l++)
        net_add_place(tokens->net, "", count == 1 && process->locations[l].is_initial);
    if (count == 1)
        return;
    uint32_t undecided = tokens_add_transient(tokens, 1);
    for (int32_t l = range.min; l <= range.max; l++)
        if (process->locations[l].is_initial)
            tokens_add_move(tokens, undecided, tokens_value_place(tokens, process->cell, l));
}

static void place_cell(Tokens *tokens, uint32_t index)
{
    const Cell *cell = &tokens->network->cells[index];
    tokens->first_place[index] = tokens->net->place_count;
    if (cell->kind == CELL_LOCATION) {
        place_process(tokens, &tokens->network->processes[cell->owner]);
    } else if (tokens->tracking[index] == TRACK_VALUES) {
        for (int64_t value = cell->range.min; value <= cell->range.max; value++)
            net_add_place(tokens->net, "", value == cell->initial);
    } else if (tokens->tracking[index] == TRACK_COUNTER) {
        net_add_place(tokens->net, "", cell->initial - cell->range.min);
        net_add_place(tokens->net, "", cell->range.max - cell->initial);
    }
    meter_count(&tokens->meter,
                NODE_WORK * (uint64_t)(1 + tokens->net->place_count - tokens->first_place[index]),
                0);
}

void tokens_init(Tokens *tokens, const Network *network, Budget *budget)
{
    uint32_t count = network->cell_count;
    *tokens = (Tokens){network,
                       {.budget = budget},
                       net_new(),
                       g_new(Tracking, count),
                       g_new0(uint32_t, count),
                       g_new0(bool, count),
                       g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                       approximation_new(network->pool, count, network->pool->temp_count)};
    tokens->approximation->watched = tokens->has_values;
    tokens->approximation->effort = RUN_EFFORT;
    choose_tracking(tokens);
    for (uint32_t c = 0; c < count && !budget_spent(budget); c++) {
        tokens->approximation->box->slots[c].values = network->cells[c].range;
        place_cell(tokens, c);
    }
}

void tokens_clear(Tokens *tokens)
{
    g_free(tokens->tracking);
    g_free(tokens->first_place);
    g_free(tokens->has_values);
    g_array_unref(tokens->transients);
    approximation_free(tokens->approximation);
}

bool tokens_count_effort(Tokens *tokens)
{
    uint64_t used = (uint64_t)(RUN_EFFORT - tokens->approximation->effort);
    tokens->approximation->effort = RUN_EFFORT;
    return meter_count(&tokens->meter, NODE_WORK + EFFORT_WORK * used, 0);
}

/* A sum of tokens that is never above the terms that were added to it. */
typedef struct {
    Tokens *tokens;
    GArray *summands;
    int64_t constant;
} Underestimate;

/* The least of `sign` times the expression, or its truth, in the box. */
static int64_t least_value(Tokens *tokens, const Expr *expr, int sign, bool is_condition)
{
    Approximation *approximation = tokens->approximation;
    BoxMark mark = box_mark(approximation->box);
    Interval values = approximate(approximation, expr);
    box_undo(approximation->box, mark);
    tokens_count_effort(tokens);
    if (interval_is_empty(values))
        values = expr->range;
    if (is_condition)
        values = interval_truth(interval_may_fail(values), interval_may_hold(values));
    return sign > 0 ? values.min : -(int64_t)values.max;
}

/* Goes through the values of one cell that it depends on, if there is one with places for them. */
static void add_by_values(Underestimate *sum, const Expr *expr, int sign, bool is_condition)
{
    Tokens *tokens = sum->tokens;
    Approximation *approximation = tokens->approximation;
    approximation->doubt.cell = NO_DOUBT;
    int64_t least = least_value(tokens, expr, sign, is_condition);
    int32_t cell = approximation->doubt.cell;
    if (cell == NO_DOUBT || !interval_includes((Interval){-MAX_TOKENS, MAX_TOKENS}, expr->range)) {
        sum->constant += least;
        return;
    }
    Interval range = tokens->network->cells[cell].range;
    for (int64_t value = range.min; value <= range.max; value++) {
        BoxMark mark = box_mark(approximation->box);
        box_narrow(approximation->box, (uint32_t)cell, interval_point((int32_t)value));
        Summand summand = {tokens_value_place(tokens, (uint32_t)cell, value),
                           (int32_t)least_value(tokens, expr, sign, is_condition)};
        box_undo(approximation->box, mark);
        if (summand.factor != 0)
            g_array_append_val(sum->summands, summand);
    }
}

static void add_term(Underestimate *sum, const Expr *expr, int sign)
{
    const Tokens *tokens = sum->tokens;
    int32_t cell = expr_fixed_cell(expr);
    if (cell != NO_CELL && tokens->tracking[cell] == TRACK_COUNTER) {
        g_array_append_val(sum->summands, ((Summand){tokens->first_place[cell], sign}));
        sum->constant += sign * (int64_t)tokens->network->cells[cell].range.min;
    } else if (expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT) &&
               !interval_includes(expr->range, INTERVAL_ALL) && !(expr->flags & EXPR_ACTS)) {
        add_term(sum, expr->operands[0], sign);
        add_term(sum, expr->operands[1], expr->op == OP_ADD ? sign : -sign);
    } else {
        add_by_values(sum, expr, sign, false);
    }
}

/* `left - right + constant <= 0`. Without `left`, it is that `right` holds. */
static const Predicate *at_most(Tokens *tokens, Arena *arena, const Expr *left, const Expr *right,
                                int64_t constant)
{
    g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
    Underestimate sum = {tokens, summands, constant};
    if (left) {
        add_term(&sum, left, 1);
        add_term(&sum, right, -1);
    } else {
        add_by_values(&sum, right, -1, true);
    }
    LinearSum linear;
    return linear_sum_make(arena, (Summand *)summands->data, summands->len, sum.constant, &linear)
               ? predicate_at_most(arena, linear)
               : predicate_constant(true);
}

static const Predicate *translate_comparison(Tokens *tokens, Arena *arena, Operator op,
                                             const Expr *left, const Expr *right)
{
    if (op == OP_LESS || op == OP_LESS_EQUAL)
        return at_most(tokens, arena, left, right, op == OP_LESS);
    if (op == OP_GREATER || op == OP_GREATER_EQUAL)
        return at_most(tokens, arena, right, left, op == OP_GREATER);
    const Predicate *halves[] = {at_most(tokens, arena, left, right, op == OP_NOT_EQUAL),
                                 at_most(tokens, arena, right, left, op == OP_NOT_EQUAL)};
    return predicate_join(arena, op == OP_EQUAL ? PREDICATE_ALL : PREDICATE_ANY, halves, 2);
}

const Predicate *tokens_translate(Tokens *tokens, Arena *arena, const Expr *formula)
{
    if (budget_spent(tokens->meter.budget))
        return predicate_constant(true);
    if (formula->kind == EXPR_AND || formula->kind == EXPR_OR) {
        g_autoptr(GPtrArray) parts = g_ptr_array_new();
        expr_collect(parts, formula, formula->kind);
        for (uint32_t i = 0; i < parts->len; i++)
            parts->pdata[i] = (void *)tokens_translate(tokens, arena, parts->pdata[i]);
        return predicate_join(arena, formula->kind == EXPR_AND ? PREDICATE_ALL : PREDICATE_ANY,
                              (const Predicate *const *)parts->pdata, parts->len);
    }
    int32_t cell = expr_compared_cell(formula);
    if (formula->kind != EXPR_BINARY || !operator_compares(formula->op) ||
        (cell != NO_CELL && tokens->has_values[cell]))
        return at_most(tokens, arena, NULL, formula, 1);
    return translate_comparison(tokens, arena, formula->op, formula->operands[0],
                                formula->operands[1]);
}
