#include "search/blind/sweep/worker.h"

#include "models/steps/words.h"
#include "search/blind/initial.h"

/* In units of work, for each successor. */
enum {
    PRICE_OF_LOOK_UP = 14,
    PRICE_OF_KEY = 12, /* of a state that is not its own */
    PRICE_OF_WORD = 4,
};

/* Parents whose successors wait to be stored. */
typedef struct {
    uint64_t first_serial;
    uint32_t first_decoded;
    size_t starts[MAX_PARENTS + 1]; /* where the successors of each begin, and the last end */
    uint32_t count;
} Brood;

static uint32_t word_count(const Worker *worker)
{
    return worker->crew->shape->word_count;
}

/* A stored state as the layout has it. It lasts until the next call. */
static inline const Word *unpack(Worker *worker, const Word *state)
{
    const Packing *packing = worker->crew->packing;
    if (!packing)
        return state;
    packing_unpack(packing, state, worker->unpacked);
    worker->untold_work += packing_price(packing);
    return worker->unpacked;
}

void worker_equip(Worker *worker)
{
    const Crew *crew = worker->crew;
    const Search *search = crew->search;

    worker->stepper = stepper_new(search->rules);
    stepper_watch(worker->stepper, search->budget);
    worker->goal = search->goal ? goal_new(search->network, search->layout, search->goal) : NULL;
    worker->renamer = renamer_new(search->symmetry, search->network, search->layout, search->goal);
    worker->echoes = echoes_new(search);
    Lookout *lookout = crew->schedule.lookout;
    worker->tally = lookout && lookout->term_count ? tally_new(lookout, search) : NULL;
    worker->unpacked = g_new(Word, search->layout->word_count + PACKING_PADDING);
    worker->coder = coder_new(crew->codec);
}

void worker_clear(Worker *worker)
{
    stepper_free(worker->stepper);
    g_clear_pointer(&worker->goal, goal_free);
    g_clear_pointer(&worker->renamer, renamer_free);
    g_clear_pointer(&worker->echoes, echoes_free);
    g_clear_pointer(&worker->tally, tally_free);
    g_free(worker->unpacked);
    coder_free(worker->coder);
    g_free(worker->successors.words);
    pile_clear(&worker->added);
    lineage_clear(&worker->lineage);
}

static void test_goal(Worker *worker, const Word *state, bool is_deadlock, uint64_t serial)
{
    GoalTest test = goal_test(worker->goal, state, is_deadlock);
    worker->untold_work += goal_take_work(worker->goal);
    if (test == GOAL_HOLDS && worker->tally) {
        test = tally_note(worker->tally, state) ? GOAL_FAILS : GOAL_FAULTS;
        worker->untold_work += tally_price(worker->tally);
    }
    if (G_UNLIKELY(test != GOAL_FAILS))
        crew_find(worker->crew, test == GOAL_HOLDS ? PATH_TO_GOAL : PATH_TO_STATE_FAULT, serial);
}

/* The keys of a batch of states, and which of them were new. */
typedef struct {
    const Word *states;
    uint64_t keys[KEY_BATCH];
    uint32_t added[KEY_BATCH];
    Birth births[KEY_BATCH]; /* of those added */
    uint32_t added_count;
} Batch;

static bool insert(Worker *worker, const Word *states, const uint16_t *parents, uint32_t count,
                   Batch *batch)
{
    Crew *crew = worker->crew;
    if (!crew_make_room(worker))
        return false;
    batch->states = states;
    coder_encode(worker->coder, states, parents, count, batch->keys);
    batch->added_count =
        key_set_insert(crew->keys, batch->keys, count, batch->added, &worker->untold);
    uint64_t words = word_count(worker);
    worker->gauge.course.queued += batch->added_count;
    gauge_count(&worker->gauge,
                count * (PRICE_OF_LOOK_UP + (words > 1) * PRICE_OF_KEY + words * PRICE_OF_WORD));
    return true;
}

