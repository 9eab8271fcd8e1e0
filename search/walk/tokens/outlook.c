#include "search/walk/tokens/outlook.h"

#include "base/hash.h"
#include "base/heap.h"

#include <string.h>

enum {
    PRICE_OF_ARC = 4,
    PRICE_OF_WISH = 50,
    WAYS_TO_COST = 8,
    MOST_COST = 1 << 30,
};

/* Of a transition. */
struct Prospect {
    uint32_t lacks, cost;
};

typedef struct {
    Outlook *outlook;
    Board *board;
    uint32_t penalty;
    Heap queue; /* of wishes, by cost */
} Forecast;

Outlook outlook_make(Board *board)
{
    size_t wish_count = 2 * (size_t)board->net->place_count;
    return (Outlook){ARENA_NEW(board->arena, uint32_t, wish_count),
                     ARENA_NEW(board->arena, uint32_t, wish_count),
                     ARENA_NEW(board->arena, struct Prospect, board->net->transition_count)};
}

static bool undoes_aim(const Board *board, NetArcs effects)
{
    const Beacon *beacon = &board->beacon;
    FOR_EACH_NET_ARC (arc, effects) {
        if (arc->weight < 0 && board->marking[arc->node] == 0)
            continue;
        FOR_EACH_SHARE (share, beacon, arc->node) {
            const Atom *atom = &beacon->atoms[share->atom];
            if (atom->is_aimed_at && atom->value <= 0 &&
                atom->value + (int64_t)arc->weight * share->factor > 0)
                return true;
        }
    }
    return false;
}

static void grant(Forecast *forecast, uint32_t transition)
{
    Outlook *outlook = forecast->outlook;
    Board *board = forecast->board;
    NetArcs effects = board->net->transitions[transition].effects;
    uint32_t cost = outlook->prospects[transition].cost;
    cost += forecast->penalty && undoes_aim(board, effects) ? forecast->penalty : 0;
    board->work += (uint64_t)PRICE_OF_ARC * effects.count;
    FOR_EACH_NET_ARC (arc, effects) {
        Wish wish = 2 * arc->node + (arc->weight < 0);
        if (cost >= outlook->costs[wish] || cost > MOST_COST)
            continue;
        outlook->costs[wish] = cost;
        outlook->granters[wish] = transition;
        if (arc->weight > 0 || board->net->places[arc->node].inhibited.count > 0)
            heap_push(&forecast->queue, (HeapEntry){cost, 0, wish});
    }
}

static uint32_t count_lacks(Board *board, const NetTransition *transition)
{
    uint32_t count = 0;
    FOR_EACH_NET_ARC (arc, transition->inputs)
        count += board->marking[arc->node] < arc->weight;
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        count += board->marking[arc->node] >= arc->weight;
    board->work += (uint64_t)PRICE_OF_ARC * (transition->inputs.count + 1);
    return count;
}

static void pass_on(Forecast *forecast, Wish wish)
{
    Board *board = forecast->board;
    const NetPlace *place = &board->net->places[wish / 2];
    NetArcs waiting = wish & 1 ? place->inhibited : place->consumers;
    board->work += PRICE_OF_WISH + (uint64_t)PRICE_OF_ARC * waiting.count;
    FOR_EACH_NET_ARC (arc, waiting) {
        struct Prospect *prospect = &forecast->outlook->prospects[arc->node];
        if ((board->marking[wish / 2] < arc->weight) == (wish & 1))
            continue;
        prospect->cost = MIN(prospect->cost + forecast->outlook->costs[wish], MOST_COST + 1U);
        if (--prospect->lacks == 0)
            grant(forecast, arc->node);
    }
}

void outlook_renew(Outlook *outlook, Board *board, uint64_t salt, uint32_t penalty)
{
    const Net *net = board->net;
    Forecast forecast = {outlook, board, .penalty = penalty};
    memset(outlook->costs, UINT8_MAX, 2 * (size_t)net->place_count * sizeof(uint32_t));
    for (uint32_t t = 0; t < net->transition_count; t++) {
        uint32_t cost = 1 + (uint32_t)hash_scale(hash_word(salt + t), WAYS_TO_COST);
        outlook->prospects[t] = (struct Prospect){count_lacks(board, &net->transitions[t]), cost};
        if (outlook->prospects[t].lacks == 0)
            grant(&forecast, t);
    }
    while (forecast.queue.count > 0) {
        HeapEntry entry = heap_pop(&forecast.queue);
        if (entry.rank == outlook->costs[entry.item])
            pass_on(&forecast, (Wish)entry.item);
    }
    heap_clear(&forecast.queue);
}
