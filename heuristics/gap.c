#include "heuristics/gap.h"

#include "heuristics/combination.h"
#include "models/access.h"

typedef struct {
    const Network *network;
    bool reads_wide_cell;
} Survey;

static void note_width(Access access, void *data)
{
    Survey *survey = data;
    if (access.storage == STORAGE_CELL)
        survey->reads_wide_cell |= !cell_is_narrow(&survey->network->cells[access.first]);
}

static bool has_gap(const Network *network, const Expr *conjunct)
{
    if (conjunct->kind != EXPR_BINARY || !operator_compares(conjunct->op) ||
        conjunct->op == OP_NOT_EQUAL)
        return false;
    Survey survey = {network, false};
    expr_visit_accesses(conjunct, note_width, &survey);
    return survey.reads_wide_cell;
}

static const Expr *gap_of(ExprPool *pool, const Expr *comparison)
{
    const Expr *left = comparison->operands[0];
    const Expr *right = comparison->operands[1];
    const Expr *gap = expr_if(pool, expr_binary(pool, OP_LESS, left, right, (Position){0}),
                              expr_binary(pool, OP_SUBTRACT, right, left, (Position){0}),
                              expr_binary(pool, OP_SUBTRACT, left, right, (Position){0}));
    return expr_if(pool, comparison, expr_constant(pool, 0),
                   expr_add(pool, gap, expr_constant(pool, 1)));
}

Heuristic *heuristic_with_gaps(Heuristic *heuristic, const HeuristicRequest *request)
{
    if (heuristic && request->network->net)
        return combination_new(heuristic, token_gap_heuristic_new(request));
    g_autoptr(ExprPool) pool = expr_pool_new();
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();
    expr_collect(conjuncts, request->goal, EXPR_AND);
    for (uint32_t i = 0; i < conjuncts->len; i++)
        if (has_gap(request->network, conjuncts->pdata[i]))
            g_ptr_array_add(gaps, (void *)gap_of(pool, conjuncts->pdata[i]));
    if (!heuristic || gaps->len == 0)
        return heuristic;
    const Expr *total = expr_join(pool, expr_add, (const Expr *const *)gaps->pdata, gaps->len, 0);
    return combination_new(heuristic, hint_heuristic_new(request, total, g_steal_pointer(&pool)));
}
