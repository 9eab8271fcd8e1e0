#include "search/best_first.h"

#include "search/blind/initial.h"

enum {
    /* From a state with more steps than this, greedy search leaves by the first one that helps. */
    WIDE_STATE = 256,
};

typedef struct {
    const Search *search;
    Space *space;
    Estimator *estimator;
    Frontier *frontier;
    bool can_prune;
    uint32_t last_helpful_step;
} BestFirst;

static Estimate estimate_of(const BestFirst *best, const Word *state)
{
    return best->estimator->estimate(best->estimator, state);
}

static bool is_pruned(const BestFirst *best, Estimate estimate)
{
    return estimate.distance == UNREACHABLE && best->can_prune;
}

static void admit(BestFirst *best, Arrivals arrivals, Newcomer *newcomer)
{
    for (uint32_t i = 0; i < arrivals.count; i++) {
        newcomer->node = arrivals.nodes[i];
        frontier_add(best->frontier, newcomer);
    }
}

static void start(BestFirst *best)
{
    const Search *search = best->search;
    g_autoptr(InitialStates) states = initial_states_new(search->network, search->layout);
    for (const Word *state = initial_states_next(states);
         state && !best->space->has_found && !budget_spent(search->budget);
         state = initial_states_next(states)) {
        Newcomer newcomer = {.estimate = estimate_of(best, state)};
        if (!is_pruned(best, newcomer.estimate))
            admit(best, best->space->class->start(best->space, state), &newcomer);
    }
}

/* The estimate of the new node that the step leads to; infinite if there is none. */
static Estimate take_step(BestFirst *best, uint32_t step)
{
    static const Estimate none = {UNREACHABLE, UINT32_MAX};
    Space *space = best->space;
    const Word *state = space->class->fire(space, step);
    if (!state)
        return none;
    /* A look-up costs more than finding a known discrete state, and less than computing a zone. */
    bool is_timed = network_is_timed(best->search->network);
    Arrivals arrivals = is_timed ? (Arrivals){0} : space->class->store(space);
    if (!is_timed && arrivals.count == 0)
        return none;
    Newcomer newcomer = {0, space->depth + 1, estimate_of(best, state), space->state, state};
    if (is_pruned(best, newcomer.estimate))
        return none;
    if (is_timed)
        arrivals = space->class->store(space);
    admit(best, arrivals, &newcomer);
    return arrivals.count > 0 ? newcomer.estimate : none;
}

static void expand(BestFirst *best)
{
    for (uint32_t step = 0; step < best->space->step_count && !best->space->has_found; step++)
        take_step(best, step);
}

/* Takes steps until one helps. The node then waits for another turn, in which those bring nothing.
 */
static void expand_partly(BestFirst *best, Node node)
{
    Space *space = best->space;
    Newcomer again = {node, space->depth, .estimate = estimate_of(best, space->state)};
    for (uint32_t i = 0;
         i < space->step_count && !space->has_found && !budget_spent(best->search->budget); i++) {
        /* Helpful steps tend to be neighbours, so it goes on from where it last found one. */
        uint32_t step = (best->last_helpful_step + i) % space->step_count;
        Estimate estimate = take_step(best, step);
        if (estimate.distance < again.estimate.distance ||
            (estimate.distance == again.estimate.distance &&
             estimate.detail < again.estimate.detail)) {
            best->last_helpful_step = step;
            frontier_add(best->frontier, &again);
            return;
        }
    }
}

Finding search_best_first(const Search *search, const Guidance *guidance)
{
    const Heuristic *heuristic = guidance->heuristic;
    bool is_astar = guidance->order == ORDER_ASTAR;
    SpaceRequest request = {search->network, search->layout, search->goal, search->budget,
                            .keeps_shortest = is_astar};
    g_autoptr(Space) space = space_new(&request);
    g_autoptr(Estimator) estimator = heuristic->start(heuristic);
    g_autoptr(Frontier) frontier = frontier_new(guidance->order, search->layout, search->budget);
    BestFirst best = {search, space, estimator, frontier,
                      .can_prune =
                          !search->network->may_fault && !(search->goal->flags & EXPR_MAY_FAULT)};
    Finding finding = {.lower_bound =
                           heuristic->lower_bound == UNREACHABLE ? 0 : heuristic->lower_bound};
    start(&best);
    while (!space->has_found && !budget_spent(search->budget) &&
           space->stored <= guidance->state_limit - 1) {
        Node node = 0;
        uint32_t cost = 0;
        finding.is_complete = !frontier_take(frontier, &node, &cost);
        if (finding.is_complete)
            break;
        if (!space->class->enter(space, node))
            continue;
        if (is_astar && heuristic->is_admissible)
            finding.lower_bound = MAX(finding.lower_bound, cost);
        finding.explored++;
        if (is_astar || space->step_count <= WIDE_STATE)
            expand(&best);
        else
            expand_partly(&best, node);
    }
    finding.path = space->has_found ? space->class->path(space) : NULL;
    finding.stored = space->stored;
    return finding;
}
