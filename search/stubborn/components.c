#include "search/stubborn/components.h"

#include "search/blind/initial.h"
#include "search/space.h"
#include "search/stubborn/stubborn.h"

enum {
    PRICE_OF_ARROW = 40,
    PRICE_OF_FRAME = 80,
    PRICE_OF_SCAN = 2,
};

/* A state's rank is one of these, or else its place from 1 among the states of open components. */
enum {
    RANK_UNSEEN = 0,
    RANK_CLOSED = INT32_MAX - 1,
    RANK_LEADS_TO_WANTED = INT32_MAX, /* and is closed */
};

/* What is known of an open component, as far as one state and its descendants go. */
typedef enum {
    HAS_EXIT = 1 << 0,
    HAS_STEP = 1 << 1,
    IGNORES_NOTHING = 1 << 2,
    HAS_REDUCED_STATE = 1 << 3,
    LEADS_TO_WANTED = 1 << 4,
} Traits;

/* A step that is still to follow. */
typedef struct {
    uint32_t target;
    uint32_t first_move; /* its own are the last */
} Arrow;

typedef struct {
    uint32_t number;
    uint32_t low;          /* the least rank that it reaches */
    uint32_t first_arrow;  /* its own are the last */
    uint32_t first_inside; /* from where `inside` belongs to its component */
    Traits traits;
    uint32_t serial; /* the states entered, itself included */
} Frame;

typedef struct {
    const TerminalVisitor *visitor;
    Stubborn *stubborn; /* or NULL */
    Space *space;
    bool is_patient; /* it seeks the goal of its space, and ignoring means lacking the up-sets */
    bool needs_reduction;
    Meter meter;
    Finding finding;

    GArray *ranks;     /* by number */
    GArray *open;      /* the numbers by rank */
    GPtrArray *states; /* likewise */
    GArray *frames, *arrows, *moves;
    GArray *inside; /* the edges that were followed into open components, if those matter */
    GArray *fired;  /* the steps of one expansion */

    /* By edge: the states that had been entered when it was last in a set. Those from the root of a
     * terminal component on are all in it. */
    uint32_t *last_taken;
} Tarjan;

static uint32_t *rank_of(const Tarjan *tarjan, uint32_t number)
{
    return &g_array_index(tarjan->ranks, uint32_t, number);
}

static Frame *top_frame(const Tarjan *tarjan)
{
    return &g_array_index(tarjan->frames, Frame, tarjan->frames->len - 1);
}

static bool goes_on(const Tarjan *tarjan)
{
    bool gives_up = tarjan->needs_reduction && stubborn_is_hopeless(tarjan->stubborn);
    return !gives_up && !tarjan->finding.path && !tarjan->space->has_found &&
           !budget_spent(tarjan->meter.budget);
}

static void stop_at_top(Tarjan *tarjan)
{
    Space *space = tarjan->space;
    space->class->peek(space, top_frame(tarjan)->number);
    tarjan->finding.path = space->class->path(space);
}

static void add_arrow(Tarjan *tarjan, Node target, const Step *step)
{
    Arrow arrow = {(uint32_t)target, tarjan->moves->len};
    g_array_append_val(tarjan->arrows, arrow);
    g_array_append_vals(tarjan->moves, step->moves, step->move_count);
    for (uint32_t i = 0; i < step->move_count && tarjan->visitor->fires; i++)
        tarjan->visitor->fires[step->moves[i].edge] = true;
}

/* For the top frame, whose state is the current one. NULL takes all. */
static void take_steps(Tarjan *tarjan, const bool *is_taken)
{
    Space *space = tarjan->space;
    GArray *fired = g_array_set_size(tarjan->fired, 0);
    for (uint32_t s = 0; s < space->step_count; s++) {
        if (is_taken && !is_taken[s])
            continue;
        tarjan->last_taken[space->steps[s].moves[0].edge] = (uint32_t)tarjan->finding.explored;
        if (space->class->fire(space, s) && space->class->send(space, blank_note()))
            g_array_append_val(fired, s);
    }
    bool may_ignore = is_taken && (!tarjan->is_patient || stubborn_was_patient(tarjan->stubborn));
    top_frame(tarjan)->traits |= (is_taken ? HAS_REDUCED_STATE : 0) |
                                 (may_ignore ? 0 : IGNORES_NOTHING) |
                                 (fired->len > 0 ? HAS_STEP : 0);
    Arrivals arrivals = space_receive(space, space_own_parcel(space));
    g_array_set_size(tarjan->ranks, (guint)space->stored);
    for (uint32_t i = arrivals.count; i-- > 0;)
        add_arrow(tarjan, arrivals.nodes[i], &space->steps[g_array_index(fired, uint32_t, i)]);
    meter_count(&tarjan->meter, space_take_work(space) + (uint64_t)PRICE_OF_ARROW * fired->len, 0);
}

