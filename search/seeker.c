#include "search/seeker.h"

#include "base/haste.h"
#include "search/blind/initial.h"

enum {
    /* From a state with more steps than the first, greedy search puts off the dull ones. With more
     * than the second, it leaves by the first one that helps. */
    BROAD_STATE = UNLESS_HASTY(16, 1),
    WIDE_STATE = UNLESS_HASTY(256, 3),

    PRICE_OF_ESTIMATE = 80,
    PRICE_OF_WAITING = 40,
};

static void count_work(Seeker *seeker, uint64_t explored)
{
    seeker->share.explored += explored;
    meter_count(&seeker->meter, space_take_work(seeker->space), explored);
}

static void prove_bound(Seeker *seeker, uint32_t bound)
{
    if (bound > seeker->share.lower_bound && bound != UNREACHABLE) {
        seeker->share.lower_bound = bound;
        budget_note_lower_bound(seeker->meter.budget, bound);
    }
}

static Estimate estimate_of(Seeker *seeker, const Word *state)
{
    Estimate estimate = seeker->estimator->estimate(seeker->estimator, state);
    seeker->meter.work += PRICE_OF_ESTIMATE + estimator_take_work(seeker->estimator);
    return estimate;
}

static bool is_pruned(Seeker *seeker, uint32_t depth, Estimate estimate)
{
    const Guidance *guidance = &seeker->guidance;
    bool is_hopeless = estimate.distance == UNREACHABLE;
    if (is_hopeless && seeker->can_prune)
        return true;
    if (guidance->length_bound == 0)
        return false;
    bool is_proved = is_hopeless || heuristic_is_admissible(guidance->heuristic);
    bool is_too_long =
        (uint64_t)depth + (is_proved ? estimate.distance : 0) >= guidance->length_bound;
    seeker->share.is_cut_off |= is_too_long;
    return is_too_long;
}

/* Makes the node wait, unless it is pruned. */
static void admit(Seeker *seeker, Node node, const Word *state, Note note)
{
    if (note.estimate.distance == NO_DISTANCE) {
        note.estimate = estimate_of(seeker, state);
        if (is_pruned(seeker, node_depth(node), note.estimate))
            return;
    }
    seeker->meter.work += note.marks ? 3 * PRICE_OF_WAITING : PRICE_OF_WAITING;
    frontier_add(seeker->frontier, node, note);
}

uint32_t seeker_receive(Seeker *seeker, Parcel *parcel)
{
    Arrivals arrivals = space_receive(seeker->space, parcel);
    for (uint32_t i = 0; i < arrivals.count; i++)
        admit(seeker, arrivals.nodes[i], arrivals.letters[i]->words, arrivals.letters[i]->note);
    count_work(seeker, 0);
    return arrivals.count;
}

static uint32_t receive_own(Seeker *seeker)
{
    return seeker_receive(seeker, space_own_parcel(seeker->space));
}

/* The discrete state after a step, with its estimate. False if there is none worth sending. */
static bool try_step(Seeker *seeker, uint32_t step, Marked *child)
{
    Space *space = seeker->space;
    child->state =
        !seeker->is_taken || seeker->is_taken[step] ? space->class->fire(space, step) : NULL;
    if (!child->state)
        return false;
    child->estimate = estimate_of(seeker, child->state);
    return !is_pruned(seeker, space->depth + 1, child->estimate);
}

static bool send(Seeker *seeker, const Marked *child)
{
    return seeker->space->class->send(seeker->space, (Note){child->estimate, child->marks.bits});
}

/* Keeps a state with very many steps from piling up letters, or holding on to the core. */
static bool keeps_up(Seeker *seeker)
{
    if (space_own_parcel(seeker->space)->size >= FULL_PARCEL || seeker->meter.work >= METER_LUMP)
        receive_own(seeker);
    return !seeker_is_stopped(seeker);
}

