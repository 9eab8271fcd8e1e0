#include "search/reduce/influence.h"

#include "base/disjoint.h"
#include "base/lists.h"
#include "models/access.h"

enum {
    PRICE_OF_EDGE = 150,
    PRICE_OF_NEED = 40,
    UNUSED = NO_PROCESS - 1,
};

/* What needs what. The nodes are the cells, of which a location stands for its process; the clocks;
 * the channels; the root; and the statements of all updates, in order. */
typedef struct {
    const Network *network;
    uint32_t first_clock, first_channel, root, node_count;
    uint32_t *leaders; /* what one variable index may name counts as one node: the last of them */
    GArray *needs;     /* a draft of lists, by node */
    uint32_t user;     /* the node whose expressions are being read */
    int32_t process;   /* whose they are, or NO_PROCESS */
    int32_t *users;    /* by node below the root: UNUSED, or as `Cone.users` */
} Influence;

static void add_need(Influence *influence, uint32_t node, uint32_t needed)
{
    lists_add(influence->needs, node, needed);
}

static void add_mutual_need(Influence *influence, uint32_t node, uint32_t other)
{
    add_need(influence, node, other);
    add_need(influence, other, node);
}

static void use(Influence *influence, uint32_t first_node, Interval numbers, bool is_changed)
{
    uint32_t *leaders = influence->leaders;
    uint32_t last = first_node + (uint32_t)numbers.max;
    for (uint32_t node = disjoint_find(leaders, first_node + (uint32_t)numbers.min); node < last;
         node = disjoint_find(leaders, node))
        disjoint_unite(leaders, node + 1, node);
    int32_t *user = &influence->users[last];
    bool is_own = numbers.min == numbers.max && (*user == UNUSED || *user == influence->process);
    *user = is_own ? influence->process : NO_PROCESS;
    (is_changed ? add_mutual_need : add_need)(influence, influence->user, last);
}

static void use_expr(Influence *influence, const Expr *expr)
{
    if (!(expr->flags & (EXPR_READS_CELL | EXPR_CHANGES_STATE | EXPR_TESTS_CLOCK)))
        return;
    for (unsigned i = 0; i < expr->operand_count; i++)
        use_expr(influence, expr->operands[i]);
    if ((expr->kind == EXPR_LOAD || expr->kind == EXPR_STORE) && expr->storage == STORAGE_CELL)
        use(influence, 0, expr->operands[0]->range, expr->kind == EXPR_STORE);
    bool names_two_clocks = expr->kind == EXPR_CLOCK_SET || expr->kind == EXPR_CLOCK_BOUND;
    if (names_two_clocks || expr->kind == EXPR_CLOCK_RATE)
        use(influence, influence->first_clock, expr->operands[0]->range,
            expr->kind == EXPR_CLOCK_SET);
    if (names_two_clocks)
        use(influence, influence->first_clock, expr->operands[1]->range, false);
}

static void use_constraints(Influence *influence, const Constraint *constraints, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        use_expr(influence, constraints[i].when);
        use_expr(influence, constraints[i].atom);
    }
}

static void use_guard(Influence *influence, const Guard *guard)
{
    use_expr(influence, guard->data);
    use_constraints(influence, guard->bounds, guard->bound_count);
    use_constraints(influence, guard->rates, guard->rate_count);
}

static bool can_fault(const Network *network, unsigned flags)
{
    return network->may_fault && flags & EXPR_MAY_FAULT;
}

static void add_statement(Influence *influence, uint32_t process, const Expr *statement)
{
    influence->user = influence->node_count++;
    use_expr(influence, statement);
    add_need(influence, influence->user, process);
    if (statement->flags & EXPR_WRITES_TEMP || can_fault(influence->network, statement->flags))
        add_need(influence, process, influence->user);
}

static void add_edge(Influence *influence, const Edge *edge, GPtrArray *statements)
{
    const Network *network = influence->network;
    uint32_t process = network->processes[edge->process].cell;
    influence->user = process;
    influence->process = (int32_t)edge->process;
    use_guard(influence, &edge->guard);
    if (edge->prepare)
        use_expr(influence, edge->prepare);
    if (edge->sync == SYNC_SEND || edge->sync == SYNC_RECEIVE) {
        use_expr(influence, edge->channel);
        use(influence, influence->first_channel, edge->channel->range, true);
    }
    if (network->may_fault && can_fault(network, edge_flags(edge)))
        add_need(influence, influence->root, process);
    g_ptr_array_set_size(statements, 0);
    expr_collect(statements, edge->update, EXPR_SEQUENCE);
    for (uint32_t i = 0; i < statements->len; i++)
        add_statement(influence, process, statements->pdata[i]);
}