static const bool *select_steps(Tarjan *tarjan, const Step *key, bool insists)
{
    const Space *space = tarjan->space;
    Expansion expansion = {space->state, NULL, space->steps, space->step_count, key, insists};
    return tarjan->stubborn ? stubborn_select(tarjan->stubborn, &expansion, &tarjan->meter.work)
                            : NULL;
}

static void push_frame(Tarjan *tarjan, uint32_t number, Visit visit, uint32_t first_inside)
{
    const TerminalVisitor *visitor = tarjan->visitor;
    Space *space = tarjan->space;
    visit.state = space->class->peek(space, number);
    visit.depth = tarjan->frames->len;
    g_array_append_val(tarjan->open, number);
    g_ptr_array_add(tarjan->states, (void *)visit.state);
    *rank_of(tarjan, number) = tarjan->open->len;
    Frame frame = {number,
                   tarjan->open->len,
                   tarjan->arrows->len,
                   first_inside,
                   0,
                   (uint32_t)++tarjan->finding.explored};
    g_array_append_val(tarjan->frames, frame);
    meter_count(&tarjan->meter, PRICE_OF_FRAME, 1);

    Advice advice = visitor->enter ? visitor->enter(visitor->data, &visit) : ADVICE_WANTED;
    if (advice == ADVICE_STOP)
        stop_at_top(tarjan);
    else if (advice == ADVICE_UNWANTED)
        top_frame(tarjan)->traits = HAS_EXIT;
    else if (space->class->enter(space, number))
        take_steps(tarjan, select_steps(tarjan, NULL, false));
}

/* Takes the last edges off `inside`, now that their component is closed. */
static void settle_edges(Tarjan *tarjan, uint32_t first, bool leads_to_wanted)
{
    for (uint32_t i = first; i < tarjan->inside->len && leads_to_wanted; i++)
        tarjan->visitor->leads_to_wanted[g_array_index(tarjan->inside, uint32_t, i)] = true;
    tarjan->inside->len = first;
}

static void follow_arrow(Tarjan *tarjan)
{
    Arrow arrow = g_array_index(tarjan->arrows, Arrow, --tarjan->arrows->len);
    Visit visit = {.moves = &g_array_index(tarjan->moves, Move, arrow.first_move),
                   .move_count = tarjan->moves->len - arrow.first_move};
    tarjan->moves->len = arrow.first_move;
    uint32_t first_inside = tarjan->inside->len;
    for (uint32_t i = 0; i < visit.move_count && tarjan->visitor->leads_to_wanted; i++)
        g_array_append_val(tarjan->inside, visit.moves[i].edge);
    Frame *frame = top_frame(tarjan);
    uint32_t rank = *rank_of(tarjan, arrow.target);
    if (rank == RANK_UNSEEN) {
        push_frame(tarjan, arrow.target, visit, first_inside);
    } else if (rank < RANK_CLOSED) {
        frame->low = MIN(frame->low, rank);
    } else {
        frame->traits |= HAS_EXIT | (rank == RANK_LEADS_TO_WANTED ? LEADS_TO_WANTED : 0);
        settle_edges(tarjan, first_inside, rank == RANK_LEADS_TO_WANTED);
    }
}

/* Non-ignoring. A step that the sets of a terminal component all leave out is possible in its root,
 * which then takes a set with that key too. False if there is no such step. */
static bool widen_root(Tarjan *tarjan)
{
    Space *space = tarjan->space;
    const Frame *root = top_frame(tarjan);
    if (root->traits & IGNORES_NOTHING || !space->class->enter(space, root->number))
        return false;
    if (tarjan->is_patient) {
        take_steps(tarjan, select_steps(tarjan, NULL, true));
        return true;
    }
    tarjan->meter.work += (uint64_t)PRICE_OF_SCAN * space->step_count;
    for (const Step *step = space->steps; step < space->steps + space->step_count; step++) {
        /* An edge with partners may have been taken with others than these. */
        bool is_single = space->request.network->edges[step->moves[0].edge].sync == SYNC_NONE;
        if (!is_single || tarjan->last_taken[step->moves[0].edge] < root->serial) {
            take_steps(tarjan, is_single ? select_steps(tarjan, step, false) : NULL);
            return true;
        }
    }
    return false;
}

static void judge_terminal(Tarjan *tarjan)
{
    Frame *root = top_frame(tarjan);
    Terminal terminal = {(const Word *const *)tarjan->states->pdata + root->low - 1,
                         tarjan->states->len - root->low + 1, tarjan->frames->len - 1,
                         !(root->traits & HAS_STEP), !(root->traits & HAS_REDUCED_STATE)};
    Advice advice = tarjan->visitor->judge(tarjan->visitor->data, &terminal);
    root->traits |= advice == ADVICE_WANTED ? LEADS_TO_WANTED : 0;
    if (advice == ADVICE_STOP)
        stop_at_top(tarjan);
}

