#include "search/best_first.h"

#include "base/heap.h"
#include "search/blind/initial.h"
#include "search/space.h"
int knob(const char *name, int otherwise);

enum {
    /* From a state with more steps than this, greedy search leaves by the first one that helps. */
    WIDE_STATE = 64,
    GUARDED_GROWTH = 1 << 16, /* entries; a larger open list asks the budget before it grows */
};

typedef struct {
    const Search *search;
    Order order;
    Space *space;
    Estimator *estimator;
    bool can_prune;
    Heap open;
    uint64_t arrival_count;
    uint32_t last_helpful_step;
    Finding finding;
    int tie;
} BestFirst;

static HeapEntry entry_for(BestFirst *best, Node node, uint32_t depth, Estimate estimate)
{
    uint64_t arrival = best->arrival_count++;
    /* No estimate steers beyond here, and breadth first meets the fewest zones. */
    if (estimate.distance == UNREACHABLE)
        return (HeapEntry){UINT64_MAX, arrival, node};
    uint64_t h = estimate.distance, d = estimate.detail;
    if (best->order == ORDER_GREEDY)
        switch (best->tie) {
        case 0:
            return (HeapEntry){h << 32 | d, ~arrival, node};
        case 1:
            return (HeapEntry){h << 32 | d, arrival, node};
        case 2:
            return (HeapEntry){h << 32, ~arrival, node};
        case 3:
            return (HeapEntry){h << 32, arrival, node};
        case 4:
            return (HeapEntry){h << 32 | d, (uint64_t)depth << 32 | (uint32_t)~arrival, node};
        case 5:
            return (HeapEntry){d << 32 | h, ~arrival, node};
        case 6:
            return (HeapEntry){d << 32 | h, arrival, node};
        }
    return (HeapEntry){(h + depth) << 32 | h, d << 32 | (uint32_t)~arrival, node};
}

static void open_nodes(BestFirst *best, Arrivals arrivals, uint32_t depth, Estimate estimate)
{
    Heap *open = &best->open;
    for (uint32_t i = 0; i < arrivals.count; i++) {
        if (open->count == open->capacity && open->count >= GUARDED_GROWTH &&
            !budget_allows(best->search->budget, open->capacity * sizeof(HeapEntry)))
            return;
        heap_push(open, entry_for(best, arrivals.nodes[i], depth, estimate));
    }
}

static bool is_pruned(const BestFirst *best, Estimate estimate)
{
    return estimate.distance == UNREACHABLE && best->can_prune;
}

static uint32_t start(BestFirst *best)
{
    const Search *search = best->search;
    g_autoptr(InitialStates) states = initial_states_new(search->network, search->layout);
    uint32_t least = UNREACHABLE;
    const Word *state = NULL;
    while (!best->space->has_found && !budget_spent(search->budget) &&
           (state = initial_states_next(states))) {
        Estimate estimate = best->estimator->estimate(best->estimator, state);
        least = MIN(least, estimate.distance);
        if (!is_pruned(best, estimate))
            open_nodes(best, best->space->class->start(best->space, state), 0, estimate);
    }
    return least;
}

/* Returns whether the step has led to a new node. */
static bool take_step(BestFirst *best, uint32_t step)
{
    Space *space = best->space;
    const Word *state = space->class->fire(space, step);
    if (!state)
        return false;
    /* A look-up costs more than finding a known discrete state, and less than computing a zone. */
    bool is_timed = network_is_timed(best->search->network);
    Arrivals arrivals = is_timed ? (Arrivals){0} : space->class->store(space);
    if (!is_timed && arrivals.count == 0)
        return false;
    Estimate estimate = best->estimator->estimate(best->estimator, state);
    if (is_pruned(best, estimate))
        return false;
    if (is_timed)
        arrivals = space->class->store(space);
    open_nodes(best, arrivals, space->depth + 1, estimate);
    return arrivals.count > 0;
}

static void expand(BestFirst *best, HeapEntry entry)
{
    Space *space = best->space;
    uint32_t count = space->step_count;
    bool leaves_early = best->order == ORDER_GREEDY && count > WIDE_STATE;
    /* Helpful steps tend to be neighbours, so the search goes on from where it last found one. */
    uint32_t step = leaves_early ? best->last_helpful_step % count : 0;
    for (uint32_t taken = 0; taken < count && !space->has_found; taken++) {
        if (take_step(best, step) && leaves_early && best->open.count > 0 &&
            best->open.entries[0].rank < entry.rank) {
            /* The node waits for another turn, in which the steps taken so far bring nothing new.
             */
            best->last_helpful_step = step;
            heap_push(&best->open, entry);
            return;
        }
        step = step + 1 == count ? 0 : step + 1;
    }
}

Finding search_best_first(const Search *search, Order order, const Heuristic *heuristic,
                          uint32_t *initial_estimate)
{
    SpaceRequest request = {search->network, search->layout, search->goal, search->budget,
                            .keeps_shortest = order == ORDER_ASTAR};
    g_autoptr(Space) space = space_new(&request);
    g_autoptr(Estimator) estimator = heuristic->start(heuristic);
    BestFirst best = {search,
                      order,
                      space,
                      estimator,
                      .can_prune =
                          !search->network->may_fault && !(search->goal->flags & EXPR_MAY_FAULT),
                      .tie = knob("TIE", 0)};
    Finding *finding = &best.finding;
    finding->lower_bound = heuristic->lower_bound == UNREACHABLE ? 0 : heuristic->lower_bound;
    *initial_estimate = start(&best);
    while (best.open.count > 0 && !space->has_found && !budget_spent(search->budget)) {
        HeapEntry entry = heap_pop(&best.open);
        if (!space->class->enter(space, entry.item))
            continue;
        if (order == ORDER_ASTAR && heuristic->is_admissible && entry.rank != UINT64_MAX)
            finding->lower_bound = MAX(finding->lower_bound, entry.rank >> 32);
        finding->explored++;
        expand(&best, entry);
    }
    finding->path = space->has_found ? space->class->path(space) : NULL;
    finding->is_complete = !space->has_found && !budget_spent(search->budget);
    finding->stored = space->stored;
    heap_clear(&best.open);
    return *finding;
}
