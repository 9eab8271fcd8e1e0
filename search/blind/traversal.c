/* Each thread has a stack or queue of the nodes in its own space. With a depth limit there are two
 * rounds. The first gives every node its least depth. The limit then hides something exactly if a
 * step from the rim faults or reaches a new node, which the second finds out. */
#include "search/blind/traversal.h"

#include "base/haste.h"
#include "base/team.h"
#include "search/blind/initial.h"
#include "search/space.h"
#include "search/stubborn/stubborn.h"

/* A small or narrow search is quicker on one thread, and then it also repeats. So one tries first,
 * and all start afresh once it has come this far. */
enum {
    EXPLORED_ALONE = UNLESS_HASTY(1 << 13, 4),
    WORTH_SHARING = UNLESS_HASTY(32, 1), /* waiting nodes */
};

typedef struct Traversal Traversal;

typedef struct {
    const Traversal *traversal;
    uint32_t number;
    Space *space;
    GArray *stack, *rim; /* of Node */
    uint32_t head;       /* breadth first, the stack is a queue that starts here */
    GRand *random;       /* or NULL */
    Stubborn *stubborn;  /* or NULL */
    Parcel incoming;
    Meter meter;
    uint64_t explored, transitions, deadlocks;
    uint32_t depth; /* of the last node */
    bool is_at_rim, has_passed_rim;
} Traverser;

struct Traversal {
    const Search *search;
    Itinerary plan;
    uint32_t threads;
    Post *post;
    Traverser *traversers[MAX_TEAM];
    Space *spaces[MAX_TEAM];
    bool may_be_outgrown, was_outgrown;
};

/* A thread makes its own, so that threads share no cache lines. */
static Traverser *traverser_new(const Traversal *traversal, uint32_t number)
{
    const Search *search = traversal->search;
    bool may_cover_shallower =
        traversal->plan.order == TRAVERSE_BREADTH_FIRST && network_is_timed(search->network);
    SpaceRequest request = space_request(search, search->depth_limit > 0 || may_cover_shallower);
    request.partition = (Partition){traversal->spaces, traversal->threads, number};
    Traverser *traverser = g_new(Traverser, 1);
    *traverser = (Traverser){traversal,
                             number,
                             space_new(&request),
                             g_array_new(FALSE, FALSE, sizeof(Node)),
                             g_array_new(FALSE, FALSE, sizeof(Node)),
                             .meter.budget = search->budget};
    if (traversal->plan.order == TRAVERSE_RANDOMLY)
        traverser->random = g_rand_new_with_seed(search->seed);
    if (traversal->plan.dependence)
        traverser->stubborn = stubborn_new(
            traversal->plan.dependence, search->layout,
            PRINCIPLE_UP_SET | (traversal->plan.ignores_faults ? 0 : PRINCIPLE_FAULTS), NULL);
    return traverser;
}

static void traverser_free(Traverser *traverser)
{
    space_free(traverser->space);
    g_array_unref(traverser->stack);
    g_array_unref(traverser->rim);
    g_clear_pointer(&traverser->random, g_rand_free);
    g_clear_pointer(&traverser->stubborn, stubborn_free);
    g_free(traverser->incoming.words);
    g_free(traverser);
}

static bool is_outgrown(const Traverser *traverser)
{
    return traverser->traversal->may_be_outgrown && traverser->explored >= EXPLORED_ALONE &&
           traverser->stack->len >= WORTH_SHARING;
}

static bool goes_on(const Traverser *traverser)
{
    const Itinerary *plan = &traverser->traversal->plan;
    bool gives_up = (plan->needs_reduction && stubborn_is_hopeless(traverser->stubborn)) ||
                    (plan->lookout && lookout_is_done(plan->lookout));
    return !traverser->space->has_found && !traverser->has_passed_rim && !gives_up &&
           !is_outgrown(traverser) && !budget_spent(traverser->meter.budget);
}

/* Puts nodes in the order in which a stack should give them. */
static void arrange(Node *nodes, uint32_t count, GRand *random)
{
    for (uint32_t i = 0; i < (random ? count : count / 2); i++) {
        uint32_t other =
            random ? (uint32_t)g_rand_int_range(random, 0, (int32_t)i + 1) : count - 1 - i;
        Node node = nodes[i];
        nodes[i] = nodes[other];
        nodes[other] = node;
    }
}

static void push(Traverser *traverser, Arrivals arrivals)
{
    GArray *stack = traverser->stack;
    meter_count(&traverser->meter, space_take_work(traverser->space), 0);
    if (arrivals.count == 0)
        return;
    traverser->has_passed_rim = traverser->is_at_rim;
    g_array_append_vals(stack, arrivals.nodes, arrivals.count);
    if (traverser->traversal->plan.order != TRAVERSE_BREADTH_FIRST)
        arrange(&g_array_index(stack, Node, stack->len - arrivals.count), arrivals.count,
                traverser->random);
}

static Node take(Traverser *traverser, GArray *waiting)
{
    if (traverser->traversal->plan.order != TRAVERSE_BREADTH_FIRST)
        return g_array_index(waiting, Node, --waiting->len);
    Node node = g_array_index(waiting, Node, traverser->head++);
    if (2 * (uint64_t)traverser->head >= waiting->len) {
        g_array_remove_range(waiting, 0, traverser->head);
        traverser->head = 0;
    }
    return node;
}

static void start(Traverser *traverser)
{
    const Search *search = traverser->traversal->search;
    Space *space = traverser->space;
    if (traverser->traversal->plan.origin) {
        push(traverser, space->class->start(space, traverser->traversal->plan.origin));
        return;
    }
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (const Word *state; goes_on(traverser) && (state = initial_states_next(initial));)
        if (space_owner(space, state) == traverser->number)
            push(traverser, space->class->start(space, state));
}

