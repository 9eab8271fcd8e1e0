#include "trace/semantics.h"

#include "trace/demand.h"
#include "trace/grounds.h"
#include "trace/marking.h"
#include "trace/meeting.h"
#include "trace/urgency.h"
#include "trace/wording.h"

struct Semantics {
    const Network *network;
    Scene *scene;
    Outlook outlook;
    bool *is_stopped;
    Demand *demand;
    GArray *bounds;
    ConcreteState *next;
    GString *refusal;
    Fault fault;
};

Semantics *semantics_new(const Network *network)
{
    Semantics *semantics = g_new0(Semantics, 1);
    semantics->network = network;
    semantics->scene = scene_new(network);
    semantics->scene->oracle = outlook_truth;
    semantics->scene->oracle_data = &semantics->outlook;
    semantics->is_stopped = g_new0(bool, network->clock_count);
    semantics->is_stopped[ZERO_CLOCK] = true;
    semantics->demand = demand_new();
    semantics->bounds = differences_new();
    semantics->next = concrete_state_new(network, semantics->scene->next->cells, 1);
    semantics->refusal = g_string_new(NULL);
    return semantics;
}

void semantics_free(Semantics *semantics)
{
    scene_free(semantics->scene);
    g_free(semantics->is_stopped);
    demand_free(semantics->demand);
    g_array_unref(semantics->bounds);
    concrete_state_free(semantics->next);
    g_string_free(semantics->refusal, TRUE);
    g_free(semantics);
}

const char *semantics_refusal(const Semantics *semantics)
{
    return semantics->refusal->str;
}

Fault semantics_fault(const Semantics *semantics)
{
    return semantics->fault;
}

static void look_at(Semantics *semantics, const ConcreteState *state)
{
    semantics->scene->cells = state->cells;
    semantics->outlook = (Outlook){state, semantics->is_stopped, WINDOW_NOW};
    semantics->fault = (Fault){0};
    if (semantics->network->has_stopwatches)
        scene_read_rates(semantics->scene, semantics->is_stopped);
}

static void blame_invariant(Semantics *semantics, const Outlook *outlook, const char *when)
{
    const Network *network = semantics->network;
    int32_t *cells = outlook->state->cells;
    for (uint32_t p = 0; p < network->process_count; p++) {
        GArray *bounds = g_array_set_size(semantics->bounds, 0);
        if (!scene_read_invariant(semantics->scene, cells, p, bounds, &semantics->fault) ||
            outlook_truth(outlook, bounds) == TRUTH_NEVER) {
            g_string_printf(semantics->refusal, "the invariant of %s.%s does not hold%s: it ",
                            network->processes[p].name, location_in(network, cells, p)->name, when);
            grounds_append_of_invariant(semantics->refusal, network, outlook->state, p);
            return;
        }
    }
}

static Attempt check_invariants(Semantics *semantics, const ConcreteState *state, const char *when)
{
    Outlook outlook = {state, semantics->is_stopped, WINDOW_NOW};
    GArray *bounds = g_array_set_size(semantics->bounds, 0);
    bool holds = scene_read_invariants(semantics->scene, state->cells, bounds, &semantics->fault);
    if (semantics->fault.check)
        return ATTEMPT_FAULT;
    if (holds && outlook_truth(&outlook, bounds) == TRUTH_ALWAYS)
        return ATTEMPT_DONE;
    blame_invariant(semantics, &outlook, when);
    return ATTEMPT_REFUSED;
}

Attempt semantics_admit(Semantics *semantics, const ConcreteState *state)
{
    return check_invariants(semantics, state, "");
}

/* Somewhere in the outlook, and priorities aside. */
static bool is_possible(void *data, const Candidate *candidate)
{
    Semantics *semantics = data;
    return demand_read(semantics->demand, semantics->scene, candidate) &&
           demand_is_met(semantics->demand, &semantics->outlook);
}

typedef struct {
    Semantics *semantics;
    Path *steps;
    int64_t priority;
} Listing;

static bool list_candidate(void *data, const Candidate *candidate)
{
    Listing *listing = data;
    if (candidate->priority < listing->priority || !is_possible(listing->semantics, candidate))
        return false;
    if (candidate->priority > listing->priority) {
        g_array_set_size(listing->steps->moves, 0);
        g_array_set_size(listing->steps->ends, 0);
        listing->priority = candidate->priority;
    }
    path_append(listing->steps, &g_array_index(candidate->moves, Move, 0), candidate->moves->len);
    return false;
}

Path *semantics_list(Semantics *semantics, const ConcreteState *state)
{
    look_at(semantics, state);
    Listing listing = {semantics, path_new(semantics->network, state->cells), ANY_PRIORITY};
    candidates_visit(semantics->scene, ANY_PRIORITY, list_candidate, &listing);
    return listing.steps;
}

static bool blocks(void *data, const Candidate *candidate)
{
    Semantics *semantics = data;
    if (!is_possible(semantics, candidate))
        return false;
    g_string_assign(semantics->refusal, "a step of higher priority is possible, with ");
    wording_append_move(semantics->refusal, semantics->network,
                        g_array_index(candidate->moves, Move, 0));
    return true;
}

/* With the clocks known, a candidate's guards do hold, and it leaves out nobody who could join. */
static bool is_unblocked(void *data, const Candidate *candidate)
{
    Semantics *semantics = data;
    if (semantics->network->has_priorities &&
        candidates_visit(semantics->scene, candidate->priority, blocks, semantics))
        return false;
    semantics->fault = candidate->fault;
    return true;
}

