#include "search/linear/ordering.h"

#include "base/heap.h"
#include "search/walk/dice.h"

enum {
    STEP_WORK = 40,
    NODE_WORK = 3,
    LONGEST_RUN = 1 << 24,
};

#define NOBODY UINT32_MAX

typedef struct {
    const Net *net;
    Quota *quota;
    Dice dice;
    Order order;
    bool is_depth_first; /* it goes on with what the last firing has enabled, or else at random */
    Heap ready;          /* the transitions with firings left that are not waiting */
    uint32_t *delays;    /* by transition: the lesser fire first */
    uint32_t *first_waiting, *next_waiting; /* by place and by transition: lists */
    uint32_t *last_raiser, *last_taker;     /* by place */
} Orderer;

void order_clear(Order *order)
{
    g_clear_pointer(&order->run, g_array_unref);
    g_clear_pointer(&order->marking, g_free);
    g_clear_pointer(&order->remaining, g_free);
}

static void make_ready(Orderer *orderer, uint32_t transition)
{
    uint64_t tie_breaker = dice_throw(&orderer->dice) >> 32;
    if (orderer->is_depth_first)
        tie_breaker |= (uint64_t)(LONGEST_RUN - orderer->order.run->len) << 32;
    heap_push(&orderer->ready, (HeapEntry){orderer->delays[transition], tie_breaker, transition});
}

/* A place that disables it, or NOBODY. */
static uint32_t obstacle(const NetTransition *transition, const int32_t *marking)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (marking[arc->node] < arc->weight)
            return arc->node;
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        if (marking[arc->node] >= arc->weight)
            return arc->node;
    return NOBODY;
}

static bool fire(Orderer *orderer, uint32_t transition)
{
    Order *order = &orderer->order;
    if (--order->remaining[transition] > 0)
        make_ready(orderer, transition);
    g_array_append_val(order->run, transition);
    FOR_EACH_NET_ARC (arc, orderer->net->transitions[transition].effects) {
        uint32_t place = arc->node;
        order->marking[place] += arc->weight;
        if (order->marking[place] > MAX_TOKENS)
            return false;
        (arc->weight > 0 ? orderer->last_raiser : orderer->last_taker)[place] = transition;
        for (uint32_t t = orderer->first_waiting[place]; t != NOBODY; t = orderer->next_waiting[t])
            make_ready(orderer, t);
        orderer->first_waiting[place] = NOBODY;
    }
    return true;
}

/* Fires until nothing that remains is enabled. */
static bool attempt(Orderer *orderer, const int64_t *counts)
{
    const Net *net = orderer->net;
    Order *order = &orderer->order;
    order_clear(order);
    *order = (Order){g_array_new(FALSE, FALSE, sizeof(uint32_t)), g_new(int32_t, net->place_count),
                     g_memdup2(counts, net->transition_count * sizeof(int64_t))};
    for (uint32_t p = 0; p < net->place_count; p++) {
        order->marking[p] = net->places[p].initial;
        orderer->first_waiting[p] = orderer->last_raiser[p] = orderer->last_taker[p] = NOBODY;
    }
    for (uint32_t t = 0; t < net->transition_count; t++)
        if (counts[t] > 0)
            make_ready(orderer, t);
    quota_count(orderer->quota, NODE_WORK * (uint64_t)(net->place_count + net->transition_count));
    while (orderer->ready.count > 0) {
        uint32_t t = (uint32_t)heap_pop(&orderer->ready).item;
        const NetTransition *transition = &net->transitions[t];
        uint32_t place = obstacle(transition, order->marking);
        if (!quota_count(orderer->quota, STEP_WORK + NODE_WORK * transition->effects.count))
            return false;
        if (place != NOBODY) {
            orderer->next_waiting[t] = orderer->first_waiting[place];
            orderer->first_waiting[place] = t;
        } else if (!fire(orderer, t)) {
            return false;
        }
    }
    return true;
}

static void postpone_culprits(Orderer *orderer)
{
    const Net *net = orderer->net;
    const int32_t *marking = orderer->order.marking;
    for (uint32_t p = 0; p < net->place_count; p++) {
        uint32_t waiting = orderer->first_waiting[p];
        if (waiting == NOBODY)
            continue;
        bool lacks = marking[p] < arcs_weight(net->transitions[waiting].inputs, p);
        uint32_t culprit = (lacks ? orderer->last_taker : orderer->last_raiser)[p];
        if (culprit != NOBODY && culprit != waiting)
            orderer->delays[culprit] += dice_below(&orderer->dice, 3);
    }
}

static Feasibility seek(Orderer *orderer, const int64_t *counts, uint32_t attempts, Order *best)
{
    int64_t length = 0;
    for (uint32_t t = 0; t < orderer->net->transition_count; t++)
        length += counts[t];
    if (length >= LONGEST_RUN)
        return UNDECIDED;
    for (uint32_t i = 0; i < attempts; i++) {
        orderer->is_depth_first = i % 2 == 0;
        if (!attempt(orderer, counts))
            return UNDECIDED;
        postpone_culprits(orderer);
        if (!best->run || orderer->order.run->len > best->run->len) {
            order_clear(best);
            *best = orderer->order;
            orderer->order = (Order){0};
        }
        if (best->run->len == length)
            return FEASIBLE;
    }
    return INFEASIBLE;
}

Feasibility order_firings(const Net *net, const int64_t *counts, uint32_t attempts, uint64_t seed,
                          Quota *quota, Order *order)
{
    g_autofree uint32_t *delays = g_new0(uint32_t, net->transition_count);
    g_autofree uint32_t *next_waiting = g_new(uint32_t, net->transition_count);
    g_autofree uint32_t *first_waiting = g_new(uint32_t, net->place_count);
    g_autofree uint32_t *last_raiser = g_new(uint32_t, net->place_count);
    g_autofree uint32_t *last_taker = g_new(uint32_t, net->place_count);
    Orderer orderer = {net,           quota,        {seed},      .delays = delays,
                       first_waiting, next_waiting, last_raiser, last_taker};
    Feasibility feasibility = seek(&orderer, counts, attempts, order);
    order_clear(&orderer.order);
    heap_clear(&orderer.ready);
    return feasibility;
}
