/* The space of a network without clocks. A node's number is that of its stored state. */
#include "models/steps/words.h"
#include "search/blind/goal.h"
#include "search/blind/initial.h"
#include "search/space.h"
#include "search/symmetry/renamer.h"

#define NO_PARENT UINT32_MAX

enum {
    RECEIVED_AT_ONCE = 512,
    PRICE_OF_LETTER = 25,
    PRICE_OF_RECORD = 30,
};

/* How a state was reached. The parent goes by its name in the partition. */
typedef struct {
    uint32_t parent;
    union {
        uint32_t depth; /* if the space keeps shortest paths */
        uint32_t step;  /* otherwise: one that is no later in the parent's list */
    };
} Origin;

/* What follows the state in a letter. */
typedef struct {
    Origin origin;
    Word depth;
} Postscript;

typedef struct {
    Space space;
    Stepper *stepper;
    Goal *goal;
    Store *store;
    Renamer *renamer; /* or NULL */
    uint32_t word_count;
    bool tests_arrivals;
    uint64_t received_count;

    uint32_t current; /* a name */
    uint32_t fired;
    Word *next;
    Successors successors;
    Node initial;

    /* Where the path ends; a step fault is in the step `faulting_step` from there. */
    PathEnd end;
    uint32_t last, faulting_step;
} PlainSpace;

static Origin *origin_in(const PlainSpace *plain, Word *record)
{
    return (Origin *)(record + plain->word_count);
}

static void find(PlainSpace *plain, PathEnd end, uint64_t last)
{
    if (plain->space.has_found)
        return;
    plain->space.has_found = true;
    plain->end = end;
    plain->last = (uint32_t)last;
    plain->faulting_step = plain->fired;
}

static void test_goal(PlainSpace *plain, uint64_t name, const Word *state, bool is_deadlock)
{
    GoalTest test = goal_test(plain->goal, state, is_deadlock);
    if (test != GOAL_FAILS)
        find(plain, test == GOAL_HOLDS ? PATH_TO_GOAL : PATH_TO_STATE_FAULT, name);
}

/* Makes a node of a state that is new, or nearer than it was. */
static inline Node arrive(PlainSpace *plain, const Word *state, uint32_t number,
                          Postscript postscript)
{
    Space *space = &plain->space;
    if (space_name(space, number) >= NO_PARENT || postscript.depth >= INT32_MAX)
        budget_stop(space->request.budget, STOP_MEMORY);
    else if (plain->tests_arrivals)
        test_goal(plain, space_name(space, number), state, false);
    *origin_in(plain, store_record(plain->store, number)) = postscript.origin;
    return node_make((uint32_t)postscript.depth, number);
}

static bool is_nearer(const PlainSpace *plain, uint32_t number, Postscript postscript)
{
    return plain->space.request.keeps_shortest &&
           postscript.depth < origin_in(plain, store_record(plain->store, number))->depth;
}

static uint32_t receive(Space *space, const Letter **letters, uint32_t count, Node *nodes)
{
    PlainSpace *plain = (PlainSpace *)space;
    uint32_t arrived = 0;
    plain->received_count += count;
    for (uint32_t first = 0; first < count; first += RECEIVED_AT_ONCE) {
        const Word *states[RECEIVED_AT_ONCE];
        uint32_t numbers[RECEIVED_AT_ONCE];
        uint32_t size = MIN(count - first, RECEIVED_AT_ONCE);
        for (uint32_t i = 0; i < size; i++)
            states[i] = letters[first + i]->words;
        if (!store_intern_all(plain->store, states, size, numbers))
            break;
        for (uint32_t i = 0; i < size; i++) {
            Postscript postscript = *(const Postscript *)(states[i] + plain->word_count);
            bool is_new = numbers[i] == space->stored;
            bool is_news = is_new || is_nearer(plain, numbers[i], postscript);
            space->stored += is_new;
            if (!is_news && !space->request.reports_known)
                continue;
            letters[arrived] = letters[first + i];
            nodes[arrived++] = is_news ? arrive(plain, states[i], numbers[i], postscript)
                                       : node_make((uint32_t)postscript.depth, numbers[i]);
        }
    }
    return arrived;
}

