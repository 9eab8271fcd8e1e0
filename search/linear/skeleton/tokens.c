#include "search/linear/skeleton/tokens.h"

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
