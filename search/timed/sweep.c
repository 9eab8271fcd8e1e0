#include "search/timed/sweep.h"

#include "search/blind/initial.h"
#include "search/blind/sweep/hash.h"
#include "search/timed/agenda.h"
#include "search/timed/explorer.h"
#include "search/timed/post.h"

enum {
    /* Threads only hinder each other on a small or narrow graph. So one thread tries first, and all
     * start afresh once this many nodes wait for each. */
    WAITING_PER_THREAD = 256,
    MAX_THREADS = 256,
    MAIL_BATCH = 16,
    NODES_PER_MISTAKE = 64,
};

typedef struct Worker Worker;

typedef struct {
    const Search *search;
    const SweepPlan *plan;
    uint32_t threads;
    uint32_t agenda_limit;
    Post *post;
    Worker **workers;
    _Atomic uint32_t hired;
} Sweep;

struct Worker {
    Sweep *sweep;
    uint32_t number;
    Explorer explorer;
    ZoneStore *store;
    Agenda *agenda;
    Courier *courier;
    Census census;
    uint32_t layer;    /* in a layered sweep, the depth that is being expanded */
    uint64_t mistakes; /* how often a zone covered an expanded one */
};

static bool goes_on(const Worker *worker)
{
    return !worker->explorer.ending.is_reached && !budget_spent(worker->sweep->search->budget);
}

static uint32_t name_of(const Worker *worker, uint32_t node)
{
    return node * worker->sweep->threads + worker->number;
}

/* The hash is mixed again, or a store would get only states that crowd into a part of its table. */
static uint32_t owner_of(const Sweep *sweep, uint64_t hash)
{
    return (uint32_t)hash_scale(hash_word(hash), sweep->threads);
}

/* Where breadth-first order wastes nothing, any other does harm. So loose zones go first only while
 * mistakes are frequent. */
static Rank rank_of(Worker *worker, const Visit *visit, Admission admission)
{
    if (worker->sweep->plan->is_layered)
        return visit->depth > worker->layer ? RANK_LATER : RANK_ORDINARY;
    worker->mistakes += admission.covers_entered;
    if (visit->is_loose && worker->mistakes * NODES_PER_MISTAKE > worker->census.finding.explored)
        return RANK_LOOSE;
    return admission.covers_entered ? RANK_OVERTAKES : RANK_ORDINARY;
}

static void keep(Worker *worker, const Visit *visit, uint64_t hash)
{
    const SweepPlan *plan = worker->sweep->plan;
    Admission admission = zone_store_add_expected(worker->store, visit, hash);
    if (admission.node == NO_NODE)
        return;
    agenda_push(worker->agenda, (Task){admission.node, visit->depth},
                rank_of(worker, visit, admission));
    if (!plan->observer.look && !(plan->rules->goal_flags & EXPR_SYMBOLIC))
        explorer_test_data(&worker->explorer, visit->state, name_of(worker, admission.node));
}

static void deliver_outcomes(Worker *worker, uint32_t count, uint64_t hash)
{
    uint32_t owner = owner_of(worker->sweep, hash);
    if (count > 0 && owner == worker->number)
        zone_store_approach(worker->store, hash);
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = explorer_visit(&worker->explorer, i);
        visit.is_loose = key_is_loose(worker->explorer.stepper->next_frame, visit.key);
        if (owner == worker->number)
            keep(worker, &visit, hash);
        else
            courier_send(worker->courier, owner, &visit);
    }
}

/* False if there was none. */
static bool read_mail(Worker *worker)
{
    Visit visits[MAIL_BATCH];
    uint64_t hashes[MAIL_BATCH];
    uint32_t count = courier_receive(worker->courier, visits, MAIL_BATCH);
    for (uint32_t i = 0; i < count; i++)
        hashes[i] = zone_store_expect(worker->store, visits[i].state);
    for (uint32_t i = 0; i < count; i++)
        zone_store_approach(worker->store, hashes[i]);
    for (uint32_t i = 0; i < count; i++)
        keep(worker, &visits[i], hashes[i]);
    return count > 0;
}

static void look(Worker *worker)
{
    Explorer *explorer = &worker->explorer;
    Observer observer = worker->sweep->plan->observer;
    if (!observer.look) {
        if (explorer->rules->goal_flags & EXPR_SYMBOLIC)
            explorer_test(explorer);
        return;
    }
    Sight sight = observer.look(observer.data, &explorer->inspector);
    worker->census.deadlocks += sight == SIGHT_DEADLOCK;
    if (sight == SIGHT_FAULT)
        ending_at_node(&explorer->ending, explorer->name, PATH_TO_STATE_FAULT);
}

static void expand(Worker *worker, Task task)
{
    Explorer *explorer = &worker->explorer;
    if (!explorer_enter(explorer, worker->store, task.node, name_of(worker, task.node), task.depth))
        return;
    worker->census.finding.explored++;
    worker->census.depth = MAX(worker->census.depth, task.depth);
    look(worker);
    for (uint32_t step = 0; step < explorer->stepper->step_count && goes_on(worker); step++) {
        if (!explorer_fire(explorer, step))
            continue;
        uint64_t hash = zone_store_expect(worker->store, explorer->stepper->next);
        uint32_t count = explorer_complete(explorer);
        worker->census.transitions += count;
        deliver_outcomes(worker, count, hash);
    }
}