static Arrivals start(Space *space, const Word *state)
{
    PlainSpace *plain = (PlainSpace *)space;
    Firing admission = stepper_admit(plain->stepper, state);
    uint64_t number = 0;
    if (admission == FIRING_BLOCKED || store_intern(plain->store, state, &number) != STORE_ADDED)
        return (Arrivals){0};
    space->stored++;
    if (admission == FIRING_FAULT)
        find(plain, PATH_TO_STATE_FAULT, space_name(space, number));
    plain->initial =
        arrive(plain, state, (uint32_t)number, (Postscript){.origin.parent = NO_PARENT});
    return (Arrivals){&plain->initial, .count = 1};
}

/* Drops the steps that a possible one blocks, and all of them if none is possible. */
static void drop_blocked_steps(PlainSpace *plain)
{
    Space *space = &plain->space;
    const Step *steps = space->steps;
    uint32_t possible = 0;
    while (possible < space->step_count &&
           stepper_fire(plain->stepper, space->state, &steps[possible], plain->next) ==
               FIRING_BLOCKED)
        possible++;
    if (possible == space->step_count)
        space->step_count = 0;
    while (space->step_count > 0 &&
           steps[space->step_count - 1].priority < steps[possible].priority)
        space->step_count--;
}

/* False if the state has since been reached in fewer steps. */
static bool make_current(PlainSpace *plain, Node node)
{
    Space *space = &plain->space;
    Word *record = store_record(plain->store, (uint32_t)node);
    space->state = record;
    space->depth = node_depth(node);
    plain->current = (uint32_t)space_name(space, (uint32_t)node);
    return !space->request.keeps_shortest || origin_in(plain, record)->depth == space->depth;
}

static void test_current(PlainSpace *plain, bool is_deadlock)
{
    if (!plain->tests_arrivals)
        test_goal(plain, plain->current, plain->space.state, is_deadlock);
}

static const Word *own_parent(const PlainSpace *plain, Node node)
{
    Partition partition = plain->space.request.partition;
    uint32_t name = origin_in(plain, store_record(plain->store, (uint32_t)node))->parent;
    bool is_own = name != NO_PARENT && name % partition.count == partition.own;
    return is_own ? store_record(plain->store, name / partition.count) : NULL;
}

static bool enter(Space *space, Node node)
{
    PlainSpace *plain = (PlainSpace *)space;
    if (!make_current(plain, node))
        return false;
    space->previous = plain->renamer ? NULL : own_parent(plain, node);
    space->steps = stepper_list(plain->stepper, space->state, NULL, &space->step_count);
    if (space->request.network->has_priorities || space->request.goal->flags & EXPR_TESTS_DEADLOCK)
        drop_blocked_steps(plain);
    if (stepper_is_cut_short(plain->stepper))
        return false;
    test_current(plain, space->step_count == 0);
    return true;
}

static const Word *fire(Space *space, uint32_t step)
{
    PlainSpace *plain = (PlainSpace *)space;
    plain->fired = step;
    Firing firing = stepper_fire(plain->stepper, space->state, &space->steps[step], plain->next);
    if (firing == FIRING_FAULT)
        find(plain, PATH_TO_STEP_FAULT, plain->current);
    return firing == FIRING_DONE ? plain->next : NULL;
}

static inline void send_state(PlainSpace *plain, Word *state, uint32_t step, Note note)
{
    Space *space = &plain->space;
    if (plain->renamer)
        renamer_rename(plain->renamer, state, NULL);
    uint32_t depth = space->depth + 1;
    Word *words = parcel_add(&space->outgoing[space_owner(space, state)], note,
                             plain->word_count + sizeof(Postscript) / sizeof(Word));
    state_copy(words, state, plain->word_count);
    *(Postscript *)(words + plain->word_count) =
        (Postscript){{plain->current, {space->request.keeps_shortest ? depth : step}}, depth};
}

static bool send(Space *space, Note note)
{
    PlainSpace *plain = (PlainSpace *)space;
    send_state(plain, plain->next, plain->fired, note);
    return true;
}

static bool expand_node(PlainSpace *plain, Node node)
{
    Space *space = &plain->space;
    if (!make_current(plain, node))
        return false;
    Successors *successors = &plain->successors;
    successors->count = 0;
    if (!stepper_expand(plain->stepper, space->state, successors))
        return space_expand_by_steps(space, &node, 1) > 0; /* to find the step that faults */
    test_current(plain, successors->count == 0);
    for (uint32_t i = 0; i < successors->count; i++)
        send_state(plain, successors->words + (size_t)i * plain->word_count, i, blank_note());
    return true;
}

