/* The number of processes and variables whose value is not yet one that the error needs. */
#include "heuristics/tabled.h"

Heuristic *hamming_heuristic_new(const HeuristicRequest *request)
{
    return tabled_heuristic_new(request, unmerged_database_new(request, NULL), 1);
}
