#include "search/frontier.h"

#include "abstraction/factor.h"
#include "base/haste.h"
#include "search/bucket_queue.h"

typedef enum {
    BY_DISTANCE,
    BY_CONTEXT,
    BY_DIVE,
    HOPELESS,
    QUEUE_COUNT,
} Queue;

enum {
    /* A batch grows by one for so many nodes without progress. Beside a zone, marks cost little. */
    GROWTH_OF_BATCH = UNLESS_HASTY(1024, 2),
    GROWTH_OF_TIMED_BATCH = UNLESS_HASTY(8192, 2),

    /* With clocks, the dive ignores the estimate after so many nodes without progress. Trying every
     * novel step on a plateau takes longer the more cells there are. */
    LEAST_PATIENCE = UNLESS_HASTY(8192, 4),
    PATIENCE_FOR_A_CELL = UNLESS_HASTY(256, 0),
};

/* A marked node waits in several queues, which hold this bit and the number of its ticket. */
#define TICKET (UINT64_C(1) << 63)

typedef struct {
    Node node;
    Marks marks;
    bool is_taken;
} Ticket;

struct Frontier {
    Order order;
    Budget *budget;
    uint32_t growth; /* of batches */
    uint64_t patience;
    BucketQueue *queues[QUEUE_COUNT];
    GArray *tickets;
    Queue turn;
    Estimate best;    /* the least of each kind so far */
    uint64_t stalled; /* the nodes taken since greedy search last saw a best distance */
};

Frontier *frontier_new(Order order, const SpaceRequest *request)
{
    bool is_timed = network_is_timed(request->network);
    uint64_t patience =
        MAX(LEAST_PATIENCE, (uint64_t)PATIENCE_FOR_A_CELL * request->layout->cell_count);
    Frontier *frontier = g_new(Frontier, 1);
    *frontier = (Frontier){
        .order = order,
        .budget = request->budget,
        .growth = is_timed ? GROWTH_OF_TIMED_BATCH : GROWTH_OF_BATCH,
        .patience = is_timed ? patience : UINT64_MAX,
        .tickets = g_array_new(FALSE, FALSE, sizeof(Ticket)),
        .best = {UINT32_MAX, UINT32_MAX},
    };
    Ties first_ties = order == ORDER_ASTAR ? TIES_NEWEST_FIRST : TIES_OLDEST_FIRST;
    frontier->queues[BY_DISTANCE] = bucket_queue_new(first_ties);
    frontier->queues[BY_CONTEXT] = bucket_queue_new(TIES_NEWEST_FIRST);
    frontier->queues[BY_DIVE] = bucket_queue_new(TIES_NEWEST_FIRST);
    /* Nothing steers beyond an infinite estimate, and breadth first meets the fewest zones. */
    frontier->queues[HOPELESS] = bucket_queue_new(TIES_OLDEST_FIRST);
    return frontier;
}

void frontier_free(Frontier *frontier)
{
    for (Queue queue = 0; queue < QUEUE_COUNT; queue++)
        bucket_queue_free(frontier->queues[queue]);
    g_array_unref(frontier->tickets);
    g_free(frontier);
}

