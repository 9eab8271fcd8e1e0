#include "search/blind/blind.h"

#include "search/blind/sweep/sweep.h"
#include "search/blind/traversal.h"
#include "search/timed/timed.h"

Finding search_breadth_first(const Search *search)
{
    if (network_is_timed(search->network))
        return timed_breadth_first(search);
    return sweep_breadth_first(search);
}

Finding search_depth_first(const Search *search, bool is_random)
{
    if (network_is_timed(search->network) || is_random || search->depth_limit > 0)
        return traverse(search,
                        (Itinerary){.order = is_random ? TRAVERSE_RANDOMLY : TRAVERSE_DEPTH_FIRST})
            .finding;
    return sweep_depth_first(search);
}

Finding search_exhaustively(const Search *search)
{
    return network_is_timed(search->network) ? timed_sweep(search) : search_breadth_first(search);
}

Census search_census(const Search *search)
{
    return network_is_timed(search->network) ? timed_census(search) : sweep_census(search);
}
