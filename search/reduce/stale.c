#include "search/reduce/stale.h"

#include "models/access.h"

enum {
    MOST_VARIABLES = 64, /* of one process */
    PRICE_OF_EDGE = 150,
    PRICE_OF_EXPR = 5,
};

/* A bit for each variable of the process at hand. */
typedef uint64_t Variables;

typedef struct {
    Variables read;     /* possibly before it writes them */
    Variables written;  /* possibly */
    Variables replaced; /* surely */
    Variables settled;  /* it leaves a constant in them */
    Variables reset;    /* and that is the initial value */
} Use;

typedef struct {
    const Network *network;
    Variables *bits; /* by cell; 0 unless it is such a variable */
    Use *uses;       /* by edge */
    Use *use;        /* the one being filled */
    GArray *resets;  /* a draft of lists, by edge */
    bool has_gain;
    Meter *meter;
} Staleness;

static void note_access(Access access, void *data)
{
    const Staleness *staleness = data;
    Variables bit = access.storage == STORAGE_CELL ? staleness->bits[access.first] : 0;
    Use *use = staleness->use;
    if (access.is_write) {
        use->written |= bit;
        use->settled &= ~bit;
        use->reset &= ~bit;
    } else {
        use->read |= bit & ~use->replaced;
    }
}

static void note_statement(Staleness *staleness, const Expr *statement)
{
    if (statement->kind == EXPR_SEQUENCE) {
        note_statement(staleness, statement->operands[0]);
        note_statement(staleness, statement->operands[1]);
        return;
    }
    expr_visit_accesses(statement, note_access, staleness);
    if (statement->kind != EXPR_STORE || statement->storage != STORAGE_CELL)
        return;
    int32_t cell = statement->operands[0]->range.min;
    const Expr *value = statement->operands[1];
    Variables bit = staleness->bits[cell];
    staleness->use->replaced |= bit;
    if (expr_is_constant(value)) {
        staleness->use->settled |= bit;
        staleness->use->reset |=
            value->range.min == staleness->network->cells[cell].initial ? bit : 0;
    }
}

static bool note_edge(Staleness *staleness, uint32_t number)
{
    Edge edge = staleness->network->edges[number];
    const Expr *update = edge.update;
    staleness->use = &staleness->uses[number];
    guard_visit_accesses(&edge.guard, note_access, staleness);
    if (edge.channel)
        expr_visit_accesses(edge.channel, note_access, staleness);
    if (edge.prepare)
        expr_visit_accesses(edge.prepare, note_access, staleness);
    note_statement(staleness, update);
    return meter_count(
        staleness->meter,
        PRICE_OF_EDGE + (uint64_t)PRICE_OF_EXPR * (update->size + edge.guard.data->size), 0);
}

/* By location, the variables that are not stale. `arrivals` lists the edges into each. */
static Variables *find_live(Staleness *staleness, const Process *process, const List *arrivals)
{
    Variables *live = g_new(Variables, process->location_count);
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t l = 0; l < process->location_count; l++) {
        Use invariant = {0};
        staleness->use = &invariant;
        guard_visit_accesses(&process->locations[l].invariant, note_access, staleness);
        live[l] = invariant.read;
        g_array_append_val(changed, l);
    }
    staleness->use = NULL;
    for (uint32_t i = 0; i < changed->len; i++) {
        uint32_t target = g_array_index(changed, uint32_t, i);
        FOR_EACH_ITEM (edge, arrivals[target]) {
            uint32_t source = staleness->network->edges[edge].source;
            Use use = staleness->uses[edge];
            Variables news = (use.read | (live[target] & ~use.replaced)) & ~live[source];
            live[source] |= news;
            if (news)
                g_array_append_val(changed, source);
        }
    }
    return live;
}

static bool add_resets(Staleness *staleness, const Process *process, List variables)
{
    const Network *network = staleness->network;
    for (uint32_t i = 0; i < MIN(variables.count, MOST_VARIABLES); i++)
        staleness->bits[variables.items[i]] = (Variables)1 << i;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) arrivals = lists_draft();
    for (uint32_t l = 0; l < process->location_count; l++)
        for (uint32_t i = 0; i < process->locations[l].edge_count; i++) {
            uint32_t edge = process->locations[l].first_edge + i;
            lists_add(arrivals, network->edges[edge].target, edge);
            if (!note_edge(staleness, edge))
                return false;
        }
    g_autofree Variables *live =
        find_live(staleness, process, lists_finish(arrivals, process->location_count, arena));
    for (uint32_t i = 0; i < arrivals->len; i++) {
        ListEntry arrival = g_array_index(arrivals, ListEntry, i);
        Use use = staleness->uses[arrival.item];
        Variables stale = (live[network->edges[arrival.item].source] | use.written) &
                          ~live[arrival.key] & ~use.reset;
        staleness->has_gain |= (stale & ~use.settled) != 0;
        for (; stale; stale &= stale - 1)
            lists_add(staleness->resets, arrival.item, variables.items[__builtin_ctzll(stale)]);
    }
    return true;
}

const List *stale_cells(const Network *network, const int32_t *users, Arena *arena, Meter *meter)
{
    g_autoptr(GArray) owned = lists_draft();
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (users[c] != NO_PROCESS)
            lists_add(owned, (uint32_t)users[c], c);
    if (owned->len == 0)
        return NULL;
    const List *variables = lists_finish(owned, network->process_count, arena);
    g_autoptr(GArray) resets = lists_draft();
    Staleness staleness = {network, ARENA_NEW(arena, Variables, network->cell_count),
                           ARENA_NEW(arena, Use, network->edge_count), .resets = resets,
                           .meter = meter};
    for (uint32_t p = 0; p < network->process_count; p++)
        if (variables[p].count > 0 && !add_resets(&staleness, &network->processes[p], variables[p]))
            return NULL;
    return staleness.has_gain ? lists_finish(resets, network->edge_count, arena) : NULL;
}