static uint32_t expand(Space *space, const Node *nodes, uint32_t count)
{
    PlainSpace *plain = (PlainSpace *)space;
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(store_record(plain->store, (uint32_t)nodes[i]));
    uint32_t entered = 0;
    for (uint32_t i = 0; i < count && !space->has_found; i++)
        entered += expand_node(plain, nodes[i]);
    return entered;
}

static const Word *peek(Space *space, Node node)
{
    return make_current((PlainSpace *)space, node) ? space->state : NULL;
}

static uint64_t work(const Space *space)
{
    const PlainSpace *plain = (const PlainSpace *)space;
    return stepper_work(plain->stepper) + (plain->renamer ? renamer_work(plain->renamer) : 0) +
           plain->received_count * (PRICE_OF_LETTER + 2 * (uint64_t)plain->word_count) +
           space->stored * (PRICE_OF_RECORD + 3 * (uint64_t)plain->word_count);
}

static Word *record_named(PlainSpace *plain, uint32_t name)
{
    uint32_t count = plain->space.request.partition.count;
    PlainSpace *owner = (PlainSpace *)space_partner(&plain->space, name % count);
    return store_record(owner->store, name / count);
}

static bool leads_to(PlainSpace *plain, const Word *state, const Step *step, const Word *target)
{
    if (stepper_fire(plain->stepper, state, step, plain->next) != FIRING_DONE)
        return false;
    if (plain->renamer)
        renamer_rename(plain->renamer, plain->next, NULL);
    return state_equal(plain->next, target, plain->word_count);
}

/* Higher priorities come first in the list, so the first step that leads there is not blocked. */
static void append_step_to(PlainSpace *plain, Path *path, Word *record)
{
    const Origin *origin = origin_in(plain, record);
    const Word *parent = record_named(plain, origin->parent);
    const Step *step = stepper_list(plain->stepper, parent, NULL, &(uint32_t){0});
    step += plain->space.request.keeps_shortest ? 0 : origin->step;
    while (!leads_to(plain, parent, step, record))
        step++;
    renamer_append(plain->renamer, path, step->moves, step->move_count);
    if (plain->renamer)
        renamer_drift(plain->renamer);
}

static Path *path(Space *space)
{
    PlainSpace *plain = (PlainSpace *)space;
    stepper_watch(plain->stepper, NULL);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    Word *last = record_named(plain, space->has_found ? plain->last : plain->current);
    Word *first = last;
    for (; origin_in(plain, first)->parent != NO_PARENT;
         first = record_named(plain, origin_in(plain, first)->parent))
        g_ptr_array_add(records, first);
    Path *path = path_from_state(space->request.network, space->request.layout, first);
    path->end = plain->end;
    for (uint32_t i = records->len; i-- > 0;)
        append_step_to(plain, path, records->pdata[i]);
    if (plain->end == PATH_TO_STEP_FAULT) {
        Step step = stepper_list(plain->stepper, last, NULL, &(uint32_t){0})[plain->faulting_step];
        renamer_append(plain->renamer, path, step.moves, step.move_count);
    }
    stepper_watch(plain->stepper, space->request.budget);
    return path;
}

static void plain_space_free(Space *space)
{
    PlainSpace *plain = (PlainSpace *)space;
    g_free(plain->next);
    g_free(plain->successors.words);
    store_free(plain->store);
    goal_free(plain->goal);
    g_clear_pointer(&plain->renamer, renamer_free);
    stepper_free(plain->stepper);
    g_free(plain);
}

Space *plain_space_new(const SpaceRequest *request)
{
    static const SpaceClass class = {start,   enter, fire, send, expand,
                                     receive, peek,  work, path, plain_space_free};
    uint32_t word_count = request->layout->word_count;
    PlainSpace *plain = g_new(PlainSpace, 1);
    *plain = (PlainSpace){
        .space.class = &class,
        .stepper = stepper_new(request->rules),
        .goal = goal_new(request->network, request->layout, request->goal),
        .store = store_new(word_count, sizeof(Origin) / sizeof(Word), request->budget),
        .renamer = renamer_new(request->symmetry, request->network, request->layout, request->goal),
        .word_count = word_count,
        .tests_arrivals = !request->keeps_shortest && !(request->goal->flags & EXPR_TESTS_DEADLOCK),
        .next = g_new(Word, word_count),
    };
    stepper_watch(plain->stepper, request->budget);
    return &plain->space;
}