static void close_component(Tarjan *tarjan, Frame *root)
{
    bool leads_to_wanted = root->traits & LEADS_TO_WANTED;
    for (uint32_t i = root->low - 1; i < tarjan->open->len; i++)
        *rank_of(tarjan, g_array_index(tarjan->open, uint32_t, i)) =
            leads_to_wanted ? RANK_LEADS_TO_WANTED : RANK_CLOSED;
    tarjan->open->len = tarjan->states->len = root->low - 1;
    settle_edges(tarjan, root->first_inside, leads_to_wanted);
    root->traits |= HAS_EXIT; /* for its parent */
}

/* For a top frame with no arrows left. */
static void finish_frame(Tarjan *tarjan)
{
    Frame *frame = top_frame(tarjan);
    bool is_root = frame->low == *rank_of(tarjan, frame->number);
    if (is_root && !(frame->traits & HAS_EXIT)) {
        if (widen_root(tarjan) || !goes_on(tarjan))
            return;
        if (tarjan->visitor->judge)
            judge_terminal(tarjan);
    }
    if (is_root)
        close_component(tarjan, frame);
    if (--tarjan->frames->len > 0) {
        top_frame(tarjan)->low = MIN(top_frame(tarjan)->low, frame->low);
        top_frame(tarjan)->traits |= frame->traits;
    }
}

static void search_from(Tarjan *tarjan, Node node)
{
    g_array_set_size(tarjan->ranks, (guint)tarjan->space->stored);
    push_frame(tarjan, (uint32_t)node, (Visit){0}, 0);
    while (tarjan->frames->len > 0 && goes_on(tarjan))
        if (tarjan->arrows->len > top_frame(tarjan)->first_arrow)
            follow_arrow(tarjan);
        else
            finish_frame(tarjan);
}

static Finding search_all(Tarjan *tarjan)
{
    Space *space = tarjan->space;
    g_autoptr(InitialStates) initial =
        initial_states_new(space->request.network, space->request.layout);
    for (const Word *state; goes_on(tarjan) && (state = initial_states_next(initial));) {
        Arrivals arrivals = space->class->start(space, state);
        if (arrivals.count > 0 && goes_on(tarjan))
            search_from(tarjan, arrivals.nodes[0]);
    }
    if (space->has_found)
        tarjan->finding.path = space->class->path(space);
    tarjan->finding.is_complete = goes_on(tarjan);
    tarjan->finding.stored = space->stored;
    budget_count(tarjan->meter.budget, tarjan->meter.work, tarjan->meter.explored);
    return tarjan->finding;
}

static void tarjan_clear(Tarjan *tarjan)
{
    GArray *arrays[] = {tarjan->ranks, tarjan->open,   tarjan->frames, tarjan->arrows,
                        tarjan->moves, tarjan->inside, tarjan->fired};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(tarjan->states);
    g_free(tarjan->last_taken);
    space_free(tarjan->space);
}

/* Fills in the rest of a Tarjan that has its visitor, sets and mode. */
static Finding search_graph(const Search *search, Tarjan tarjan)
{
    SpaceRequest request = space_request(search, false);
    request.reports_known = true;
    tarjan.space = space_new(&request);
    tarjan.meter.budget = search->budget;
    tarjan.ranks = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    tarjan.open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tarjan.states = g_ptr_array_new();
    tarjan.frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    tarjan.arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    tarjan.moves = g_array_new(FALSE, FALSE, sizeof(Move));
    tarjan.inside = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tarjan.fired = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tarjan.last_taken = g_new0(uint32_t, search->network->edge_count);
    Finding finding = search_all(&tarjan);
    tarjan_clear(&tarjan);
    return finding;
}

Finding search_terminal_components(const Search *search, const TerminalVisitor *visitor)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    Search aimless = *search;
    aimless.goal = expr_constant(pool, 0);
    aimless.symmetry = NULL; /* edges and states are reported as they are */
    g_autoptr(Dependence) own = visitor->dependence ? NULL : dependence_for(search, aimless.goal);
    const Dependence *dependence = own ? own : visitor->dependence;
    g_autoptr(Stubborn) stubborn =
        dependence ? stubborn_new(dependence, search->layout, PRINCIPLE_PERSISTENCE, NULL) : NULL;
    return search_graph(&aimless, (Tarjan){visitor, .stubborn = stubborn});
}

Finding search_patiently(const Search *search, const Dependence *dependence, bool needs_reduction)
{
    g_autoptr(Stubborn) stubborn = stubborn_new(
        dependence, search->layout, PRINCIPLE_UP_SET | PRINCIPLE_FAULTS | PRINCIPLE_PATIENCE, NULL);
    return search_graph(search, (Tarjan){&(TerminalVisitor){0}, stubborn, .is_patient = true,
                                         .needs_reduction = needs_reduction});
}
