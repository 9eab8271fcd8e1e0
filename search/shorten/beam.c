#include "search/shorten/beam.h"

#include "base/hash.h"
#include "base/heap.h"
#include "search/blind/initial.h"
#include "search/space.h"

enum {
    START_WORK = 20000,
    OFFER_WORK = 70,
    KEEP_WORK = 60,
    EDGE_WORK = 300, /* of compiling the rules for zones */
    BATCH = 8,       /* of letters, so that their cache misses overlap */
};

typedef struct {
    const BeamPlan *plan;
    Effort *effort;
    Space *space;
    Estimator *estimator;
    uint64_t draws; /* of lots */

    /* An item is a node, and a rank its promise, so the worst is the first to go. */
    Heap next_layer;
    GArray *layer; /* of HeapEntry, worst first */
    uint32_t depth;
    uint32_t least_remaining; /* of the known path, from any node so far */
    uint32_t first_loss;      /* the depth of the first layer to have lost a node */
} Beam;

/* A promise falls as the distance rises. The node that leads on the trail has this bit too. */
#define LEADS (UINT32_C(1) << 31)
#define FIRST_PROMISE (UINT32_C(1) << 30)

/* 0 if the goal is unreachable. */
static uint32_t promise_of(Beam *beam, uint32_t parent_promise, const Word *state)
{
    const Trail *trail = beam->plan->trail;
    int64_t promise = 0;
    if (beam->plan->ranking == RANK_BY_STEPS) {
        promise = (int64_t)FIRST_PROMISE - beam->space->step_count;
    } else if (beam->plan->ranking == RANK_BY_GUIDE) {
        uint32_t distance = beam->estimator->estimate(beam->estimator, state).distance;
        if (distance == UNREACHABLE)
            return 0;
        promise = (int64_t)FIRST_PROMISE - distance;
    } else {
        promise = (int64_t)(parent_promise & ~LEADS) - trail_rise(trail, beam->space->state, state);
    }
    promise = CLAMP(promise, 1, LEADS - 1);
    uint32_t remaining = trail_remaining(trail, state);
    if (remaining > beam->least_remaining || beam->depth + remaining >= beam->plan->length)
        return (uint32_t)promise;
    beam->least_remaining = remaining;
    return (uint32_t)promise | LEADS;
}

static void note_loss(Beam *beam, uint32_t depth)
{
    beam->first_loss = MIN(beam->first_loss, depth);
}

/* A letter's note carries its promise as the marks, and its lot as the detail. */
static void keep(Beam *beam, Arrivals arrivals)
{
    for (uint32_t i = 0; i < arrivals.count; i++) {
        Note note = arrivals.letters ? arrivals.letters[i]->note : (Note){.marks = FIRST_PROMISE};
        heap_push(&beam->next_layer,
                  (HeapEntry){note.marks, note.estimate.detail, arrivals.nodes[i]});
        if (beam->next_layer.count > beam->plan->width) {
            heap_pop(&beam->next_layer);
            note_loss(beam, node_depth(arrivals.nodes[i]));
        }
    }
    effort_count(beam->effort, KEEP_WORK * arrivals.count + space_take_work(beam->space), 0);
}

/* Storing costs far more than firing, so a state is sent only if it would be kept. */
static void offer(Beam *beam, uint32_t parent_promise, const Word *state)
{
    uint32_t promise = promise_of(beam, parent_promise, state);
    if (promise == 0)
        return;
    Space *space = beam->space;
    uint32_t lot = (uint32_t)hash_word(++beam->draws);
    const HeapEntry *worst = beam->next_layer.entries;
    if (beam->next_layer.count < beam->plan->width || promise > worst->rank ||
        (promise == worst->rank && lot > worst->tie_breaker))
        space->class->send(space, (Note){.estimate.detail = lot, .marks = promise});
    else
        note_loss(beam, beam->depth + 1);
}

static bool is_over(const Beam *beam)
{
    return beam->space->has_found || effort_is_spent(beam->effort);
}

static void expand(Beam *beam, HeapEntry entry)
{
    Space *space = beam->space;
    if (!space->class->enter(space, entry.item))
        return;
    effort_count(beam->effort, space_take_work(space), 1);
    if (beam->depth + 1 >= beam->plan->length)
        return;
    Parcel *parcel = space_own_parcel(space);
    for (uint32_t step = 0; step < space->step_count && !is_over(beam); step++) {
        const Word *state = space->class->fire(space, step);
        if (state)
            offer(beam, (uint32_t)entry.rank, state);
        effort_count(beam->effort, state ? OFFER_WORK + 2 * space->request.layout->word_count : 0,
                     0);
        if (parcel->letter_count >= BATCH || step + 1 == space->step_count)
            keep(beam, space_receive(space, parcel));
    }
}

static void expand_layer(Beam *beam)
{
    g_array_set_size(beam->layer, (uint32_t)beam->next_layer.count);
    for (uint32_t i = 0; i < beam->layer->len; i++)
        g_array_index(beam->layer, HeapEntry, i) = heap_pop(&beam->next_layer);
    for (uint32_t i = beam->layer->len; i-- > 0 && !is_over(beam);)
        expand(beam, g_array_index(beam->layer, HeapEntry, i));
    if (!is_over(beam))
        beam->depth++;
}

static void start(Beam *beam, const Search *search)
{
    uint64_t timed_edges = network_is_timed(search->network) ? search->network->edge_count : 0;
    effort_count(beam->effort, START_WORK + EDGE_WORK * timed_edges, 0);
    g_autoptr(InitialStates) states = initial_states_new(search->network, search->layout);
    for (const Word *state; !is_over(beam) && (state = initial_states_next(states));)
        keep(beam, beam->space->class->start(beam->space, state));
}

BeamResult search_beam(const Search *search, const BeamPlan *plan, Effort *effort)
{
    SpaceRequest request = space_request(search, true);
    g_autoptr(Space) space = space_new(&request);
    g_autoptr(Estimator) estimator =
        plan->ranking == RANK_BY_GUIDE ? plan->guide->start(plan->guide) : NULL;
    g_autoptr(GArray) layer = g_array_new(FALSE, FALSE, sizeof(HeapEntry));
    Beam beam = {plan,
                 effort,
                 space,
                 estimator,
                 hash_word(search->seed + effort->work),
                 .layer = layer,
                 .least_remaining = plan->length,
                 .first_loss = UINT32_MAX};
    start(&beam, search);
    while (beam.next_layer.count > 0 && !is_over(&beam))
        expand_layer(&beam);
    heap_clear(&beam.next_layer);
    uint32_t tested_depths = is_over(&beam) ? beam.depth : plan->length;
    return (BeamResult){space->has_found ? space->class->path(space) : NULL,
                        MIN(tested_depths, beam.first_loss), beam.depth};
}