/* Whether being there can hold up time or the other processes. */
static bool holds_up(const Location *location)
{
    const Guard *invariant = &location->invariant;
    return location->is_urgent || location->is_committed || invariant->bound_count > 0 ||
           invariant->rate_count > 0 || !expr_is_constant(invariant->data) ||
           invariant->data->range.min == 0;
}

static void add_process(Influence *influence, const Process *process, bool is_root)
{
    influence->user = process->cell;
    influence->process = cell_process(influence->network, process->cell);
    for (uint32_t l = 0; l < process->location_count; l++) {
        use_guard(influence, &process->locations[l].invariant);
        is_root |= holds_up(&process->locations[l]);
    }
    if (is_root)
        add_need(influence, influence->root, process->cell);
}

static bool add_network(Influence *influence, const Expr *goal, Meter *meter)
{
    const Network *network = influence->network;
    influence->user = influence->root;
    influence->process = NO_PROCESS;
    use_expr(influence, goal);
    bool all_matter = network->has_priorities || goal->flags & EXPR_TESTS_DEADLOCK;
    for (uint32_t p = 0; p < network->process_count; p++)
        add_process(influence, &network->processes[p], all_matter);
    for (uint32_t c = 0; c < network->channel_count; c++)
        if (network->channels[c].is_urgent)
            add_need(influence, influence->root, influence->first_channel + c);
    for (uint32_t v = 0; v < network->vector_count; v++) {
        const Participant *participants = network->vectors[v].participants;
        for (uint32_t i = 1; i < network->vectors[v].count; i++)
            add_mutual_need(influence, network->processes[participants[0].process].cell,
                            network->processes[participants[i].process].cell);
    }
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (uint32_t e = 0; e < network->edge_count; e++) {
        uint32_t before = influence->needs->len;
        add_edge(influence, &network->edges[e], statements);
        if (!meter_count(meter, PRICE_OF_EDGE + PRICE_OF_NEED * (influence->needs->len - before),
                         0))
            return false;
    }
    return true;
}

static uint32_t leader(const Influence *influence, uint32_t node)
{
    return node < influence->root ? disjoint_find(influence->leaders, node) : node;
}

/* By node, whether the root needs it. */
static bool *close_needs(const Influence *influence, Arena *arena)
{
    for (uint32_t i = 0; i < influence->needs->len; i++) {
        ListEntry *need = &g_array_index(influence->needs, ListEntry, i);
        *need = (ListEntry){leader(influence, need->key), leader(influence, need->item)};
    }
    const List *needs = lists_finish(influence->needs, influence->node_count, arena);
    bool *is_needed = ARENA_NEW(arena, bool, influence->node_count);
    uint32_t *stack = ARENA_NEW(arena, uint32_t, influence->node_count);
    stack[0] = influence->root;
    for (uint32_t height = 1; height > 0;) {
        List needed = needs[stack[--height]];
        FOR_EACH_ITEM (node, needed) {
            if (!is_needed[node])
                stack[height++] = node;
            is_needed[node] = true;
        }
    }
    for (uint32_t node = 0; node < influence->root; node++)
        is_needed[node] = is_needed[leader(influence, node)];
    return is_needed;
}

bool influence_find(const Network *network, const Expr *goal, Cone *cone, Arena *arena,
                    Meter *meter)
{
    uint32_t first_channel = network->cell_count + network->clock_count;
    uint32_t root = first_channel + network->channel_count;
    g_autofree uint32_t *leaders = disjoint_new(root);
    g_autoptr(GArray) needs = lists_draft();
    int32_t *users = ARENA_NEW(arena, int32_t, root);
    for (uint32_t node = 0; node < root; node++)
        users[node] = UNUSED;
    Influence influence = {network, network->cell_count, first_channel, root, root + 1,
                           leaders, .needs = needs,      .users = users};
    if (!add_network(&influence, goal, meter))
        return false;
    const bool *is_needed = close_needs(&influence, arena);
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (!is_needed[c] || leaders[c] != c || users[c] == UNUSED ||
            network->cells[c].kind == CELL_LOCATION || interval_size(network->cells[c].range) == 1)
            users[c] = NO_PROCESS;
    *cone = (Cone){is_needed, is_needed + root + 1, users,
                   memchr(is_needed + influence.first_clock + 1, true, network->clock_count - 1)};
    return true;
}
