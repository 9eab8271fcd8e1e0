#include "search/blind/sweep/crew.h"

#include "base/haste.h"
#include "search/blind/sweep/ancestry.h"
#include "search/blind/sweep/worker.h"
#include "search/widening.h"

/* A short or narrow search is quicker on one thread, and then it also repeats. */
enum {
    STATES_BEFORE_HIRING = UNLESS_HASTY(1 << 13, 2),
    PRICE_OF_MOVING_KEY = 5,
};

/* Starting again costs little while there are few states, and saves much if many are to come. */
enum {
    STATES_BEFORE_REVIEW = UNLESS_HASTY(1 << 17, 16),
    STATES_FOR_ENTRY = 4, /* in the largest dictionary; fewer are a sign of bad cuts */
};

static void *serve_as_hire(void *data);

void crew_find(Crew *crew, PathEnd end, uint64_t last)
{
    if (atomic_exchange(&crew->has_found, true))
        return;
    crew->end = end;
    crew->last = last;
    crew_call_meeting(crew);
}

/* A core stays free for the compiler, for a worker that shares one holds up every meeting. */
bool crew_is_short_handed(const Crew *crew)
{
    if (crew->hired == crew->size)
        return false;
    bool spares_core = crew->fills_machine && rules_await_compiler(crew->search->rules);
    return crew->hired + spares_core < crew->size &&
           (crew->hired > 1 || crew->workers[0].stored >= STATES_BEFORE_HIRING);
}

/* New threads wait for the end of this meeting. One that cannot be started is done without. */
static void hire(Crew *crew)
{
    for (; crew_is_short_handed(crew); crew->hired++) {
        Worker *worker = &crew->workers[crew->hired];
        worker->hiring_round = crew->barrier.round;
        worker->thread = g_thread_try_new("sweep", serve_as_hire, worker, NULL);
        if (!worker->thread) {
            crew->size = crew->hired;
            break;
        }
    }
    crew->barrier.size = crew->hired;
}

/* Says whether one worker had better do what waits alone. */
static bool deal(Crew *crew)
{
    bool is_all_idle = true;
    for (uint32_t w = 0; w < crew->hired; w++)
        is_all_idle &= crew->workers[w].is_idle;
    uint64_t waiting = crew->schedule.deal(crew, is_all_idle);
    if (is_all_idle && waiting == 0)
        crew->is_over = crew->is_complete = true;
    else if (waiting >= WORTH_SHARING && crew_is_short_handed(crew))
        hire(crew);
    return is_all_idle && waiting > 0 && waiting < WORTH_SHARING;
}

static uint64_t count_stored(const Crew *crew)
{
    uint64_t stored = 0;
    for (uint32_t w = 0; w < crew->hired; w++)
        stored += crew->workers[w].stored;
    return stored;
}

/* The newest state is among the deepest, so its path is the likeliest to hold a pump. */
static bool has_seen_enough(Crew *crew)
{
    Lookout *lookout = crew->schedule.lookout;
    if (!lookout)
        return false;
    uint64_t stored = count_stored(crew);
    if (lookout_is_due(lookout, stored)) {
        g_autoptr(Path) path =
            ancestry_path(crew, worker_next_serial(&crew->workers[0]) - 1, PATH_TO_GOAL);
        lookout_look(lookout, path, stored);
    }
    crew->is_complete = lookout_is_done(lookout);
    return crew->is_complete;
}

/* At the first meeting that is late enough. */
static bool finds_better_codec(Crew *crew)
{
    uint64_t stored = crew->specimens ? count_stored(crew) : 0;
    if (stored < STATES_BEFORE_REVIEW)
        return false;
    g_autoptr(GArray) keys = g_steal_pointer(&crew->specimens);
    if (codec_largest_dictionary(crew->codec) > stored / STATES_FOR_ENTRY)
        crew->better_codec =
            codec_improve(crew->codec, (const uint64_t *)(void *)keys->data, keys->len);
    return crew->better_codec;
}

static void chair_meeting(Worker *chair)
{
    Crew *crew = chair->crew;
    chair->is_alone = false;
    if (atomic_load_explicit(&crew->is_called, memory_order_relaxed))
        crew->is_called = false;
    if (crew->has_found || budget_spent(crew->search->budget) || has_seen_enough(crew) ||
        finds_better_codec(crew) || !codec_grow(crew->codec)) {
        crew->is_over = true;
    } else if (key_set_is_crowded(crew->keys)) {
        crew->is_growing = key_set_begin_growth(crew->keys);
        crew->is_over = !crew->is_growing;
    } else {
        chair->is_alone = deal(crew);
    }
}

static void meet(Worker *worker)
{
    Crew *crew = worker->crew;
    if (worker->is_alone || barrier_arrive(&crew->barrier)) {
        chair_meeting(worker);
        if (!worker->is_alone)
            barrier_release(&crew->barrier);
    }
    if (!crew->is_growing)
        return;
    for (uint64_t moved; (moved = key_set_help_growth(crew->keys));)
        gauge_count(&worker->gauge, moved * PRICE_OF_MOVING_KEY);
    if (barrier_arrive(&crew->barrier)) {
        key_set_end_growth(crew->keys);
        crew->is_growing = false;
        barrier_release(&crew->barrier);
    }
}