static void take_steps(Seeker *seeker)
{
    for (uint32_t step = 0; step < seeker->space->step_count && keeps_up(seeker); step++) {
        Marked child = {0};
        if (try_step(seeker, step, &child))
            send(seeker, &child);
    }
}

static void mark(Seeker *seeker, const Marked *parent, uint32_t step, Marked *child)
{
    marker_mark(seeker->marker, parent, &seeker->space->steps[step], child, &seeker->meter.work);
    seeker->has_urgent_mail |= estimate_is_closer(child->estimate, parent->estimate);
}

/* Takes only the steps that help, until one gives this space a new node. False if none does. */
static bool take_helpful_step(Seeker *seeker, const Marked *parent)
{
    Space *space = seeker->space;
    for (uint32_t i = 0; i < space->step_count && keeps_up(seeker); i++) {
        /* Helpful steps tend to be neighbours, so it goes on from where it last found one. */
        uint32_t step = (seeker->last_helpful_step + i) % space->step_count;
        Marked child = {0};
        if (!try_step(seeker, step, &child) ||
            !estimate_is_closer(child.estimate, parent->estimate))
            continue;
        mark(seeker, parent, step, &child);
        if (send(seeker, &child) && receive_own(seeker) > 0) {
            seeker->last_helpful_step = step;
            return true;
        }
    }
    return false;
}

/* False if it has put off some dull ones. */
static bool take_marked_steps(Seeker *seeker, const Marked *parent)
{
    bool may_put_off = seeker->space->step_count > BROAD_STATE && !parent->marks.is_remainder;
    bool has_taken_all = true;
    for (uint32_t step = 0; step < seeker->space->step_count && keeps_up(seeker); step++) {
        Marked child = {0};
        if (!try_step(seeker, step, &child))
            continue;
        mark(seeker, parent, step, &child);
        if (may_put_off && marks_are_dull(child.marks) &&
            !estimate_is_closer(child.estimate, parent->estimate))
            has_taken_all = false;
        else
            send(seeker, &child);
    }
    return has_taken_all;
}

/* If it leaves steps out, the node waits for another turn. */
static void take_steps_greedily(Seeker *seeker, Node node, Marks marks)
{
    Space *space = seeker->space;
    Marked parent = {space->state, estimate_of(seeker, space->state), marks};
    if (space->step_count > WIDE_STATE && take_helpful_step(seeker, &parent))
        admit(seeker, node, parent.state, (Note){parent.estimate, marks.bits});
    else if (!take_marked_steps(seeker, &parent))
        admit(seeker, node, parent.state, (Note){parent.estimate, marks_of_remainder(marks).bits});
}

static void expand_by_steps(Seeker *seeker, Node node, Marks marks, bool is_reduced)
{
    Space *space = seeker->space;
    if (!space->class->enter(space, node))
        return;
    count_work(seeker, 1);
    Expansion expansion = {space->state, space->previous, space->steps,
                           .step_count = space->step_count};
    seeker->is_taken =
        is_reduced ? stubborn_select(seeker->stubborn, &expansion, &seeker->meter.work) : NULL;
    if (marks.is_marked)
        take_steps_greedily(seeker, node, marks);
    else
        take_steps(seeker);
}

void seeker_expand(Seeker *seeker, const Batch *batch)
{
    Space *space = seeker->space;
    const Guidance *guidance = &seeker->guidance;
    if (guidance->order == ORDER_ASTAR && heuristic_is_admissible(guidance->heuristic))
        prove_bound(seeker, batch->cost);
    seeker->has_urgent_mail = false;
    bool is_reduced = seeker->stubborn && stubborn_is_due(seeker->stubborn, batch->count);
    /* A look-up costs more than finding a known discrete state, and less than computing a zone. */
    if (is_reduced || batch->marks.is_marked || network_is_timed(space->request.network))
        for (uint32_t i = 0; i < batch->count && !seeker_is_stopped(seeker); i++)
            expand_by_steps(seeker, batch->nodes[i], batch->marks, is_reduced);
    else
        count_work(seeker, space->class->expand(space, batch->nodes, batch->count));
    receive_own(seeker);
}