/* Gives the new states their serials, and leaves them for the schedule. */
static bool record(Worker *worker, const Batch *batch)
{
    Budget *budget = worker->crew->search->budget;
    uint32_t count = batch->added_count;
    uint64_t serial = worker_next_serial(worker);
    uint64_t *keys = pile_reserve(&worker->added, count, sizeof *keys, budget);
    if (!keys || (worker->crew->keeps_lineage &&
                  !lineage_append(&worker->lineage, batch->births, count, budget)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = batch->keys[batch->added[i]];
    GArray *specimens = worker->number == 0 ? worker->crew->specimens : NULL;
    for (uint32_t i = -serial % SPECIMEN_INTERVAL; specimens && i < count; i += SPECIMEN_INTERVAL)
        g_array_append_val(specimens, keys[i]);
    worker->added.count += count;
    worker->stored += count;
    return true;
}

/* For the batch that was recorded last. */
static void test_arrivals(Worker *worker, const Batch *batch)
{
    uint64_t serial = worker_next_serial(worker) - batch->added_count;
    for (uint32_t i = 0; worker->crew->tests_on_arrival && i < batch->added_count; i++)
        test_goal(worker,
                  unpack(worker, batch->states + (size_t)batch->added[i] * word_count(worker)),
                  false, serial + i);
}

void worker_add_initial_states(Worker *worker)
{
    const Search *search = worker->crew->search;
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    g_autofree Word *packed = g_new(Word, word_count(worker));
    Batch batch;

    const Word *state = NULL;
    for (uint64_t position = 0; crew_make_room(worker) && (state = initial_states_next(initial));
         position++) {
        Firing admission = stepper_admit(worker->stepper, state);
        gauge_count(&worker->gauge, search->network->process_count);
        if (admission == FIRING_BLOCKED)
            continue;

        if (worker->crew->packing) {
            packing_pack(worker->crew->packing, state, packed);
            state = packed;
        }
        batch.births[0] = (Birth){NO_PARENT, position};
        if (!insert(worker, state, NULL, 1, &batch) || !record(worker, &batch))
            return;
        if (admission == FIRING_FAULT)
            crew_find(worker->crew, PATH_TO_STATE_FAULT, worker_next_serial(worker) - 1);
        else
            test_arrivals(worker, &batch);
    }
}

/* Where in the last decoding the parent of each successor is. The number of successors cannot be
 * predicted, so each parent marks its first, and the marks are summed. */
static void find_parents(const Brood *brood, size_t first, uint32_t count, uint16_t *parents)
{
    memset(parents, 0, count * sizeof *parents);
    for (uint32_t p = 1; p < brood->count && brood->starts[p] < first + count; p++)
        parents[MAX(brood->starts[p], first) - first]++;
    uint16_t parent = (uint16_t)brood->first_decoded;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = parent += parents[i];
}

static bool store_batch(Worker *worker, const Brood *brood, size_t first, uint32_t count)
{
    const Crew *crew = worker->crew;
    bool encodes_changes = codec_wants_parents(crew->codec);
    uint16_t parents[KEY_BATCH];
    if (encodes_changes || crew->keeps_lineage)
        find_parents(brood, first, count, parents);
    Batch batch;
    if (!insert(worker, worker->successors.words + first * word_count(worker),
                encodes_changes ? parents : NULL, count, &batch))
        return false;
    for (uint32_t i = 0; crew->keeps_lineage && i < batch.added_count; i++) {
        uint32_t parent = parents[batch.added[i]] - brood->first_decoded;
        batch.births[i] =
            (Birth){brood->first_serial + parent, first + batch.added[i] - brood->starts[parent]};
    }
    if (!record(worker, &batch))
        return false;
    test_arrivals(worker, &batch);
    return true;
}

static bool store_brood(Worker *worker, const Brood *brood)
{
    size_t total = worker->successors.count;
    uint32_t batch_size = codec_batch(worker->crew->codec);
    worker->transitions += total;
    for (size_t first = 0; first < total; first += batch_size)
        if (!store_batch(worker, brood, first, (uint32_t)MIN(batch_size, total - first)))
            return false;
    return true;
}

/* For the successors of `state`, from `first` on. That of an echo becomes the state itself, so the
 * others keep their positions. Those are the positions of their steps, unless one is blocked. */
static void rename_successors(Worker *worker, const Word *state, size_t first)
{
    const Search *search = worker->crew->search;
    uint64_t counted = renamer_work(worker->renamer) + echoes_work(worker->echoes);
    bool has_echoes =
        !rules_may_block(search->rules) && echoes_enter(worker->echoes, state, NULL, NULL);
    const Step *steps =
        has_echoes ? stepper_list(worker->stepper, state, NULL, &(uint32_t){0}) : NULL;
    for (size_t i = first; i < worker->successors.count && !budget_spent(search->budget); i++) {
        Word *next = worker->successors.words + i * word_count(worker);
        if (has_echoes && echoes_include(worker->echoes, &steps[i - first]))
            state_copy(next, state, word_count(worker));
        else
            renamer_rename(worker->renamer, next, NULL);
        uint64_t work = renamer_work(worker->renamer) + echoes_work(worker->echoes);
        gauge_count(&worker->gauge, work - counted);
        counted = work;
    }
}

/* Expands states until their successors nearly fill a batch; false if the run must end. */
static bool breed(Worker *worker, const Word *states, uint32_t count, Brood *brood)
{
    Successors *successors = &worker->successors;
    size_t enough = codec_batch(worker->crew->codec) / 8 * 7 + 1;
    size_t stride = word_count(worker);
    const Packing *packing = worker->crew->packing;
    bool tests_goal = worker->goal && !worker->crew->tests_on_arrival;
    successors->count = 0;
    brood->starts[0] = 0;
    uint64_t before = stepper_work(worker->stepper);
    for (brood->count = 0; brood->count < count && successors->count < enough; states += stride) {
        uint64_t serial = brood->first_serial + brood->count;
        worker->explored++;
        const Word *state = unpack(worker, states);
        if (G_UNLIKELY(packing ? !stepper_expand_packed(worker->stepper, packing, state, states,
                                                        successors)
                               : !stepper_expand(worker->stepper, state, successors))) {
            if (!stepper_is_cut_short(worker->stepper))
                crew_find(worker->crew, PATH_TO_STEP_FAULT, serial);
            return false;
        }
        if (worker->renamer)
            rename_successors(worker, states, brood->starts[brood->count]);
        bool is_deadlock = successors->count == brood->starts[brood->count];
        worker->deadlocks += is_deadlock;
        brood->starts[++brood->count] = successors->count;
        if (tests_goal)
            test_goal(worker, state, is_deadlock, serial);
    }
    worker->gauge.explored += brood->count;
    worker->gauge.course.taken += brood->count;
    gauge_count(&worker->gauge, stepper_work(worker->stepper) - before + worker->untold_work);
    worker->untold_work = 0;
    return true;
}

void worker_expand(Worker *worker, const uint64_t *keys, uint32_t count, uint64_t first_serial)
{
    const Codec *codec = worker->crew->codec;
    Brood brood;
    brood.first_serial = first_serial;
    for (uint32_t first = 0; first < count; first += codec_batch(codec)) {
        uint32_t decoded = MIN(codec_batch(codec), count - first);
        const Word *states = coder_decode(worker->coder, keys + first, decoded);
        for (uint32_t done = 0; done < decoded; done += brood.count) {
            brood.first_decoded = done;
            if (!breed(worker, states + (size_t)done * word_count(worker), decoded - done,
                       &brood) ||
                !store_brood(worker, &brood))
                return;
            brood.first_serial += brood.count;
        }
    }
}
