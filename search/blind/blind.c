#include "search/blind/blind.h"

#include "search/blind/initial.h"
#include "search/blind/traversal.h"
#include "search/space.h"
#include "search/timed/timed.h"

Finding search_breadth_first(const Search *search)
{
    return traverse_breadth_first(search);
}

Finding search_depth_first(const Search *search, bool is_random)
{
    return traverse_depth_first(search, is_random);
}

Finding search_exhaustively(const Search *search)
{
    return network_is_timed(search->network) ? timed_sweep(search) : search_breadth_first(search);
}

/* A plain space that never reopens a state numbers its nodes in the order of their arrival. */
static Census plain_census(const Search *search)
{
    SpaceRequest request = {search->network, search->layout,
                            expr_constant(search->network->pool, 0), search->budget, false};
    g_autoptr(Space) space = plain_space_new(&request);
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (const Word *state;
         !budget_spent(search->budget) && (state = initial_states_next(initial));)
        space->class->start(space, state);
    Census census = {0};
    Finding *finding = &census.finding;
    while (finding->explored < space->stored && !space->has_found &&
           !budget_spent(search->budget)) {
        space->class->enter(space, finding->explored++);
        uint64_t before = census.transitions;
        for (uint32_t step = 0; step < space->step_count; step++) {
            if (space->class->fire(space, step)) {
                census.transitions++;
                space->class->store(space);
            }
        }
        census.deadlocks += census.transitions == before && !space->has_found;
        census.depth = space->depth;
    }
    census.states = finding->stored = space->stored;
    finding->path = space->has_found ? space->class->path(space) : NULL;
    finding->is_complete = !space->has_found && !budget_spent(search->budget);
    return census;
}

Census search_census(const Search *search)
{
    return network_is_timed(search->network) ? timed_census(search) : plain_census(search);
}
