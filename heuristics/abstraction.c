/* The error distances in merge-and-shrink abstractions. */
#include "heuristics/tabled.h"

Heuristic *abstraction_heuristic_new(const HeuristicRequest *request,
                                     const AbstractionOptions *options)
{
    GPtrArray *databases =
        collection_build(request->network, request->goal, options, request->budget);
    return tabled_heuristic_new(request, databases, UINT32_MAX);
}
