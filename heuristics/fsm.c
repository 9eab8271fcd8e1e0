/* The sum, over the processes, of the distance to an error location in that automaton alone. In a
 * net, each component counts as a process. */
#include "heuristics/tabled.h"

Heuristic *fsm_heuristic_new(const HeuristicRequest *request)
{
    const Network *network = request->network;
    g_autofree bool *locations = g_new0(bool, network->cell_count + 1);
    for (uint32_t p = 0; p < network->process_count; p++)
        locations[network->processes[p].cell] = true;
    GPtrArray *databases = collection_of_leaves(network, request->goal,
                                                network->net ? NULL : locations, request->budget);
    return tabled_heuristic_new(request, databases, UINT32_MAX);
}
