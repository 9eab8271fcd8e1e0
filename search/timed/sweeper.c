#include "search/timed/sweeper.h"

#include "base/haste.h"
#include "search/blind/initial.h"

enum {
    MAIL_BATCH = 16,
    LARGEST_LOAN = 64,
    NODES_PER_MISTAKE = 64,
    STEPS_PER_COUNT = 8,
    TOLERATED_WASTE = UNLESS_HASTY(1 << 12, 0), /* nodes */
};

typedef enum {
    ERRAND_STORE,
    ERRAND_STORE_LOOSE, /* see `key_is_loose` */
    ERRAND_EXPAND,      /* a stored node on loan; `parent` is its own name */
} ErrandKind;

/* Its letter is a word for the kind, and the packed visit. */
typedef struct {
    ErrandKind kind;
    Visit visit;
} Errand;

Sweeper *sweeper_new(const Commission *commission, uint32_t number)
{
    const SweepPlan *plan = commission->plan;
    Budget *budget = commission->search->budget;
    Sweeper *sweeper = g_new(Sweeper, 1);
    *sweeper = (Sweeper){
        .commission = *commission,
        .number = number,
        .explorer = explorer_make(plan->rules, commission->search->symmetry,
                                  commission->search->goal, budget),
        .store = zone_store_new(plan->rules, budget, commission->threads,
                                plan->is_layered ? COVER_IN_LAYERS : COVER_FREELY),
        .echoes = echoes_new(commission->search),
        .agenda = agenda_new(),
        .outgoing = g_new0(Parcel, commission->threads),
        .gauge.forecast = commission->forecast,
    };
    return sweeper;
}

void sweeper_free(Sweeper *sweeper)
{
    parcels_free(sweeper->outgoing, sweeper->commission.threads);
    g_free(sweeper->incoming.words);
    agenda_free(sweeper->agenda);
    g_clear_pointer(&sweeper->echoes, echoes_free);
    zone_store_free(sweeper->store);
    explorer_release(&sweeper->explorer);
    g_free(sweeper);
}

bool sweeper_is_stopped(const Sweeper *sweeper)
{
    return sweeper->explorer.ending.is_reached || budget_spent(sweeper->commission.search->budget);
}

bool sweeper_is_outgrown(const Sweeper *sweeper)
{
    return agenda_later_count(sweeper->agenda) > sweeper->commission.agenda_limit;
}

bool sweeper_gives_up(const Sweeper *sweeper)
{
    return sweeper->commission.plan->shuns_waste &&
           zone_store_wasted(sweeper->store) > zone_store_count(sweeper->store) + TOLERATED_WASTE;
}

static void count_work(Sweeper *sweeper)
{
    uint64_t work = explorer_work(&sweeper->explorer) + zone_store_work(sweeper->store) +
                    (sweeper->echoes ? echoes_work(sweeper->echoes) : 0);
    gauge_count(&sweeper->gauge, work - sweeper->counted);
    sweeper->counted = work;
}

static uint32_t name_of(const Sweeper *sweeper, uint32_t node)
{
    return node * sweeper->commission.threads + sweeper->number;
}

/* Where breadth-first order wastes nothing, any other does harm. So loose zones go first only while
 * mistakes are frequent. */
static Rank rank_of(Sweeper *sweeper, ErrandKind kind, Admission admission)
{
    if (sweeper->commission.plan->is_layered)
        return RANK_LATER;
    sweeper->mistakes += admission.covers_entered;
    if (kind == ERRAND_STORE_LOOSE &&
        sweeper->mistakes * NODES_PER_MISTAKE > sweeper->census.finding.explored)
        return RANK_LOOSE;
    return admission.covers_entered ? RANK_OVERTAKES : RANK_LATER;
}

static void keep(Sweeper *sweeper, const Errand *errand, uint64_t hash)
{
    const SweepPlan *plan = sweeper->commission.plan;
    const Visit *visit = &errand->visit;
    Admission admission = zone_store_add_expected(sweeper->store, visit, hash);
    if (admission.node == NO_NODE)
        return;
    sweeper->gauge.course.queued++;
    agenda_push(sweeper->agenda, (Task){admission.node, visit->depth},
                rank_of(sweeper, errand->kind, admission));
    if (!plan->observer.look && !(plan->rules->goal_flags & EXPR_SYMBOLIC))
        explorer_test_data(&sweeper->explorer, visit->state, name_of(sweeper, admission.node));
}

