#include "models/zones/assignments.h"

typedef struct {
    Lens *lens;
    GArray *found;
    GArray *exits; /* the labels of exits that may have been taken, and whose blocks are open */
} Walk;

static void close_block(Walk *walk, uint32_t label)
{
    for (uint32_t i = walk->exits->len; i-- > 0;)
        if (g_array_index(walk->exits, uint32_t, i) == label)
            g_array_remove_index_fast(walk->exits, i);
}

static void walk_update(Walk *walk, const Expr *expr, bool is_conditional)
{
    if (!(expr->flags & (EXPR_SETS_CLOCK | EXPR_JUMPS)))
        return;
    const Expr *const *operands = expr->operands;
    bool branches = expr->kind == EXPR_IF || expr->kind == EXPR_AND || expr->kind == EXPR_OR ||
                    expr->kind == EXPR_WHILE;
    for (unsigned i = 0; i < expr->operand_count; i++)
        walk_update(walk, operands[i], is_conditional || (branches && i > 0));
    if (expr->kind == EXPR_EXIT) {
        g_array_append_vals(walk->exits, &expr->label, 1);
    } else if (expr->kind == EXPR_BLOCK) {
        close_block(walk, expr->label);
    } else if (expr->kind == EXPR_CLOCK_SET) {
        bool is_sure =
            !is_conditional && !walk->exits->len && interval_is_point(operands[0]->range);
        Assignment assignment = {operands[0], operands[1], lens_values(walk->lens, operands[2]),
                                 is_sure};
        if (!interval_is_empty(assignment.offset))
            g_array_append_val(walk->found, assignment);
    }
}

Assignments *assignments_new(const Network *network, Lens *lens)
{
    Assignments *assignments = g_new0(Assignments, 1);
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Walk walk = {lens, g_array_new(FALSE, FALSE, sizeof(Assignment)), exits};
    assignments->first = g_new0(uint32_t, network->edge_count + 1);
    for (uint32_t e = 0; e < network->edge_count; e++) {
        if (network->edges[e].update->flags & EXPR_SETS_CLOCK)
            walk_update(&walk, network->edges[e].update, false);
        assignments->first[e + 1] = walk.found->len;
    }
    assignments->count = walk.found->len;
    assignments->all = (Assignment *)g_array_free(walk.found, FALSE);
    for (uint32_t i = 0; i < assignments->count; i++)
        assignments->has_copies |= assignment_copies(&assignments->all[i]);
    return assignments;
}

void assignments_free(Assignments *assignments)
{
    g_free(assignments->all);
    g_free(assignments->first);
    g_free(assignments);
}

bool assignments_surely_set(const Assignments *assignments, uint32_t edge, uint32_t clock)
{
    for (uint32_t i = assignments->first[edge]; i < assignments->first[edge + 1]; i++)
        if (assignments->all[i].is_sure && assignments->all[i].clock->range.min == (int32_t)clock)
            return true;
    return false;
}
