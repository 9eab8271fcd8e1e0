#include "search/stubborn/footprints.h"

#include "models/access.h"

enum {
    PRICE_OF_EDGE = 200,
    PRICE_OF_NODE = 15,
    PRICE_OF_ENTRY = 20,
};

/* Lists of trends, for one edge after the other. */
typedef struct {
    GArray *draft;
    uint32_t *last_edge; /* by trend, from 1 */
    uint32_t edge;
} Tally;

typedef struct {
    const Network *network;
    Arena *arena;
    Tally causes, depends, fears;
    GArray *shifts, *cell_shifts;
    bool *is_counter;
    GPtrArray *parts;
    GArray *thresholds, *premises;
} Study;

static Tally tally_make(const Network *network)
{
    return (Tally){lists_draft(), g_new0(uint32_t, trend_count(network)), 0};
}

static void tally_add(Trend trend, void *data)
{
    Tally *tally = data;
    if (tally->last_edge[trend] != tally->edge + 1)
        lists_add(tally->draft, tally->edge, trend);
    tally->last_edge[trend] = tally->edge + 1;
}

static const List *tally_finish(Tally *tally, const Study *study)
{
    const List *lists = lists_finish(tally->draft, study->network->edge_count, study->arena);
    g_array_unref(tally->draft);
    g_free(tally->last_edge);
    return lists;
}

static void append_trend(Trend trend, void *trends)
{
    g_array_append_val(trends, trend);
}

Premise premise_of(const Network *network, const Expr *expr, Arena *arena)
{
    g_autoptr(GArray) cures = g_array_new(FALSE, FALSE, sizeof(Trend));
    /* A fault counts as holding, and may come with a change in either direction. */
    condition_visit_trends(expr, expr->flags & EXPR_MAY_FAULT ? DIRECTION_ANY : DIRECTION_UP,
                           &(TrendVisitor){network, append_trend, cures});
    return (Premise){expr, list_of(cures, arena)};
}

static void note_dependence(Access access, void *data)
{
    Study *study = data;
    FOR_EACH_CELL (cell, access) {
        Tally *tallies[] = {&study->depends, &study->fears, &study->causes};
        for (int i = 0; i < (access.is_write ? 3 : 2); i++)
            cell_visit_trends(cell, DIRECTION_ANY,
                              &(TrendVisitor){study->network, tally_add, tallies[i]});
        study->is_counter[cell] &= !access.is_write;
    }
}

/* If shifts go both ways, their order may decide whether one of them faults. */
static void note_shift(Study *study, uint32_t cell, Shift shift, bool may_fault)
{
    Trend trend = trend_of(study->network, cell, shift.amount < 0);
    tally_add(trend, &study->causes);
    if (may_fault) {
        tally_add(trend_reversed(study->network, trend), &study->depends);
        tally_add(trend_reversed(study->network, trend), &study->fears);
    }
    lists_add(study->cell_shifts, cell, study->shifts->len);
    g_array_append_val(study->shifts, shift);
}

static void study_statement(Study *study, const Expr *statement)
{
    uint32_t cell = 0;
    Shift shift = {study->causes.edge, 0};
    if (statement->kind == EXPR_SEQUENCE) {
        study_statement(study, statement->operands[0]);
        study_statement(study, statement->operands[1]);
    } else if (statement_is_shift(study->network, statement, &cell, &shift.amount)) {
        note_shift(study, cell, shift,
                   study->network->may_fault && statement->flags & EXPR_MAY_FAULT);
    } else {
        expr_visit_accesses(statement, note_dependence, study);
    }
}

static void add_threshold(Study *study, uint32_t cell, bool falls, int64_t level)
{
    Interval range = study->network->cells[cell].range;
    if (falls ? level >= range.max : level <= range.min)
        return;
    Threshold threshold = {trend_of(study->network, cell, falls), (int32_t)level};
    g_array_append_val(study->thresholds, threshold);
    tally_add(trend_reversed(study->network, threshold.cure), &study->fears);
}

/* False unless the conjunct is the same as one or two thresholds. */
static bool add_thresholds(Study *study, const Expr *conjunct)
{
    int32_t cell = expr_compared_cell(conjunct);
    if (cell == NO_CELL || conjunct->op == OP_NOT_EQUAL ||
        study->network->cells[cell].kind == CELL_LOCATION)
        return false;
    int64_t constant = conjunct->operands[1]->range.min;
    if (conjunct->op != OP_LESS && conjunct->op != OP_LESS_EQUAL)
        add_threshold(study, (uint32_t)cell, false, constant + (conjunct->op == OP_GREATER));
    if (conjunct->op != OP_GREATER && conjunct->op != OP_GREATER_EQUAL)
        add_threshold(study, (uint32_t)cell, true, constant - (conjunct->op == OP_LESS));
    return true;
}

