#include "search/stubborn/dependence.h"

#include "models/access.h"

enum {
    PRICE_OF_EDGE = 100,
    PRICE_OF_GOAL_NODE = 100,
};

static GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static bool is_weak(const Wiring *wiring, uint32_t edge)
{
    FOR_EACH_ITEM (port, wiring->edge_ports[edge])
        if (wiring->ports[port].is_weak)
            return true;
    return false;
}

static bool is_urgent(const Network *network, const Edge *edge)
{
    if (!edge->channel || !network_is_timed(network))
        return false;
    FOR_EACH_NUMBER (channel, edge->channel)
        if (network->channels[channel].is_urgent)
            return true;
    return false;
}

static bool is_trivial(const Guard *guard)
{
    return expr_is_constant(guard->data) && guard->data->range.min && guard->bound_count == 0 &&
           guard->rate_count == 0;
}

/* The cells and locations that count even in the steps that do not use them. */
typedef struct {
    bool *cells;
    bool *locations;
    uint32_t *first_location; /* by process */
} Watch;

static void mark_cells(Access access, void *marks)
{
    FOR_EACH_CELL (cell, access)
        ((bool *)marks)[cell] = true;
}

static bool watch_location(Dependence *dependence, const Location *location, bool *cells)
{
    const Network *network = dependence->network;
    const Guard *invariant = &location->invariant;
    guard_visit_accesses(invariant, mark_cells, cells);
    dependence->may_block |= !is_trivial(&(Guard){.data = invariant->data});
    bool is_watched = !is_trivial(invariant) || (location->is_urgent && network_is_timed(network));
    for (uint32_t e = location->first_edge; e < location->first_edge + location->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        if (is_weak(dependence->wiring, e) || is_urgent(network, edge)) {
            guard_visit_accesses(&edge->guard, mark_cells, cells);
            expr_visit_accesses(edge->channel, mark_cells, cells);
            is_watched = true;
        }
    }
    return is_watched;
}

static Watch watch_new(Dependence *dependence, Arena *arena)
{
    const Network *network = dependence->network;
    Watch watch = {ARENA_NEW(arena, bool, network->cell_count),
                   .first_location = ARENA_NEW(arena, uint32_t, network->process_count + 1)};
    for (uint32_t p = 0; p < network->process_count; p++)
        watch.first_location[p + 1] =
            watch.first_location[p] + network->processes[p].location_count;
    watch.locations = ARENA_NEW(arena, bool, watch.first_location[network->process_count]);
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++)
            watch.locations[watch.first_location[p] + l] =
                watch_location(dependence, &network->processes[p].locations[l], watch.cells);
    return watch;
}

static bool changes_any(const Wiring *wiring, uint32_t number, const bool *cells)
{
    const Edge *edge = &wiring->network->edges[number];
    FOR_EACH_ITEM (cell, wiring->writes[number])
        if (cells[cell])
            return true;
    return edge->source != edge->target && cells[wiring->network->processes[edge->process].cell];
}

static bool is_elastic(const Wiring *wiring, uint32_t edge)
{
    FOR_EACH_ITEM (port, wiring->edge_ports[edge])
        if (wiring->ports[port].is_elastic)
            return true;
    return false;
}

static bool is_entangled(const Wiring *wiring, const Watch *watch, uint32_t number)
{
    const Edge *edge = &wiring->network->edges[number];
    const bool *locations = watch->locations + watch->first_location[edge->process];
    return edge->guard.bound_count > 0 || edge->update->flags & EXPR_SETS_CLOCK ||
           (edge->source != edge->target && (locations[edge->source] || locations[edge->target])) ||
           changes_any(wiring, number, watch->cells) || is_elastic(wiring, number);
}

static bool invariants_may_fault(const Network *network)
{
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++)
            if (guard_flags(&network->processes[p].locations[l].invariant) & EXPR_MAY_FAULT)
                return true;
    return false;
}

