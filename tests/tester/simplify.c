#include "tests/tester/simplify.h"

#include "tests/tester/simplify_net.h"

#include <string.h>

/* Each function offers its edits in turn, and says whether one of them was the wanted one. */
typedef struct {
    Network *network;
    ExprPool *pool;
    uint32_t to_pass; /* edits before the wanted one */
} Editor;

static bool is_wanted(Editor *editor, bool is_possible)
{
    return is_possible && editor->to_pass-- == 0;
}

#define REMOVE(items, count, index)                                                                \
    memmove((items) + (index), (items) + (index) + 1, (--(count) - (index)) * sizeof *(items))

static bool remove_part(Editor *editor)
{
    Network *network = editor->network;
    for (uint32_t e = 0; e < network->edge_count; e++)
        if (is_wanted(editor, true))
            return REMOVE(network->edges, network->edge_count, e);
    for (uint32_t v = 0; v < network->vector_count; v++)
        if (is_wanted(editor, true))
            return REMOVE(network->vectors, network->vector_count, v);
    return false;
}

/* A statement may not stay without an earlier one, which may have written its temps. */
static bool keep_operand(Editor *editor, const Expr **expr)
{
    const Expr *whole = *expr;
    ExprJoin *join = whole->kind == EXPR_AND        ? expr_and
                     : whole->kind == EXPR_OR       ? expr_or
                     : whole->kind == EXPR_SEQUENCE ? expr_sequence
                                                    : NULL;
    if (!join || (whole->kind == EXPR_SEQUENCE && (whole->flags & EXPR_WRITES_TEMP)))
        return false;
    const Expr *parts[] = {whole->operands[0], whole->operands[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (is_wanted(editor, true))
            return (*expr = parts[i]);
        if (keep_operand(editor, &parts[i]))
            return (*expr = join(editor->pool, parts[0], parts[1]));
    }
    return false;
}

static bool simplify_expr(Editor *editor, const Expr **expr, int32_t neutral)
{
    if (is_wanted(editor, !expr_is_constant(*expr)))
        return (*expr = expr_constant(editor->pool, neutral));
    return keep_operand(editor, expr);
}

static bool remove_constraint(Editor *editor, const Constraint *constraints, uint32_t *count)
{
    for (uint32_t i = 0; i < *count; i++)
        if (is_wanted(editor, true))
            return REMOVE((Constraint *)constraints, *count, i);
    return false;
}

static bool simplify_guard(Editor *editor, Guard *guard)
{
    return simplify_expr(editor, &guard->data, 1) ||
           remove_constraint(editor, guard->bounds, &guard->bound_count) ||
           remove_constraint(editor, guard->rates, &guard->rate_count);
}

static bool clear_flag(Editor *editor, bool *flag)
{
    bool clears = is_wanted(editor, *flag);
    *flag &= !clears;
    return clears;
}

static bool clear_priority(Editor *editor, int32_t *priority)
{
    bool clears = is_wanted(editor, *priority != 0);
    *priority = clears ? 0 : *priority;
    return clears;
}

/* Starts the process after the edge. Only forwards, so that shrinking ends. */
static bool start_later(Editor *editor, const Edge *edge)
{
    Location *locations = editor->network->processes[edge->process].locations;
    if (!is_wanted(editor, locations[edge->source].is_initial && edge->target > edge->source))
        return false;
    locations[edge->source].is_initial = false;
    return locations[edge->target].is_initial = true;
}

static bool simplify_edge(Editor *editor, Edge *edge)
{
    bool may_pass_message = edge->prepare || (edge->update->flags & EXPR_READS_TEMP);
    if (is_wanted(editor, edge->sync != SYNC_NONE && !may_pass_message)) {
        edge->sync = SYNC_NONE;
        edge->channel = NULL;
        return true;
    }
    return start_later(editor, edge) || simplify_guard(editor, &edge->guard) ||
           simplify_expr(editor, &edge->update, 0);
}

static bool simplify_process(Editor *editor, Process *process)
{
    bool has_initial = false;
    for (uint32_t l = 0; l < process->location_count; l++) {
        Location *location = &process->locations[l];
        if ((has_initial && clear_flag(editor, &location->is_initial)) ||
            clear_flag(editor, &location->is_committed) ||
            clear_flag(editor, &location->is_urgent) ||
            simplify_guard(editor, &location->invariant))
            return true;
        has_initial |= location->is_initial;
    }
    return clear_priority(editor, &process->priority);
}

static bool simplify_network(Editor *editor)
{
    Network *network = editor->network;
    for (uint32_t e = 0; e < network->edge_count; e++)
        if (simplify_edge(editor, &network->edges[e]))
            return true;
    for (uint32_t p = 0; p < network->process_count; p++)
        if (simplify_process(editor, &network->processes[p]))
            return true;
    for (uint32_t c = 0; c < network->channel_count; c++)
        if (clear_priority(editor, &network->channels[c].priority))
            return true;
    return clear_priority(editor, &network->default_priority) ||
           clear_flag(editor, &network->receiver_first) ||
           clear_flag(editor, &network->commits_all_moves);
}

/* False if some variable's range has grown, for the goal was built on the old ranges. */
static bool finish_again(Sample *sample)
{
    Network *network = sample->network;
    g_autofree Cell *before = g_memdup2(network->cells, network->cell_count * sizeof(Cell));
    for (uint32_t c = 0; c < network->cell_count; c++)
        network->cells[c].range = sample->declared_ranges[c];
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++) {
            Location *location = &network->processes[p].locations[l];
            location->first_edge = location->edge_count = 0;
        }
    network->has_priorities = network->has_stopwatches = false;
    network_finish(network);
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (!interval_includes(before[c].range, network->cells[c].range))
            return false;
    return true;
}

Simplification sample_simplify(Sample *sample, uint32_t number)
{
    Editor editor = {sample->network, sample->network->pool, number};
    if (simplify_expr(&editor, &sample->query.goal, 0))
        return SIMPLIFICATION_DONE;
    if (sample->network->net)
        return sample_simplify_net(sample, editor.to_pass);
    if (!remove_part(&editor) && !simplify_network(&editor))
        return SIMPLIFICATION_NONE;
    return finish_again(sample) ? SIMPLIFICATION_DONE : SIMPLIFICATION_SPOILT;
}