static void send_errand(Sweeper *sweeper, uint32_t receiver, const Errand *errand)
{
    const Layout *layout = sweeper->commission.search->layout;
    Parcel *parcel = &sweeper->outgoing[receiver];
    uint32_t word_count = (uint32_t)(visit_packed_size(&errand->visit, layout) / sizeof(Word));
    visit_pack(&errand->visit, layout,
               parcel_add(parcel, (Note){.marks = errand->kind}, word_count));
    if (parcel->size >= FULL_PARCEL / 2)
        post_ship(sweeper->commission.post, receiver, parcel);
}

static void deliver_outcomes(Sweeper *sweeper, uint32_t count, uint64_t hash)
{
    Explorer *explorer = &sweeper->explorer;
    uint32_t owner = post_owner(hash, sweeper->commission.threads);
    if (count > 0 && owner == sweeper->number)
        zone_store_approach(sweeper->store, hash);
    for (uint32_t i = 0; i < count; i++) {
        Errand errand = {ERRAND_STORE, explorer_visit(explorer, i)};
        if (explorer->renamer) {
            hash = zone_store_expect(sweeper->store, errand.visit.state);
            owner = post_owner(hash, sweeper->commission.threads);
        }
        if (sweeper->mistakes > 0 && key_is_loose(explorer->frame, errand.visit.key))
            errand.kind = ERRAND_STORE_LOOSE;
        if (owner == sweeper->number)
            keep(sweeper, &errand, hash);
        else
            send_errand(sweeper, owner, &errand);
    }
}

static void look(Sweeper *sweeper)
{
    Explorer *explorer = &sweeper->explorer;
    Observer observer = sweeper->commission.plan->observer;
    if (!observer.look) {
        if (explorer->rules->goal_flags & EXPR_SYMBOLIC)
            explorer_test(explorer);
        return;
    }
    Sight sight = observer.look(observer.data, &explorer->inspector);
    sweeper->census.deadlocks += sight == SIGHT_DEADLOCK;
    if (sight == SIGHT_FAULT)
        ending_at_node(&explorer->ending, explorer->name, PATH_TO_STATE_FAULT);
}

static void expand_entered(Sweeper *sweeper)
{
    Explorer *explorer = &sweeper->explorer;
    ZoneStepper *stepper = explorer->stepper;
    sweeper->census.finding.explored++;
    sweeper->gauge.explored++;
    sweeper->census.depth = MAX(sweeper->census.depth, explorer->depth);
    look(sweeper);
    Echoes *echoes = sweeper->echoes;
    bool has_echoes =
        echoes && echoes_enter(echoes, stepper->state, &stepper->zone, stepper->frame->places);
    for (uint32_t step = 0; step < stepper->step_count && !sweeper_is_stopped(sweeper); step++) {
        if ((has_echoes && echoes_include(echoes, &stepper->steps[step])) ||
            !explorer_fire(explorer, step))
            continue;
        uint64_t hash = zone_store_expect(sweeper->store, stepper->next);
        uint32_t count = explorer_complete(explorer);
        sweeper->census.transitions += count;
        deliver_outcomes(sweeper, count, hash);
        if (step % STEPS_PER_COUNT == STEPS_PER_COUNT - 1)
            count_work(sweeper);
    }
}

