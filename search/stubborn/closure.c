#include "search/stubborn/closure.h"

#include "search/stubborn/scapegoat.h"

enum {
    PRICE_OF_VISIT = 5,
};

typedef struct {
    Mark is_member, is_shielded, is_frozen;
    Mark is_in_block; /* in the first edge of a committed location */
} EdgeMarks;

typedef struct {
    Mark is_shielded, is_pinned;
    Mark is_junction_shielded, is_junction_pinned; /* in the first port of a wide junction */
} PortMarks;

typedef struct {
    uint32_t *items;
    uint32_t count;
} Stack;

struct Closure {
    const Dependence *dependence;
    const Footprints *prints;
    const Wiring *wiring;
    const Network *network;
    Probe *probe;
    bool is_persistent;
    uint64_t work;

    Mark stamp;
    uint64_t step_count; /* of those that start with a member */
    EdgeMarks *edges;
    PortMarks *ports;
    Mark *has_causers, *has_fearers; /* by trend */
    bool has_entangled, has_block, has_visible_effect, has_visible;

    /* Scapegoats are chosen last, when most is known about what they would add. */
    Stack members, freezing, disabled;
    uint32_t blamed; /* of the disabled, which take their turns in order */
};

Closure *closure_new(Probe *probe)
{
    const Dependence *dependence = probe->dependence;
    const Network *network = dependence->network;
    Closure *closure = g_new0(Closure, 1);
    closure->dependence = dependence;
    closure->wiring = dependence->wiring;
    closure->network = network;
    closure->prints = &dependence->footprints;
    closure->probe = probe;
    closure->edges = g_new0(EdgeMarks, network->edge_count);
    closure->ports = g_new0(PortMarks, dependence->wiring->port_count);
    closure->has_causers = g_new0(Mark, trend_count(network));
    closure->has_fearers = g_new0(Mark, trend_count(network));
    closure->members.items = g_new(uint32_t, network->edge_count);
    closure->freezing.items = g_new(uint32_t, network->edge_count);
    closure->disabled.items = g_new(uint32_t, network->edge_count);
    return closure;
}

void closure_free(Closure *closure)
{
    g_free(closure->edges);
    g_free(closure->ports);
    g_free(closure->has_causers);
    g_free(closure->has_fearers);
    g_free(closure->members.items);
    g_free(closure->freezing.items);
    g_free(closure->disabled.items);
    g_free(closure);
}

void closure_start(Closure *closure, bool is_persistent)
{
    closure->is_persistent = is_persistent;
    if (++closure->stamp == 0) {
        memset(closure->edges, 0, closure->network->edge_count * sizeof(EdgeMarks));
        memset(closure->ports, 0, closure->wiring->port_count * sizeof(PortMarks));
        memset(closure->has_causers, 0, trend_count(closure->network) * sizeof(Mark));
        memset(closure->has_fearers, 0, trend_count(closure->network) * sizeof(Mark));
        closure->stamp++;
    }
    closure->step_count = closure->blamed = 0;
    closure->has_entangled = closure->has_block = false;
    closure->has_visible_effect = closure->has_visible = false;
    closure->members.count = closure->freezing.count = closure->disabled.count = 0;
}

/* Sets the mark, and says whether that is news. */
static bool mark(Closure *closure, Mark *target)
{
    bool is_news = *target != closure->stamp;
    *target = closure->stamp;
    closure->work += PRICE_OF_VISIT;
    return is_news;
}

static void push(Stack *stack, uint32_t edge)
{
    stack->items[stack->count++] = edge;
}

static void freeze(Closure *closure, uint32_t edge)
{
    if (mark(closure, &closure->edges[edge].is_frozen))
        push(&closure->freezing, edge);
}

/* Steps outside the set will leave a disabled edge so, and commute with an enabled one. */
static inline void shield(Closure *closure, uint32_t edge)
{
    if (!mark(closure, &closure->edges[edge].is_shielded))
        return;
    bool seems_disabled = closure->dependence->edges[edge].is_solitary
                              ? closure->probe->step_counts[edge] == 0
                              : probe_is_disabled(closure->probe, edge);
    if (seems_disabled)
        push(&closure->disabled, edge);
    else
        freeze(closure, edge);
}

