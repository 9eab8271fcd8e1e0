#include "models/zones/control.h"

static int compare_targets(const void *left, const void *right)
{
    return (int)((const Arc *)left)->target - (int)((const Arc *)right)->target;
}

static void index_arcs(Control *control, GArray *arcs)
{
    g_array_sort(arcs, compare_targets);
    control->first_arc = g_new0(uint32_t, control->point_count + 1);
    for (uint32_t i = 0; i < arcs->len; i++)
        control->first_arc[g_array_index(arcs, Arc, i).target + 1]++;
    for (uint32_t point = 0; point < control->point_count; point++)
        control->first_arc[point + 1] += control->first_arc[point];
    control->arcs = (Arc *)g_array_free(arcs, FALSE);
}

static Control control_of(const Network *network, const Process *process)
{
    Control control = {.value_count = 1, .point_count = process->location_count};
    GArray *arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    for (uint32_t l = 0; l < process->location_count; l++)
        for (uint32_t i = 0; i < process->locations[l].edge_count; i++) {
            uint32_t edge = process->locations[l].first_edge + i;
            Arc arc = {l, network->edges[edge].target, edge};
            g_array_append_val(arcs, arc);
        }
    index_arcs(&control, arcs);
    return control;
}

Control *controls_new(const Network *network)
{
    Control *controls = g_new(Control, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        controls[p] = control_of(network, &network->processes[p]);
    return controls;
}

void controls_free(Control *controls, uint32_t count)
{
    for (uint32_t p = 0; p < count; p++) {
        g_free(controls[p].arcs);
        g_free(controls[p].first_arc);
    }
    g_free(controls);
}