/* Gives the letter after the last. */
static const Letter *read_letters(Sweeper *sweeper, const Letter *letter, uint32_t count)
{
    Errand errands[MAIL_BATCH];
    uint64_t hashes[MAIL_BATCH];
    for (uint32_t i = 0; i < count; i++, letter = letter_next(letter)) {
        errands[i] = (Errand){(ErrandKind)letter->note.marks,
                              visit_unpack(letter->words, sweeper->commission.search->layout)};
        hashes[i] = zone_store_expect(sweeper->store, errands[i].visit.state);
    }
    for (uint32_t i = 0; i < count; i++)
        zone_store_approach(sweeper->store, hashes[i]);
    for (uint32_t i = 0; i < count && !sweeper_is_stopped(sweeper); i++) {
        const Visit *visit = &errands[i].visit;
        if (errands[i].kind != ERRAND_EXPAND)
            keep(sweeper, &errands[i], hashes[i]);
        else if (explorer_enter_state(&sweeper->explorer, visit->state, visit->key, visit->parent,
                                      visit->depth))
            expand_entered(sweeper);
    }
    return letter;
}

/* False if there was none. */
static bool read_mail(Sweeper *sweeper)
{
    Parcel *parcel = &sweeper->incoming;
    if (!post_collect(sweeper->commission.post, sweeper->number, parcel))
        return false;
    const Letter *letter = (const Letter *)parcel->words;
    for (uint32_t read = 0; read < parcel->letter_count; read += MAIL_BATCH)
        letter = read_letters(sweeper, letter, MIN(parcel->letter_count - read, MAIL_BATCH));
    parcel_empty(parcel);
    return true;
}

/* A few discrete states may have most of the zones, so hashing alone shares the work badly. */
static void relieve(Sweeper *sweeper, uint32_t idler)
{
    uint32_t count = MIN(agenda_due_count(sweeper->agenda) / 2, LARGEST_LOAN);
    for (Task task; count > 0 && agenda_pop(sweeper->agenda, &task); count--) {
        sweeper->gauge.course.taken++;
        Errand loan = {ERRAND_EXPAND, {.depth = task.depth, .parent = name_of(sweeper, task.node)}};
        if (zone_store_enter(sweeper->store, task.node, &loan.visit.state, &loan.visit.key))
            send_errand(sweeper, idler, &loan);
    }
    post_ship(sweeper->commission.post, idler, &sweeper->outgoing[idler]);
}

static void do_task(Sweeper *sweeper, Task task)
{
    sweeper->gauge.course.taken++;
    for (uint32_t thread = 0; thread < sweeper->commission.threads; thread++)
        if (post_is_idle(sweeper->commission.post, thread))
            relieve(sweeper, thread);
    if (explorer_enter(&sweeper->explorer, sweeper->store, task.node, name_of(sweeper, task.node),
                       task.depth))
        expand_entered(sweeper);
}

/* Reading all mail first slows down a thread that the others would flood. False at the end. */
static bool take_turn(Sweeper *sweeper)
{
    if (sweeper_is_stopped(sweeper) || sweeper_is_outgrown(sweeper) || sweeper_gives_up(sweeper) ||
        post_is_closed(sweeper->commission.post))
        return false;
    if (read_mail(sweeper))
        return true;
    Task task;
    if (agenda_pop(sweeper->agenda, &task)) {
        do_task(sweeper, task);
        return true;
    }
    uint64_t level = agenda_later_count(sweeper->agenda) > 0 ? 0 : NO_LATER_WORK;
    post_ship_all(sweeper->commission.post, sweeper->number, sweeper->outgoing);
    Wake wake = post_wait(sweeper->commission.post, sweeper->number, &level);
    if (wake == WAKE_NEXT_ROUND) {
        agenda_advance(sweeper->agenda);
        if (sweeper->commission.plan->is_layered && sweeper->number == 0)
            budget_note_lower_bound(sweeper->commission.search->budget, sweeper->rounds);
        sweeper->rounds++;
    }
    return wake != WAKE_END;
}

static void start(Sweeper *sweeper)
{
    const Search *search = sweeper->commission.search;
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (const Word *state;
         !sweeper_is_stopped(sweeper) && (state = initial_states_next(initial));) {
        deliver_outcomes(sweeper, explorer_start(&sweeper->explorer, state),
                         zone_store_expect(sweeper->store, state));
        count_work(sweeper);
    }
}

void sweeper_run(Sweeper *sweeper)
{
    if (sweeper->number == 0)
        start(sweeper);
    while (take_turn(sweeper))
        count_work(sweeper);
    post_close(sweeper->commission.post);
}
