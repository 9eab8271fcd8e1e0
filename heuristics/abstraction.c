/* The error distance in a merge-and-shrink abstraction. */
#include "heuristics/tabled.h"

Heuristic *abstraction_heuristic_new(const HeuristicRequest *request,
                                     const AbstractionOptions *options)
{
    Database *database = database_build(request->network, request->goal, options, request->budget);
    return tabled_heuristic_new(request, database, UINT32_MAX);
}