/* Its process is elsewhere, and already has to stay there. */
static bool is_out_of_reach(const Closure *closure, const EdgeFacts *facts)
{
    return !probe_is_present(closure->probe, facts) &&
           closure->has_causers[facts->departure] == closure->stamp;
}

static inline void add_edge(Closure *closure, uint32_t edge)
{
    const EdgeFacts *facts = &closure->dependence->edges[edge];
    if (!mark(closure, &closure->edges[edge].is_member) || is_out_of_reach(closure, facts))
        return;
    closure->step_count += closure->probe->step_counts[edge];
    if (facts->is_solitary)
        shield(closure, edge);
    else
        push(&closure->members, edge);
}

void closure_add_edges(Closure *closure, List edges)
{
    FOR_EACH_ITEM (edge, edges)
        add_edge(closure, edge);
}

/* A process uses none of its other edges before one of these. */
static void add_present_edges(Closure *closure, int32_t process, bool with_loops)
{
    const Location *location = probe_location(closure->probe, process);
    for (uint32_t e = location->first_edge; e < location->first_edge + location->edge_count; e++)
        if (with_loops || closure->network->edges[e].source != closure->network->edges[e].target)
            add_edge(closure, e);
}

void closure_add_causers(Closure *closure, Trend trend)
{
    if (!mark(closure, &closure->has_causers[trend]))
        return;
    int32_t process = cell_process(closure->network, trend_cell(trend));
    if (process == NO_PROCESS)
        closure_add_edges(closure, closure->prints->causers[trend]);
    else
        add_present_edges(closure, process, false);
}

void closure_add_fearers(Closure *closure, Trend trend)
{
    if (!mark(closure, &closure->has_fearers[trend]))
        return;
    int32_t process = cell_process(closure->network, trend_cell(trend));
    if (process != NO_PROCESS) {
        closure->has_causers[trend] = closure->stamp;
        add_present_edges(closure, process, true);
    }
    closure_add_edges(closure, closure->prints->fearers[trend]);
}

static void add_all_causers(Closure *closure, List trends)
{
    FOR_EACH_ITEM (trend, trends)
        closure_add_causers(closure, trend);
}

/* Steps outside the set will not take the edge's process away. A net's one process stays anyway. */
static void hold_process(Closure *closure, uint32_t edge)
{
    if (!closure->network->net)
        closure_add_causers(closure, closure->dependence->edges[edge].departure);
}

/* They will not disable the edge. */
static void add_threats(Closure *closure, uint32_t edge)
{
    hold_process(closure, edge);
    add_all_causers(closure, closure->prints->fears[edge]);
}

void closure_add_key(Closure *closure, const Move *moves, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        add_edge(closure, moves[i].edge);
        add_threats(closure, moves[i].edge);
    }
    closure_add_edges(closure, closure->dependence->trapping);
}

static void shield_port(Closure *closure, uint32_t port)
{
    if (mark(closure, &closure->ports[port].is_shielded))
        FOR_EACH_ITEM (edge, closure->wiring->port_edges[port])
            shield(closure, edge);
}

/* A wide junction is dealt with once for all of its edges, which keeps the cost linear. */
static bool is_wide(Port port)
{
    return port.is_elastic || port.end - port.first > 2;
}

/* For the steps in which the enabled `edge` plays the part `own`. */
static void shield_junction(Closure *closure, uint32_t edge, uint32_t own)
{
    const Port *ports = closure->wiring->ports;
    if (is_wide(ports[own]) &&
        !mark(closure, &closure->ports[ports[own].first].is_junction_shielded))
        return;
    for (uint32_t port = ports[own].first; port < ports[own].end; port++)
        if (!ports[port].is_weak && probe_is_idle(closure->probe, port)) {
            shield_port(closure, port);
            return;
        }
    shield(closure, edge);
    for (uint32_t port = ports[own].first; port < ports[own].end; port++)
        if (port != own || is_wide(ports[own]))
            shield_port(closure, port);
}