/* Gives the number of nodes that it has entered. */
static uint32_t expand(Traverser *traverser, Node node)
{
    Space *space = traverser->space;
    if (!traverser->stubborn)
        return space->class->expand(space, &node, 1);
    if (!space->class->enter(space, node))
        return 0;
    Expansion expansion = {space->state, .steps = space->steps, .step_count = space->step_count};
    const bool *is_taken = stubborn_select(traverser->stubborn, &expansion, &traverser->meter.work);
    for (uint32_t step = 0; step < space->step_count && !space->has_found; step++)
        if ((!is_taken || is_taken[step]) && space->class->fire(space, step))
            space->class->send(space, blank_note());
    return 1;
}

/* On the path to the node that was entered last. */
static void look_for_pumps(Traverser *traverser)
{
    Space *space = traverser->space;
    Lookout *lookout = traverser->traversal->plan.lookout;
    if (!lookout || space->has_found || !lookout_is_due(lookout, space->stored))
        return;
    g_autoptr(Path) path = space->class->path(space);
    lookout_look(lookout, path, space->stored);
}

static void visit(Traverser *traverser, Node node)
{
    Space *space = traverser->space;
    uint32_t limit = traverser->traversal->search->depth_limit;
    bool stops = limit > 0 && node_depth(node) >= limit && !traverser->is_at_rim;
    uint32_t entered = stops ? space->class->enter(space, node) : expand(traverser, node);
    if (stops && entered)
        g_array_append_val(traverser->rim, node);
    if (!traverser->is_at_rim) {
        traverser->explored += entered;
        traverser->meter.explored += entered;
    }
    traverser->depth = node_depth(node);
    traverser->transitions += space_own_parcel(space)->letter_count;
    traverser->deadlocks +=
        entered && !space->has_found && space_own_parcel(space)->letter_count == 0;
    post_ship_due(traverser->traversal->post, traverser->number, space->outgoing);
    push(traverser, space_receive(space, space_own_parcel(space)));
    look_for_pumps(traverser);
}

/* False at the end. */
static bool await_work(Traverser *traverser)
{
    Post *post = traverser->traversal->post;
    uint64_t level = traverser->rim->len > 0 && !traverser->is_at_rim ? 0 : NO_LATER_WORK;
    post_ship_all(post, traverser->number, traverser->space->outgoing);
    Wake wake = post_wait(post, traverser->number, &level);
    traverser->is_at_rim |= wake == WAKE_NEXT_ROUND;
    return wake != WAKE_END;
}

static void work(void *data, uint32_t number)
{
    Traversal *traversal = data;
    Traverser *traverser = traversal->traversers[number] = traverser_new(traversal, number);
    traversal->spaces[number] = traverser->space;
    start(traverser);
    while (goes_on(traverser) && !post_is_closed(traversal->post)) {
        GArray *waiting = traverser->is_at_rim ? traverser->rim : traverser->stack;
        if (post_collect(traversal->post, number, &traverser->incoming))
            push(traverser, space_receive(traverser->space, &traverser->incoming));
        else if (waiting->len > 0)
            visit(traverser, take(traverser, waiting));
        else if (!await_work(traverser))
            break;
    }
    post_close(traversal->post);
    budget_count(traverser->meter.budget, traverser->meter.work, traverser->meter.explored);
}

static void add_share(Finding *finding, const Traverser *traverser)
{
    Space *space = traverser->space;
    finding->is_complete &= goes_on(traverser);
    finding->is_cut_off |= traverser->is_at_rim && (space->has_found || traverser->has_passed_rim);
    if (space->has_found && !traverser->is_at_rim && !finding->path)
        finding->path = space->class->path(space);
    finding->explored += traverser->explored;
    finding->stored += space->stored;
}

static Census run(Traversal *traversal)
{
    traversal->post = post_new(traversal->threads);
    team_run("traverser", traversal->threads, work, traversal);
    const Traverser *first = traversal->traversers[0];
    Census census = {{.is_complete = true},
                     first->space->stored,
                     first->transitions,
                     first->deadlocks,
                     .depth = first->depth};
    traversal->was_outgrown = is_outgrown(first);
    for (uint32_t i = 0; i < traversal->threads; i++)
        add_share(&census.finding, traversal->traversers[i]);
    for (uint32_t i = 0; i < traversal->threads; i++)
        traverser_free(traversal->traversers[i]);
    post_free(traversal->post);
    return census;
}

static Finding run_depth_first(const Search *search, Itinerary plan)
{
    bool may_share = plan.order == TRAVERSE_DEPTH_FIRST && !plan.origin && search->threads > 1;
    Traversal first = {search, plan, 1, .may_be_outgrown = may_share};
    Finding alone = run(&first).finding;
    if (!first.was_outgrown || alone.path || alone.is_cut_off || budget_spent(search->budget))
        return alone;
    Finding together =
        run(&(Traversal){search, plan, .threads = MIN(search->threads, MAX_TEAM)}).finding;
    together.explored += alone.explored;
    return together;
}

static Census run_breadth_first(const Search *search, Itinerary plan)
{
    Search unlimited = *search;
    unlimited.depth_limit = 0;
    Census census = run(&(Traversal){&unlimited, plan, .threads = 1});
    const Path *path = census.finding.path;
    census.finding.lower_bound =
        path && path->end == PATH_TO_GOAL ? path_length(path) : census.depth;
    return census;
}

Census traverse(const Search *search, Itinerary itinerary)
{
    return itinerary.order == TRAVERSE_BREADTH_FIRST
               ? run_breadth_first(search, itinerary)
               : (Census){.finding = run_depth_first(search, itinerary)};
}