/* Makes the next state the current one, if its invariants hold. */
static Attempt advance(Semantics *semantics, ConcreteState *state, const char *when)
{
    Attempt attempt = check_invariants(semantics, semantics->next, when);
    if (attempt == ATTEMPT_DONE)
        concrete_state_assign(semantics->network, state, semantics->next);
    return attempt;
}

/* Matching knows no clock values, so what a guard lacks is added here. */
static Attempt refuse_step(Semantics *semantics, const ConcreteState *state, const Move *moves,
                           uint32_t count)
{
    const Network *network = semantics->network;
    for (uint32_t i = 0; i < count && move_exists(network, moves[i]); i++) {
        const Edge *edge = &network->edges[moves[i].edge];
        Offer offer;
        if (offer_read(semantics->scene, moves[i], &offer))
            continue;
        if (state->cells[network->processes[edge->process].cell] == (int32_t)edge->source)
            grounds_append_of_guard(g_string_append(semantics->refusal, ": it "), network, state,
                                    moves[i]);
        break;
    }
    return ATTEMPT_REFUSED;
}

/* By the arcs themselves, so that a step costs no pass over the marking. */
static Attempt fire_transition(Semantics *semantics, int32_t *marking, uint32_t number)
{
    const Net *net = semantics->network->net;
    const NetTransition *transition = &net->transitions[number];
    if (!transition_is_enabled(transition, marking)) {
        g_string_printf(semantics->refusal, "%s is not enabled: it ",
                        transition_title(net, number));
        marking_append_lack(semantics->refusal, net, number, marking);
        return ATTEMPT_REFUSED;
    }
    FOR_EACH_NET_ARC (arc, transition->effects)
        if (marking[arc->node] + arc->weight > MAX_TOKENS) {
            g_string_printf(semantics->refusal, "%s would have more than the limit of %d tokens",
                            place_title(net, arc->node), MAX_TOKENS);
            return ATTEMPT_REFUSED;
        }
    transition_fire(transition, marking);
    return ATTEMPT_DONE;
}

Attempt semantics_fire(Semantics *semantics, ConcreteState *state, const Move *moves,
                       uint32_t count)
{
    look_at(semantics, state);
    if (semantics->network->net && count == 1 && move_exists(semantics->network, *moves))
        return fire_transition(semantics, state->cells, moves->edge);
    if (!candidates_match(semantics->scene, moves, count, is_unblocked, semantics,
                          semantics->refusal))
        return refuse_step(semantics, state, moves, count);
    if (semantics->fault.check)
        return ATTEMPT_FAULT;
    concrete_state_assign(semantics->network, semantics->next, state);
    semantics->fault = scene_run(semantics->scene, moves, count, semantics->next);
    return semantics->fault.check ? ATTEMPT_FAULT : advance(semantics, state, " after the step");
}

Attempt semantics_delay(Semantics *semantics, ConcreteState *state, int64_t ticks)
{
    if (ticks == 0)
        return ATTEMPT_DONE;
    look_at(semantics, state);
    if (!urgency_allows_delay(semantics->scene, semantics->refusal))
        return ATTEMPT_REFUSED;
    bool is_in_range = ticks > 0;
    concrete_state_assign(semantics->network, semantics->next, state);
    for (uint32_t c = 0; c < semantics->network->clock_count && is_in_range; c++) {
        is_in_range = state->clocks[c] <= MAX_CLOCK_TICKS - ticks;
        if (is_in_range && !semantics->is_stopped[c])
            semantics->next->clocks[c] += ticks;
    }
    if (!is_in_range) {
        g_string_assign(semantics->refusal, "the delay is outside the range of exact arithmetic");
        return ATTEMPT_REFUSED;
    }
    /* Invariants are convex, so what holds at both ends holds in between. */
    return advance(semantics, state, " after the delay");
}

/* Priorities play no part: if any step is possible, so is one of the highest. */
bool semantics_is_deadlock(Semantics *semantics, const ConcreteState *state)
{
    look_at(semantics, state);
    if (urgency_allows_delay(semantics->scene, semantics->refusal)) {
        GArray *bounds = g_array_set_size(semantics->bounds, 0);
        Outlook *outlook = &semantics->outlook;
        scene_read_invariants(semantics->scene, state->cells, bounds, &semantics->fault);
        outlook->window = WINDOW_EVER;
        outlook->window = outlook_window(outlook, bounds, 0, bounds->len);
    }
    return !candidates_visit(semantics->scene, ANY_PRIORITY, is_possible, semantics);
}

Attempt semantics_test(Semantics *semantics, const ConcreteState *state, const Expr *formula)
{
    Valuation valuation = scene_valuation(semantics->scene, state->cells);
    valuation.clocks = state->clocks;
    valuation.ticks = state->ticks;
    valuation.is_deadlock =
        formula->flags & EXPR_TESTS_DEADLOCK && semantics_is_deadlock(semantics, state);
    bool holds = evaluate(formula, &valuation);
    semantics->fault = valuation.fault;
    if (valuation.fault.check)
        return ATTEMPT_FAULT;
    g_string_assign(semantics->refusal, "the formula does not hold");
    return holds ? ATTEMPT_DONE : ATTEMPT_REFUSED;
}