static void study_edges(Dependence *dependence, const Watch *watch, Budget *budget)
{
    const Network *network = dependence->network;
    const Wiring *wiring = dependence->wiring;
    EdgeFacts *all = ARENA_NEW(wiring->arena, EdgeFacts, network->edge_count);
    g_autoptr(GArray) entangled = numbers_new();
    g_autoptr(GArray) visible = numbers_new();
    g_autoptr(GArray) faulting = numbers_new();
    bool has_faulty_invariants = invariants_may_fault(network);
    /* Each user of the dependence will take the goal apart. */
    Meter meter = {budget, .work = (uint64_t)PRICE_OF_GOAL_NODE * dependence->goal->size};
    for (uint32_t e = 0; e < network->edge_count && meter_count(&meter, PRICE_OF_EDGE, 0); e++) {
        EdgeFacts *facts = &all[e];
        const Edge *edge = &network->edges[e];
        facts->departure = trend_of(network, network->processes[edge->process].cell, false);
        facts->source = (int32_t)edge->source;
        facts->is_solitary = edge->sync == SYNC_NONE;
        facts->is_entangled = is_entangled(wiring, watch, e);
        facts->is_visible = changes_any(wiring, e, dependence->is_goal_cell) ||
                            (facts->is_entangled && dependence->goal->flags & EXPR_TESTS_CLOCK);
        facts->may_fault = network->may_fault && (edge_flags(edge) & EXPR_MAY_FAULT ||
                                                  (facts->is_entangled && has_faulty_invariants));
        g_array_append_vals(entangled, &e, facts->is_entangled);
        g_array_append_vals(visible, &e, facts->is_visible);
        g_array_append_vals(faulting, &e, facts->may_fault);
    }
    dependence->edges = all;
    dependence->entangled = list_of(entangled, wiring->arena);
    dependence->visible = list_of(visible, wiring->arena);
    dependence->faulting = list_of(faulting, wiring->arena);
}

static bool may_trap(const Dependence *dependence, const Location *location)
{
    for (uint32_t i = 0; i < location->edge_count && !dependence->may_block; i++) {
        const Edge *edge = &dependence->network->edges[location->first_edge + i];
        if (edge->sync == SYNC_NONE && is_trivial(&edge->guard))
            return false;
    }
    return true;
}

static void find_traps(Dependence *dependence)
{
    const Network *network = dependence->network;
    g_autoptr(GArray) trapping = numbers_new();
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Location *target = edge_target(network, &network->edges[e]);
        g_array_append_vals(trapping, &e, target->is_committed && may_trap(dependence, target));
    }
    dependence->trapping = list_of(trapping, dependence->wiring->arena);
}

static void study_processes(Dependence *dependence, Watch *watch)
{
    const Network *network = dependence->network;
    g_autoptr(GArray) committing = numbers_new();
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        bool commits = false;
        for (uint32_t l = 0; l < process->location_count; l++) {
            commits |= process->locations[l].is_committed;
            watch->cells[process->cell] |= watch->locations[watch->first_location[p] + l];
        }
        g_array_append_vals(committing, &p, commits);
    }
    dependence->committing = list_of(committing, dependence->wiring->arena);
    dependence->is_watched = watch->cells;
}

static void study_goal(Dependence *dependence, Arena *arena)
{
    bool *is_read = ARENA_NEW(arena, bool, dependence->network->cell_count);
    expr_visit_accesses(dependence->goal, mark_cells, is_read);
    dependence->is_goal_cell = is_read;
}

Dependence *dependence_new(const Network *network, const Expr *goal, Budget *budget)
{
    if (network->has_priorities || (network_is_timed(network) && goal->flags & EXPR_TESTS_DEADLOCK))
        return NULL;
    Wiring *wiring = wiring_new(network, budget);
    if (!wiring)
        return NULL;
    Dependence *dependence = ARENA_NEW(wiring->arena, Dependence, 1);
    *dependence = (Dependence){.network = network, .goal = goal, .wiring = wiring};
    dependence->footprints = footprints_of(network, wiring->arena, budget);
    study_goal(dependence, wiring->arena);
    Watch watch = watch_new(dependence, wiring->arena);
    study_edges(dependence, &watch, budget);
    study_processes(dependence, &watch);
    if (goal->flags & EXPR_TESTS_DEADLOCK)
        find_traps(dependence);
    if (budget_spent(budget))
        g_clear_pointer(&dependence, dependence_free);
    return dependence;
}

Dependence *dependence_for(const Search *search, const Expr *goal)
{
    bool is_wanted = search->reductions & REDUCE_STUBBORN;
    return is_wanted ? dependence_new(search->network, goal, search->budget) : NULL;
}

void dependence_free(Dependence *dependence)
{
    wiring_free(dependence->wiring);
}
