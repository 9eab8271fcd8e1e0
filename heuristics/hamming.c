/* The number of processes and variables whose value is not yet one that the error needs. */
#include "heuristics/tabled.h"

Heuristic *hamming_heuristic_new(const HeuristicRequest *request)
{
    GPtrArray *databases =
        collection_of_leaves(request->network, request->goal, NULL, request->budget);
    return tabled_heuristic_new(request, databases, 1);
}