static bool must_meet(Crew *crew)
{
    return atomic_load_explicit(&crew->is_called, memory_order_relaxed) ||
           budget_spent(crew->search->budget) || key_set_is_crowded(crew->keys) ||
           codec_is_crowded(crew->codec);
}

bool crew_make_room(Worker *worker)
{
    Crew *crew = worker->crew;
    while (!crew->is_over && must_meet(crew))
        meet(worker);
    return !crew->is_over;
}

static void serve(Worker *worker)
{
    while (crew_make_room(worker)) {
        if (worker->crew->schedule.work(worker))
            continue;
        worker->is_idle = true;
        meet(worker);
        worker->is_idle = false;
    }
}

static void *serve_as_hire(void *data)
{
    Worker *worker = data;
    barrier_await(&worker->crew->barrier, worker->hiring_round);
    worker_equip(worker);
    serve(worker);
    return NULL;
}

static Census take_census(const Crew *crew)
{
    Census census = {0};
    for (uint32_t w = 0; w < crew->hired; w++) {
        const Worker *worker = &crew->workers[w];
        census.states += worker->stored;
        census.transitions += worker->transitions;
        census.deadlocks += worker->deadlocks;
        census.finding.explored += worker->explored;
    }
    census.finding.stored = census.states;
    census.finding.is_complete = crew->is_complete;
    census.finding.path =
        crew->has_found && crew->keeps_lineage ? ancestry_path(crew, crew->last, crew->end) : NULL;
    return census;
}

/* Takes `*codec`, which is NULL for a first run, and leaves a better one or NULL. */
static Census run_once(const Crew *plan, Codec **codec)
{
    const Search *search = plan->search;
    Schedule schedule = plan->schedule;
    uint32_t size = crew_size(search);
    Crew crew = {.search = search,
                 .schedule = schedule,
                 .packing = plan->packing,
                 .shape = plan->shape,
                 .keys = key_set_new(size, search->budget),
                 .tests_on_arrival = search->goal && !(search->goal->flags & EXPR_TESTS_DEADLOCK),
                 .keeps_lineage = plan->keeps_lineage,
                 .fills_machine = size == g_get_num_processors(),
                 .size = size,
                 .hired = 1,
                 .forecast = forecast_make(search)};
    if (!crew.keys) {
        g_clear_pointer(codec, codec_free);
        return (Census){0};
    }
    if (!*codec && crew.shape->word_count > 1)
        crew.specimens = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    crew.codec = *codec ? *codec : codec_new(crew.shape, size, search->budget);
    crew.workers = g_aligned_alloc(size, sizeof(Worker), alignof(Worker));
    for (uint32_t w = 0; w < size; w++)
        crew.workers[w] = (Worker){.crew = &crew, .number = w, .gauge.forecast = &crew.forecast};
    barrier_init(&crew.barrier, 1);

    schedule.forget(&crew);
    worker_equip(&crew.workers[0]);
    worker_add_initial_states(&crew.workers[0]);
    serve(&crew.workers[0]);
    for (uint32_t w = 1; w < crew.hired; w++)
        g_thread_join(crew.workers[w].thread);

    key_set_free(crew.keys);
    codec_free(crew.codec);
    Census census = take_census(&crew);
    for (uint32_t w = 0; w < crew.hired; w++)
        worker_clear(&crew.workers[w]);
    g_aligned_free(crew.workers);
    barrier_clear(&crew.barrier);
    g_clear_pointer(&crew.specimens, g_array_unref);
    *codec = crew.better_codec;
    return census;
}

/* Symmetries rename markings as the layout has them. */
static Census run_with_best_codec(const Search *search, Schedule schedule, bool keeps_lineage)
{
    g_autoptr(Packing) packing =
        search->symmetry ? NULL : packing_new(search->network, search->layout);
    Layout shape = {.word_count = packing ? packing->word_count : search->layout->word_count,
                    .bit_count = packing ? packing->bit_count : search->layout->bit_count};
    Crew plan = {search, schedule, packing, &shape, .keeps_lineage = keeps_lineage};
    Codec *codec = NULL;
    Census census = run_once(&plan, &codec);
    return codec ? run_once(&plan, &codec) : census;
}

/* Only a path shows which place has overflowed, so a net always keeps its lineage. */
Census crew_run(const Search *search, Schedule schedule, bool keeps_lineage)
{
    g_auto(Widening) widening = widening_make(search);
    Census census;
    do {
        census =
            run_with_best_codec(&widening.search, schedule, keeps_lineage || search->network->net);
        if (schedule.lookout)
            lookout_look_back(schedule.lookout, &census.finding);
    } while (widening_retry(&widening, &census.finding));
    return census;
}