/* Makes the parts that depend on the heuristic. */
static void adopt(Seeker *seeker, const Heuristic *heuristic)
{
    const SpaceRequest *request = &seeker->space->request;
    Guidance *guidance = &seeker->guidance;
    guidance->heuristic = heuristic;
    seeker->estimator = heuristic->start(heuristic);
    seeker->frontier = frontier_new(guidance->order, request);
    seeker->marker = guidance->order == ORDER_GREEDY ? marker_new(request) : NULL;
    prove_bound(seeker, heuristic->lower_bound);
}

void seeker_change_heuristic(Seeker *seeker, const Heuristic *heuristic)
{
    Space *space = seeker->space;
    Frontier *old = seeker->frontier;
    estimator_free(seeker->estimator);
    g_clear_pointer(&seeker->marker, marker_free);
    adopt(seeker, heuristic);
    for (Batch batch; !seeker_is_stopped(seeker) && frontier_take(old, &batch);) {
        Note note = blank_note();
        note.marks = batch.marks.bits;
        for (uint32_t i = 0; i < batch.count; i++) {
            const Word *state = space->class->peek(space, batch.nodes[i]);
            if (state)
                admit(seeker, batch.nodes[i], state, note);
        }
        count_work(seeker, 0);
    }
    frontier_free(old);
}

static void start_reducing(Seeker *seeker, const Dependence *dependence)
{
    const Guidance *guidance = &seeker->guidance;
    bool is_optimal =
        guidance->order == ORDER_ASTAR && heuristic_is_admissible(guidance->heuristic);
    /* Under a length bound only the goal counts, so running out says nothing about faults. */
    bool keeps_faults = guidance->length_bound == 0;
    seeker->share.is_cut_off = !keeps_faults;
    seeker->stubborn = stubborn_new(dependence, seeker->space->request.layout,
                                    PRINCIPLE_UP_SET | (keeps_faults ? PRINCIPLE_FAULTS : 0) |
                                        (is_optimal ? PRINCIPLE_CONSEQUENCE : 0),
                                    NULL);
}

static void start(Seeker *seeker)
{
    Space *space = seeker->space;
    const SpaceRequest *request = &space->request;
    g_autoptr(InitialStates) states = initial_states_new(request->network, request->layout);
    for (const Word *state; !seeker_is_stopped(seeker) && (state = initial_states_next(states));) {
        count_work(seeker, 0);
        if (space_owner(space, state) != request->partition.own)
            continue;
        Note note = {estimate_of(seeker, state), 0};
        if (is_pruned(seeker, 0, note.estimate))
            continue;
        Arrivals arrivals = space->class->start(space, state);
        for (uint32_t i = 0; i < arrivals.count; i++)
            admit(seeker, arrivals.nodes[i], state, note);
    }
}

Seeker *seeker_new(const SpaceRequest *request, const Guidance *guidance,
                   const Dependence *dependence)
{
    Seeker *seeker = g_new(Seeker, 1);
    *seeker = (Seeker){
        .space = space_new(request),
        .guidance = *guidance,
        .can_prune = !request->network->may_fault && !(request->goal->flags & EXPR_MAY_FAULT),
        .meter.budget = request->budget,
    };
    adopt(seeker, guidance->heuristic);
    if (dependence)
        start_reducing(seeker, dependence);
    start(seeker);
    return seeker;
}

void seeker_finish(Seeker *seeker)
{
    budget_count(seeker->meter.budget, seeker->meter.work, seeker->meter.explored);
}

void seeker_free(Seeker *seeker)
{
    g_clear_pointer(&seeker->stubborn, stubborn_free);
    g_clear_pointer(&seeker->marker, marker_free);
    frontier_free(seeker->frontier);
    estimator_free(seeker->estimator);
    space_free(seeker->space);
    g_free(seeker);
}