static void settle_member(Closure *closure, uint32_t edge)
{
    if (closure->dependence->edges[edge].may_fault || probe_is_disabled(closure->probe, edge))
        shield(closure, edge);
    if (!probe_is_disabled(closure->probe, edge))
        FOR_EACH_ITEM (port, closure->wiring->edge_ports[edge])
            shield_junction(closure, edge, port);
}

/* For an edge that a block may take later: steps outside the set will not enable it either. */
static void pin(Closure *closure, uint32_t edge)
{
    freeze(closure, edge);
    hold_process(closure, edge);
    FOR_EACH_ITEM (trend, closure->prints->fears[edge])
        closure_add_causers(closure, trend_reversed(closure->network, trend));
}

static void pin_partners(Closure *closure, uint32_t edge)
{
    const Wiring *wiring = closure->wiring;
    FOR_EACH_ITEM (own, wiring->edge_ports[edge]) {
        Port junction = wiring->ports[own];
        if (is_wide(junction) && !mark(closure, &closure->ports[junction.first].is_junction_pinned))
            continue;
        for (uint32_t port = junction.first; port < junction.end; port++)
            if ((port != own || is_wide(junction)) &&
                mark(closure, &closure->ports[port].is_pinned))
                FOR_EACH_ITEM (partner, wiring->port_edges[port])
                    pin(closure, partner);
    }
}

/* What follows in a block is not known yet, so all that may follow has to commute. */
static void pin_block(Closure *closure, const Location *committed)
{
    closure->has_block = true;
    if (committed->edge_count == 0 ||
        !mark(closure, &closure->edges[committed->first_edge].is_in_block))
        return;
    for (uint32_t i = 0; i < committed->edge_count; i++) {
        pin(closure, committed->first_edge + i);
        pin_partners(closure, committed->first_edge + i);
    }
}

static void add_conflicts(Closure *closure, uint32_t number)
{
    const Dependence *dependence = closure->dependence;
    const Edge *edge = &closure->network->edges[number];
    FOR_EACH_ITEM (trend, closure->prints->causes[number])
        closure_add_fearers(closure, trend);
    if (closure->is_persistent)
        add_threats(closure, number);
    else
        add_all_causers(closure, closure->prints->depends[number]);
    if (dependence->edges[number].is_entangled && !closure->has_entangled) {
        closure->has_entangled = true;
        closure_add_edges(closure, dependence->entangled);
    }
    closure->has_visible_effect |=
        dependence->edges[number].is_visible || dependence->goal->flags & EXPR_TESTS_DEADLOCK;
    if (edge_target(closure->network, edge)->is_committed)
        pin_block(closure, edge_target(closure->network, edge));
}

static void blame_scapegoat(Closure *closure, uint32_t edge)
{
    List cures;
    if (scapegoat_choose(closure->probe, edge, (Covered){closure->has_causers, closure->stamp},
                         &cures))
        add_all_causers(closure, cures);
    else
        freeze(closure, edge);
}

bool closure_close(Closure *closure, uint32_t limit)
{
    while (closure->step_count < limit) {
        if (closure->freezing.count > 0) {
            add_conflicts(closure, closure->freezing.items[--closure->freezing.count]);
        } else if (closure->members.count > 0) {
            settle_member(closure, closure->members.items[--closure->members.count]);
        } else if (closure->has_block && closure->has_visible_effect && !closure->has_visible) {
            closure->has_visible = true;
            closure_add_edges(closure, closure->dependence->visible);
        } else if (closure->disabled.count > closure->blamed) {
            blame_scapegoat(closure, closure->disabled.items[closure->blamed++]);
        } else {
            return true;
        }
    }
    return false;
}

bool closure_contains(const Closure *closure, uint32_t edge)
{
    return closure->edges[edge].is_member == closure->stamp;
}

uint64_t closure_take_work(Closure *closure)
{
    uint64_t work = closure->work + closure->probe->work;
    closure->work = closure->probe->work = 0;
    return work;
}
