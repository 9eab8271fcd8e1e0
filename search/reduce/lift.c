#include "search/reduce/net_reduction.h"
#include "search/reduce/recipe.h"

enum {
    PRICE_OF_STEP = 30,
    PRICE_OF_ARC = 3,
    BYTES_OF_STEP = 32, /* here, and in the path that is made of it */
    STEPS_AT_ONCE = 1 << 20,
};

typedef struct {
    const Net *net;
    GArray *run;
    Meter meter;
    uint32_t affordable; /* the length that the run is known to have memory for */
    GArray *candidates;  /* of uint32_t: includes every transition that is enabled */
    bool *is_candidate;
} Lift;

static bool pay_for(Lift *lift, uint64_t steps)
{
    Budget *budget = lift->meter.budget;
    if (lift->run->len > lift->affordable) {
        if (lift->run->len > INT32_MAX / 2)
            budget_stop(budget, STOP_MEMORY);
        lift->affordable = lift->run->len + STEPS_AT_ONCE;
        if (!budget_allows(budget, (uint64_t)BYTES_OF_STEP * lift->affordable))
            return false;
    }
    /* A short run is worth having even when time is up. */
    return meter_count(&lift->meter, PRICE_OF_STEP * steps, 0) || lift->run->len <= STEPS_AT_ONCE;
}

static void consider(Lift *lift, NetArcs transitions)
{
    FOR_EACH_NET_ARC (arc, transitions) {
        if (!lift->is_candidate[arc->node])
            g_array_append_val(lift->candidates, arc->node);
        lift->is_candidate[arc->node] = true;
    }
    lift->meter.work += (uint64_t)PRICE_OF_ARC * transitions.count;
}

/* Says whether the tokens can still be counted. */
static bool fire(const NetTransition *transition, int32_t *marking)
{
    transition_fire(transition, marking);
    FOR_EACH_NET_ARC (effect, transition->effects)
        if (marking[effect->node] > MAX_TOKENS)
            return false;
    return true;
}

/* Where the reduced net is dead, every run of the original ends. */
static bool run_until_dead(Lift *lift)
{
    const Net *net = lift->net;
    g_autofree int32_t *marking = g_new(int32_t, net->place_count);
    for (uint32_t p = 0; p < net->place_count; p++)
        marking[p] = net->places[p].initial;
    for (uint32_t i = 0; i < lift->run->len; i++)
        if (!fire(&net->transitions[g_array_index(lift->run, uint32_t, i)], marking))
            return true;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree bool *is_candidate = g_new0(bool, net->transition_count);
    lift->candidates = candidates;
    lift->is_candidate = is_candidate;
    for (uint32_t t = 0; t < net->transition_count; t++)
        consider(lift, (NetArcs){&(NetArc){.node = t}, 1});
    while (candidates->len > 0 && pay_for(lift, 1)) {
        uint32_t t = g_array_index(candidates, uint32_t, candidates->len - 1);
        if (!transition_is_enabled(&net->transitions[t], marking)) {
            is_candidate[t] = false;
            g_array_set_size(candidates, candidates->len - 1);
            continue;
        }
        g_array_append_val(lift->run, t);
        if (!fire(&net->transitions[t], marking))
            return true;
        FOR_EACH_NET_ARC (effect, net->transitions[t].effects) {
            const NetPlace *place = &net->places[effect->node];
            consider(lift, effect->weight > 0 ? place->consumers : place->inhibited);
        }
    }
    return candidates->len == 0;
}

GArray *net_reduction_lift(const NetReduction *reduction, const uint32_t *transitions,
                           uint32_t count, Budget *budget)
{
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Lift lift = {reduction->original, run, {.budget = budget}, .affordable = STEPS_AT_ONCE};
    recipe_unfold(reduction->opening, run);
    for (uint32_t i = 0; i < count; i++) {
        const Recipe *recipe = reduction->recipes[transitions[i]];
        recipe_unfold(recipe, run);
        if (!pay_for(&lift, recipe->length))
            return NULL;
    }
    return !reduction->ends_dead || run_until_dead(&lift) ? g_steal_pointer(&run) : NULL;
}