static void add_premise(Study *study, const Expr *expr)
{
    Premise premise = premise_of(study->network, expr, study->arena);
    g_array_append_val(study->premises, premise);
    FOR_EACH_ITEM (cure, premise.cures)
        tally_add(trend_reversed(study->network, cure), &study->fears);
}

/* Gathers the requirements, and says whether they decide the guard's data. A conjunct that reads
 * temps needs the selections, and perhaps the conjuncts before it. */
static bool study_conjuncts(Study *study, const Edge *edge)
{
    const Expr *guard = edge->guard.data;
    bool may_fault = study->network->may_fault;
    bool is_whole = !(guard->flags & EXPR_READS_TEMP);
    g_ptr_array_set_size(study->parts, 0);
    expr_collect(study->parts, guard, EXPR_AND);
    for (uint32_t i = 0; i < study->parts->len; i++) {
        const Expr *part = study->parts->pdata[i];
        bool is_true = expr_is_constant(part) && part->range.min;
        if (!(part->flags & EXPR_READS_TEMP) && !is_true && !add_thresholds(study, part))
            add_premise(study, part);
        if (may_fault && part->flags & EXPR_MAY_FAULT) {
            is_whole &= i + 1 == study->parts->len;
            break;
        }
    }
    if (!is_whole && edge->selection_count == 0 && guard->flags & EXPR_READS_CELL)
        add_premise(study, guard);
    return is_whole && !(guard->flags & (EXPR_JUMPS | (may_fault ? EXPR_MAY_FAULT : 0)));
}

static Requirements study_guard(Study *study, const Edge *edge)
{
    static const Expr nothing = {.kind = EXPR_CONSTANT};
    Guard undecided = edge->guard;
    study->thresholds->len = study->premises->len = 0;
    if (study_conjuncts(study, edge))
        undecided.data = &nothing;
    guard_visit_accesses(&undecided, note_dependence, study);
    return (Requirements){
        arena_copy(study->arena, study->thresholds->data,
                   study->thresholds->len * sizeof(Threshold)),
        arena_copy(study->arena, study->premises->data, study->premises->len * sizeof(Premise)),
        study->thresholds->len, study->premises->len};
}

static Requirements study_edge(Study *study, uint32_t number)
{
    const Network *network = study->network;
    const Edge *edge = &network->edges[number];
    study->causes.edge = study->depends.edge = study->fears.edge = number;
    if (edge->source != edge->target)
        tally_add(trend_of(network, network->processes[edge->process].cell, false), &study->causes);
    if (edge->channel)
        expr_visit_accesses(edge->channel, note_dependence, study);
    if (edge->prepare)
        expr_visit_accesses(edge->prepare, note_dependence, study);
    study_statement(study, edge->update);
    return study_guard(study, edge);
}

Footprints footprints_of(const Network *network, Arena *arena, Budget *budget)
{
    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
    g_autoptr(GArray) cell_shifts = lists_draft();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GArray) thresholds = g_array_new(FALSE, FALSE, sizeof(Threshold));
    g_autoptr(GArray) premises = g_array_new(FALSE, FALSE, sizeof(Premise));
    Study study = {network,
                   arena,
                   tally_make(network),
                   tally_make(network),
                   tally_make(network),
                   shifts,
                   cell_shifts,
                   ARENA_NEW(arena, bool, network->cell_count),
                   parts,
                   thresholds,
                   premises};
    for (uint32_t cell = 0; cell < network->cell_count; cell++)
        study.is_counter[cell] = network->cells[cell].kind != CELL_LOCATION;

    Requirements *requirements = ARENA_NEW(arena, Requirements, network->edge_count);
    Meter meter = {.budget = budget};
    for (uint32_t e = 0; e < network->edge_count && !budget_spent(budget); e++) {
        uint64_t entries = study.fears.draft->len;
        requirements[e] = study_edge(&study, e);
        meter_count(&meter,
                    PRICE_OF_EDGE + PRICE_OF_ENTRY * (study.fears.draft->len - entries) +
                        (uint64_t)PRICE_OF_NODE *
                            (network->edges[e].guard.data->size + network->edges[e].update->size),
                    0);
    }
    Footprints prints = {
        requirements,
        tally_finish(&study.causes, &study),
        tally_finish(&study.depends, &study),
        tally_finish(&study.fears, &study),
        .shifts = arena_copy(arena, shifts->data, shifts->len * sizeof(Shift)),
        .cell_shifts = lists_finish(cell_shifts, network->cell_count, arena),
        .is_counter = study.is_counter,
    };
    prints.causers = lists_invert(prints.causes, network->edge_count, trend_count(network), arena);
    prints.fearers = lists_invert(prints.fears, network->edge_count, trend_count(network), arena);
    return prints;
}
