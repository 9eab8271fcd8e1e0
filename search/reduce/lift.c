/* Turns a run of a reduced net into one of the original. */
#include "search/reduce/net_reduction.h"
#include "search/reduce/recipe.h"

enum {
    PRICE_OF_STEP = 30,
    PRICE_OF_ARC = 3,
    BYTES_OF_STEP = 32, /* here, and in the path that is made of it */
    STEPS_AT_ONCE = 1 << 20,
    GRACE = PRICE_OF_STEP * STEPS_AT_ONCE, /* a short run is worth having even when time is up */
};

typedef struct {
    const Net *net;
    GArray *run;
    Meter meter;
    uint64_t work;       /* in all */
    uint32_t affordable; /* the length that the run is known to have memory for */
} Lift;

static bool pay(Lift *lift, uint64_t work)
{
    Budget *budget = lift->meter.budget;
    if (lift->run->len > lift->affordable) {
        if (lift->run->len > INT32_MAX / 2)
            budget_stop(budget, STOP_MEMORY);
        lift->affordable = lift->run->len + STEPS_AT_ONCE;
        if (!budget_allows(budget, (uint64_t)BYTES_OF_STEP * lift->affordable))
            return false;
    }
    lift->work += work;
    return meter_count(&lift->meter, work, 0) || lift->work <= GRACE;
}

static Lift lift_make(const NetReduction *reduction, GArray *run, Budget *budget)
{
    return (Lift){
        reduction->original, run, {.budget = budget}, .affordable = run->len + STEPS_AT_ONCE};
}

GArray *net_reduction_unfold(const NetReduction *reduction, const uint32_t *transitions,
                             uint32_t count, Budget *budget)
{
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Lift lift = lift_make(reduction, run, budget);
    recipe_unfold(reduction->opening, run);
    for (uint32_t i = 0; i < count; i++) {
        const Recipe *recipe = reduction->recipes[transitions[i]];
        recipe_unfold(recipe, run);
        if (!pay(&lift, (uint64_t)PRICE_OF_STEP * recipe->length))
            return NULL;
    }
    return g_steal_pointer(&run);
}

/* False if the budget runs out, or the tokens can no longer be counted. */
static bool fire(Lift *lift, uint32_t number, int32_t *marking)
{
    const NetTransition *transition = &lift->net->transitions[number];
    transition_fire(transition, marking);
    FOR_EACH_NET_ARC (effect, transition->effects)
        if (marking[effect->node] > MAX_TOKENS)
            return false;
    return pay(lift, (uint64_t)PRICE_OF_ARC * transition->effects.count);
}

/* A transition is on one list: that of a place which disables it, or else that of those to try. */
typedef struct Waiter {
    uint32_t arc; /* the last that disabled it, counting the inputs and then the inhibitors */
    struct Waiter *next;
} Waiter;

/* A place that disables the transition, or NO_PLACE. Looking goes on where it last ended, so a join
 * of many branches is read once as they arrive. */
static uint32_t find_obstacle(Lift *lift, const NetTransition *transition, Waiter *waiter,
                              const int32_t *marking)
{
    uint32_t inputs = transition->inputs.count;
    uint32_t count = inputs + transition->inhibitors.count;
    for (uint32_t i = 0; i < count; i++, waiter->arc = (waiter->arc + 1) % count) {
        bool is_input = waiter->arc < inputs;
        NetArc arc = is_input ? transition->inputs.arcs[waiter->arc]
                              : transition->inhibitors.arcs[waiter->arc - inputs];
        lift->meter.work += PRICE_OF_ARC;
        if ((marking[arc.node] < arc.weight) == is_input)
            return arc.node;
    }
    return NO_PLACE;
}

static void move_first(Waiter **from, Waiter **to)
{
    Waiter *waiter = *from;
    *from = waiter->next;
    waiter->next = *to;
    *to = waiter;
}

/* Where the reduced net is dead, every run of the original ends. What a firing enables goes first,
 * so a process that takes a shared token gives it back before the others have asked for it. */
static bool run_until_dead(Lift *lift, int32_t *marking)
{
    const Net *net = lift->net;
    g_autofree Waiter *waiters = g_new0(Waiter, net->transition_count);
    g_autofree Waiter **waiting = g_new0(Waiter *, net->place_count);
    Waiter *due = NULL;
    for (uint32_t t = net->transition_count; t-- > 0;) {
        uint32_t obstacle = find_obstacle(lift, &net->transitions[t], &waiters[t], marking);
        move_first(&(Waiter *){&waiters[t]}, obstacle == NO_PLACE ? &due : &waiting[obstacle]);
    }
    while (due && pay(lift, PRICE_OF_STEP)) {
        uint32_t t = (uint32_t)(due - waiters);
        uint32_t obstacle = find_obstacle(lift, &net->transitions[t], due, marking);
        if (obstacle != NO_PLACE) {
            move_first(&due, &waiting[obstacle]);
            continue;
        }
        g_array_append_val(lift->run, t);
        if (!fire(lift, t, marking))
            return false;
        FOR_EACH_NET_ARC (effect, net->transitions[t].effects)
            while (waiting[effect->node])
                move_first(&waiting[effect->node], &due);
    }
    return !due;
}

GArray *net_reduction_lift(const NetReduction *reduction, const uint32_t *transitions,
                           uint32_t count, Budget *budget)
{
    g_autoptr(GArray) run = net_reduction_unfold(reduction, transitions, count, budget);
    if (!run)
        return NULL;
    Lift lift = lift_make(reduction, run, budget);
    g_autofree int32_t *marking = g_new(int32_t, lift.net->place_count);
    for (uint32_t p = 0; p < lift.net->place_count; p++)
        marking[p] = lift.net->places[p].initial;
    for (uint32_t i = 0; i < run->len; i++)
        if (!fire(&lift, g_array_index(run, uint32_t, i), marking))
            return NULL;
    return !reduction->ends_dead || run_until_dead(&lift, marking) ? g_steal_pointer(&run) : NULL;
}
