#include "trace/demand.h"

#include <string.h>

Demand *demand_new(void)
{
    Demand *demand = g_new(Demand, 1);
    *demand = (Demand){differences_new(), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return demand;
}

void demand_free(Demand *demand)
{
    g_array_unref(demand->bounds);
    g_array_unref(demand->ends);
    g_free(demand);
}

static void add_guards(Demand *demand, const Scene *scene, const Candidate *candidate)
{
    Fault fault;
    for (uint32_t i = 0; i < candidate->moves->len; i++)
        scene_read_guard(scene, g_array_index(candidate->moves, Move, i), demand->bounds, &fault);
    g_array_append_val(g_array_set_size(demand->ends, 0), demand->bounds->len);
    for (uint32_t i = 0; i < candidate->refused->len; i++) {
        scene_read_guard(scene, g_array_index(candidate->refused, Move, i), demand->bounds, &fault);
        g_array_append_val(demand->ends, demand->bounds->len);
    }
}

void demand_read_guards(Demand *demand, const Scene *scene, const Candidate *candidate)
{
    g_array_set_size(demand->bounds, 0);
    add_guards(demand, scene, candidate);
}

/* A step that faults has no new state, so it asks for nothing more. */
static bool add_new_invariants(GArray *bounds, const Scene *scene, const Candidate *candidate)
{
    const Network *network = scene->network;
    if (candidate->fault.check || scene->catalog->constrained->len == 0)
        return true;
    ConcreteState *next = scene->next;
    memcpy(next->cells, scene->cells, network->cell_count * sizeof *next->cells);
    for (uint32_t c = 0; c < network->clock_count; c++)
        next->clocks[c] = mark_new(c);
    next->ticks = 1;
    Fault fault =
        scene_run(scene, &g_array_index(candidate->moves, Move, 0), candidate->moves->len, next);
    if (!fault.check && !scene_read_invariants(scene, next->cells, bounds, &fault))
        return false;
    if (fault.check)
        g_array_set_size(bounds, 0);
    for (uint32_t i = 0; i < bounds->len; i++) {
        Difference *bound = &g_array_index(bounds, Difference, i);
        *bound = difference_of_origins(*bound, next->clocks);
    }
    return true;
}

bool demand_read(Demand *demand, const Scene *scene, const Candidate *candidate)
{
    if (!add_new_invariants(g_array_set_size(demand->bounds, 0), scene, candidate))
        return false;
    add_guards(demand, scene, candidate);
    return true;
}

bool demand_is_met(const Demand *demand, const Outlook *outlook)
{
    Window open = outlook_window(outlook, demand->bounds, 0, demand_end(demand, 0));
    for (uint32_t group = 1; group < demand->ends->len && !window_is_empty(open);) {
        Window closed = outlook_window(outlook, demand->bounds, demand_end(demand, group - 1),
                                       demand_end(demand, group));
        if (closed.first > open.first || closed.last < open.first) {
            group++;
        } else if (closed.last >= open.last) {
            return false;
        } else {
            open.first = closed.last + 1;
            group = 1;
        }
    }
    return !window_is_empty(open);
}
