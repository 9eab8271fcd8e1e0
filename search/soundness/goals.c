#include "search/soundness/goals.h"

static const Expr *compare(const Network *network, const Expr *tokens, Operator op, int32_t count)
{
    return expr_binary(network->pool, op, tokens, expr_constant(network->pool, count),
                       (Position){0});
}

static const Expr *place_has(const Network *network, uint32_t place, Operator op, int32_t count)
{
    return compare(network, network_read_cell(network, place), op, count);
}

static const Expr *join_places(const Network *network, const int32_t *marking, Operator op)
{
    uint32_t count = network->net->place_count;
    g_autofree const Expr **parts = g_new(const Expr *, count);
    for (uint32_t p = 0; p < count; p++)
        parts[p] = place_has(network, p, op, marking[p]);
    return expr_join(network->pool, expr_and, parts, count, 1);
}

/* Searches test this in every state, so the sink comes first. */
static const Expr *goal_sink_and_total(const Network *network, uint32_t sink, Operator op)
{
    uint32_t count = network->net->place_count;
    g_autofree const Expr **tokens = g_new(const Expr *, count);
    for (uint32_t p = 0; p < count; p++)
        tokens[p] = network_read_cell(network, p);
    const Expr *total = expr_join(network->pool, expr_add, tokens, count, 0);
    return expr_and(network->pool, place_has(network, sink, OP_GREATER_EQUAL, 1),
                    compare(network, total, op, 1));
}

const Expr *goal_is_complete(const Network *network, uint32_t sink)
{
    return goal_sink_and_total(network, sink, OP_LESS_EQUAL);
}

const Expr *goal_shows_flaw(const Network *network, uint32_t sink, FlawKind kind)
{
    if (kind == FLAW_LEFTOVER)
        return goal_sink_and_total(network, sink, OP_GREATER);
    return expr_and(network->pool, expr_deadlock(network->pool),
                    place_has(network, sink, OP_LESS_EQUAL, 0));
}

const Expr *goal_covers(const Network *network, const int32_t *marking)
{
    return join_places(network, marking, OP_GREATER_EQUAL);
}

const Expr *goal_equals(const Network *network, const int32_t *marking)
{
    return join_places(network, marking, OP_EQUAL);
}

const Expr *goal_enables_any(const Network *network, const GArray *transitions)
{
    g_autofree const Expr **guards = g_new(const Expr *, transitions->len);
    for (uint32_t i = 0; i < transitions->len; i++) {
        const Expr *guard = network->edges[g_array_index(transitions, uint32_t, i)].guard.data;
        guards[i] = guard ? guard : expr_constant(network->pool, 1);
    }
    return expr_join(network->pool, expr_or, guards, transitions->len, 0);
}