static uint64_t key_of(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

/* A distance, but behind all others unless it is favoured. */
static uint32_t favour(bool is_favoured, uint32_t distance)
{
    return (uint32_t)!is_favoured << 31 | distance;
}

static void note_progress(Frontier *frontier, Estimate estimate)
{
    if (estimate.detail < frontier->best.detail) {
        frontier->best.detail = estimate.detail;
        frontier->turn = BY_CONTEXT;
    }
    if (estimate.distance < frontier->best.distance) {
        frontier->best.distance = estimate.distance;
        frontier->turn = BY_DISTANCE;
        frontier->stalled = 0;
        budget_note_estimate(frontier->budget, estimate.distance);
    }
}

/* The estimate ignores clocks, so it may lead into a region from which they rule the goal out. */
static uint64_t dive_key(const Frontier *frontier, Estimate estimate, Marks marks)
{
    if (marks.is_diving && frontier->stalled > frontier->patience)
        return 0;
    return key_of(favour(marks.is_diving, estimate.distance), marks.is_switch);
}

static void add_greedily(Frontier *frontier, Node node, Estimate estimate, Marks marks)
{
    BucketQueue **queues = frontier->queues;
    note_progress(frontier, estimate);
    uint32_t distance = favour(marks.is_novel_by_distance, estimate.distance);
    if (!marks.is_marked) {
        bucket_queue_push(queues[BY_DISTANCE], key_of(distance, UINT32_MAX), node);
        return;
    }
    uint64_t ticket = TICKET | frontier->tickets->len;
    g_array_append_val(frontier->tickets, ((Ticket){node, marks, false}));
    bucket_queue_push(queues[BY_DISTANCE], key_of(distance, estimate.detail), ticket);
    bucket_queue_push(queues[BY_CONTEXT],
                      key_of(2U * marks.switches + !marks.is_novel_by_detail, estimate.detail),
                      ticket);
    bucket_queue_push(queues[BY_DIVE], dive_key(frontier, estimate, marks), ticket);
}

void frontier_add(Frontier *frontier, Node node, Note note)
{
    Estimate estimate = note.estimate;
    if (estimate.distance == UNREACHABLE) {
        bucket_queue_push(frontier->queues[HOPELESS], 0, node);
    } else if (frontier->order == ORDER_GREEDY) {
        add_greedily(frontier, node, estimate, (Marks){.bits = note.marks});
    } else {
        uint64_t cost = MIN((uint64_t)node_depth(node) + estimate.distance, ANY_COST - 1);
        uint32_t ties = MIN(estimate.distance, UINT16_MAX) << 16 | MIN(estimate.detail, UINT16_MAX);
        bucket_queue_push(frontier->queues[BY_DISTANCE], key_of((uint32_t)cost, ties), node);
    }
}

static void take_item(Frontier *frontier, uint64_t item, Batch *batch)
{
    if (!(item & TICKET)) {
        batch->nodes[batch->count++] = item;
        return;
    }
    Ticket *ticket = &g_array_index(frontier->tickets, Ticket, item & ~TICKET);
    if (!ticket->is_taken) {
        ticket->is_taken = true;
        batch->nodes[batch->count++] = ticket->node;
        batch->marks = ticket->marks;
    }
}

static bool take_from(Frontier *frontier, Queue queue, uint32_t most, Batch *batch)
{
    BucketQueue *items = frontier->queues[queue];
    for (uint64_t key = 0; batch->count < most && bucket_queue_least_key(items, &key);) {
        if (frontier->order == ORDER_ASTAR && batch->count > 0 && key >> 32 != batch->cost)
            break;
        batch->cost = (uint32_t)(key >> 32);
        take_item(frontier, bucket_queue_pop(items), batch);
    }
    return batch->count > 0;
}

bool frontier_take(Frontier *frontier, Batch *batch)
{
    Queue queue = frontier->turn;
    uint32_t most = (uint32_t)MIN(1 + frontier->stalled / frontier->growth, LARGEST_BATCH);
    bool is_marked = frontier->order == ORDER_GREEDY && (queue != BY_DISTANCE || most == 1);
    uint32_t size = is_marked ? 1 : most;
    batch->count = 0;
    batch->marks.bits = 0;
    if (!take_from(frontier, queue, size, batch) &&
        !take_from(frontier, BY_DISTANCE, size, batch)) {
        take_from(frontier, HOPELESS, most, batch);
        is_marked = false;
    }
    batch->marks.is_marked = true;
    batch->marks.is_diving = queue == BY_DIVE;
    if (!is_marked)
        batch->marks.bits = 0;
    if (frontier->order == ORDER_GREEDY)
        frontier->turn = (queue + 1) % HOPELESS;
    frontier->stalled += batch->count;
    return batch->count > 0;
}

uint32_t frontier_least_cost(const Frontier *frontier)
{
    uint64_t key = 0;
    if (!bucket_queue_least_key(frontier->queues[BY_DISTANCE], &key))
        return ANY_COST;
    return (uint32_t)(key >> 32);
}