static bool is_outgrown(const Worker *worker)
{
    return agenda_count(worker->agenda) > worker->sweep->agenda_limit;
}

/* Reading all mail first slows down a thread that the others would flood. False at the end. */
static bool take_turn(Worker *worker)
{
    while (goes_on(worker) && read_mail(worker))
        continue;
    if (!goes_on(worker) || is_outgrown(worker) || post_is_closed(worker->sweep->post))
        return false;
    Task task;
    if (agenda_pop(worker->agenda, &task)) {
        expand(worker, task);
        courier_relieve_idle(worker->courier);
        return true;
    }
    Wake wake = courier_wait(worker->courier, agenda_count(worker->agenda) > 0);
    if (wake == WAKE_NEXT_ROUND) {
        agenda_advance(worker->agenda);
        worker->layer++;
    }
    return wake != WAKE_END;
}

static void start(Worker *worker)
{
    const Search *search = worker->sweep->search;
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (const Word *state; goes_on(worker) && (state = initial_states_next(initial));)
        deliver_outcomes(worker, explorer_start(&worker->explorer, state),
                         zone_store_expect(worker->store, state));
}

/* A thread allocates what it writes, so that threads share no cache lines. */
static void *work(void *data)
{
    Sweep *sweep = data;
    const TimedRules *rules = sweep->plan->rules;
    Budget *budget = sweep->search->budget;
    uint32_t number = sweep->hired++;
    Worker *worker = sweep->workers[number] = g_new(Worker, 1);
    *worker = (Worker){
        .sweep = sweep,
        .number = number,
        .explorer = explorer_make(rules, budget),
        .store = zone_store_new(rules, budget, sweep->threads,
                                sweep->plan->is_layered ? COVER_IN_LAYERS : COVER_FREELY),
        .agenda = agenda_new(),
        .courier = courier_new(sweep->post, number),
    };
    if (number == 0)
        start(worker);
    while (take_turn(worker))
        continue;
    post_close(sweep->post);
    return NULL;
}

static void worker_free(Worker *worker)
{
    courier_free(worker->courier);
    agenda_free(worker->agenda);
    zone_store_free(worker->store);
    explorer_release(&worker->explorer);
    g_free(worker);
}

static Census sum_up(const Sweep *sweep)
{
    g_autofree ZoneStore **stores = g_new(ZoneStore *, sweep->threads);
    for (uint32_t i = 0; i < sweep->threads; i++)
        stores[i] = sweep->workers[i]->store;
    Census census = {.finding = {.is_complete = true, .lower_bound = UINT32_MAX}};
    Finding *finding = &census.finding;
    for (uint32_t i = 0; i < sweep->threads; i++) {
        const Worker *worker = sweep->workers[i];
        census.states += zone_store_count(worker->store);
        census.transitions += worker->census.transitions;
        census.deadlocks += worker->census.deadlocks;
        census.depth = MAX(census.depth, worker->census.depth);
        finding->explored += worker->census.finding.explored;
        finding->is_complete &= goes_on(worker) && !is_outgrown(worker);
        finding->lower_bound = MIN(finding->lower_bound, worker->layer);
        if (!finding->path)
            finding->path = ending_path(&worker->explorer.ending, sweep->plan->rules, stores);
    }
    finding->stored = census.states;
    if (sweep->plan->is_layered && finding->path && finding->path->end == PATH_TO_GOAL)
        finding->lower_bound = path_length(finding->path);
    return census;
}

/* Says whether it stopped only because too many nodes were waiting. */
static bool run(Sweep *sweep, Census *census)
{
    g_autofree Worker **workers = sweep->workers = g_new(Worker *, sweep->threads);
    g_autofree GThread **threads = g_new(GThread *, sweep->threads);
    sweep->post = post_new(sweep->threads, sweep->search->layout->word_count);
    for (uint32_t i = 1; i < sweep->threads; i++)
        threads[i] = g_thread_new("sweep", work, sweep);
    work(sweep);
    for (uint32_t i = 1; i < sweep->threads; i++)
        g_thread_join(threads[i]);
    *census = sum_up(sweep);
    bool needs_threads = goes_on(workers[0]) && is_outgrown(workers[0]);
    for (uint32_t i = 0; i < sweep->threads; i++)
        worker_free(workers[i]);
    post_free(sweep->post);
    return needs_threads;
}

Census sweep_zones(const Search *search, const SweepPlan *plan)
{
    uint32_t threads = MIN(search->threads, MAX_THREADS);
    Sweep alone = {search, plan, 1,
                   .agenda_limit = threads > 1 ? WAITING_PER_THREAD * threads : UINT32_MAX};
    Census census;
    if (run(&alone, &census)) {
        uint64_t explored = census.finding.explored;
        run(&(Sweep){search, plan, threads, .agenda_limit = UINT32_MAX}, &census);
        census.finding.explored += explored;
    }
    return census;
}
