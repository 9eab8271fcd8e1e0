#include "models/steps/listing.h"
#include "models/steps/words.h"

struct Stepper {
    const Rules *rules;
    Runner runner;
    Allowance allowance;
    Listing *listing;
    Offers offers, urgent_offers;
};

Stepper *stepper_new(const Rules *rules)
{
    Stepper *stepper = g_new0(Stepper, 1);
    stepper->rules = rules;
    runner_init(&stepper->runner, rules);
    stepper->listing = listing_new(rules, &stepper->allowance);
    offers_init(&stepper->offers, rules, &stepper->allowance);
    offers_init(&stepper->urgent_offers, rules, &stepper->allowance);
    return stepper;
}

void stepper_free(Stepper *stepper)
{
    offers_clear(&stepper->urgent_offers);
    offers_clear(&stepper->offers);
    listing_free(stepper->listing);
    runner_clear(&stepper->runner);
    g_free(stepper);
}

void stepper_watch(Stepper *stepper, Budget *budget)
{
    stepper->allowance = (Allowance){budget, false};
    stepper->runner.budget = budget;
}

bool stepper_is_cut_short(const Stepper *stepper)
{
    return stepper->allowance.is_exhausted;
}

static const Step *list(Stepper *stepper, const Word *state, const ClockOracle *oracle,
                        uint32_t *count)
{
    offers_collect(&stepper->offers, &stepper->runner, state);
    return listing_combine(stepper->listing, &stepper->offers, oracle, count);
}

const Step *stepper_list(Stepper *stepper, const Word *state, const ClockOracle *oracle,
                         uint32_t *count)
{
    runner_tick(&stepper->runner, NATIVE_FOR_STEPS);
    return list(stepper, state, oracle, count);
}

/* Runs the preparation or the update of a move, and says whether it did so without a fault. */
static inline bool run(Stepper *stepper, Move move, Routine routine, Word *state)
{
    if (routine == NO_ROUTINE)
        return true;
    runner_run_move(&stepper->runner, routine, move,
                    stepper->rules->effects[move.edge].has_selections, state);
    return !stepper->runner.machine->fault.check;
}

static Firing check_invariant(Stepper *stepper, uint32_t process, const Word *state)
{
    Routine invariant = rules_location(stepper->rules, process, state)->invariant;
    if (invariant == NO_ROUTINE || runner_run(&stepper->runner, invariant, (Word *)state))
        return FIRING_DONE;
    return stepper->runner.machine->fault.check ? FIRING_FAULT : FIRING_BLOCKED;
}

/* The invariants hold in `state`, so only those that read a changed bit can fail in `next`. A fault
 * in one outranks the falsity of another, which makes their order irrelevant. */
static Firing check_changed_invariants(Stepper *stepper, const Word *state, const Word *next)
{
    const Rules *rules = stepper->rules;
    Firing worst = FIRING_DONE;
    for (uint32_t s = 0; s < rules->watch_spans->len; s++) {
        Span span = g_array_index(rules->watch_spans, Span, s);
        const Watch *watches = &g_array_index(rules->watches, Watch, span.first);
        Word changed = state[watches->word] ^ next[watches->word];
        for (uint32_t i = 0; changed && i < span.count; i++) {
            if (changed & watches[i].mask) {
                Firing firing = check_invariant(stepper, watches[i].process, next);
                worst = MAX(worst, firing);
            }
        }
    }
    return worst;
}

Firing stepper_fire(Stepper *stepper, const Word *state, const Step *step, Word *next)
{
    const Rules *rules = stepper->rules;
    stepper->runner.machine->set_count = 0;
    if (step->fault.check)
        return FIRING_FAULT;
    state_copy(next, state, rules->layout->word_count);
    for (uint32_t i = 0; i < step->move_count; i++)
        if (!run(stepper, step->moves[i], rules->effects[step->moves[i].edge].prepare, next))
            return FIRING_FAULT;
    for (uint32_t i = 0; i < step->move_count; i++) {
        const EdgeEffect *effect = &rules->effects[step->moves[i].edge];
        patch_apply(&effect->patch, next);
        for (uint32_t p = 0; p < effect->more_patches.count; p++)
            patch_apply(&g_array_index(rules->patches, Patch, effect->more_patches.first + p),
                        next);
        if (!run(stepper, step->moves[i], effect->update, next))
            return FIRING_FAULT;
    }
    return rules->watch_spans->len ? check_changed_invariants(stepper, state, next) : FIRING_DONE;
}

/* Makes room for `more` states and a spare one, which native code may write, and gives the place of
 * the first. */
static inline Word *reserve(Successors *successors, size_t more, uint32_t word_count)
{
    if (G_UNLIKELY(successors->count + more >= successors->capacity)) {
        successors->capacity = 2 * successors->count + more + 1;
        successors->words = g_renew(Word, successors->words, successors->capacity * word_count);
    }
    return successors->words + successors->count * word_count;
}

G_GNUC_NO_INLINE static bool expand_by_steps(Stepper *stepper, const Word *state,
                                             Successors *successors)
{
    uint32_t word_count = stepper->rules->layout->word_count;
    uint32_t count = 0;
    const Step *steps = list(stepper, state, NULL, &count);
    if (!allowance_grants(&stepper->allowance, successors->count + count >= successors->capacity
                                                   ? (size_t)count * word_count * sizeof(Word)
                                                   : 0))
        return false;
    Word *next = reserve(successors, count, word_count);
    int64_t least_priority = INT64_MIN;
    for (uint32_t i = 0; i < count && steps[i].priority >= least_priority; i++) {
        Firing firing = stepper_fire(stepper, state, &steps[i], next);
        if (firing == FIRING_FAULT)
            return false;
        if (firing == FIRING_DONE) {
            successors->count++;
            next += word_count;
            least_priority = steps[i].priority;
        }
    }
    return true;
}

bool stepper_expand(Stepper *stepper, const Word *state, Successors *successors)
{
    Runner *runner = &stepper->runner;
    runner_tick(runner, NATIVE_FOR_EXPANSION);
    if (runner->native.expansion) {
        uint32_t word_count = stepper->rules->layout->word_count;
        Word *first = reserve(successors, runner->native.most_successors, word_count);
        int32_t count = runner->native.expansion(state, first, &runner->context);
        if (count >= 0) {
            successors->count += (size_t)count;
            return true;
        }
    }
    return expand_by_steps(stepper, state, successors);
}

const ClockSet *stepper_clock_sets(const Stepper *stepper, uint32_t *count)
{
    *count = stepper->runner.machine->set_count;
    return stepper->runner.machine->sets;
}

Firing stepper_admit(Stepper *stepper, const Word *state)
{
    Firing worst = FIRING_DONE;
    for (uint32_t process = 0; process < stepper->rules->network->process_count; process++) {
        Firing firing = check_invariant(stepper, process, state);
        worst = MAX(worst, firing);
    }
    return worst;
}

static bool starts_urgent_step(const Network *network, const Offers *offers, const Offer *offer)
{
    if (offer->sync != SYNC_SEND || !network->channels[offer->port].is_urgent)
        return false;
    if (network->channels[offer->port].is_broadcast)
        return true;
    /* Receivers are in process order, so the two ends show whether any is from another process. */
    const Port *port = &offers->ports[offer->port];
    return port->first != NO_OFFER && (offers->items[port->first].process != offer->process ||
                                       offers->items[port->last].process != offer->process);
}

bool stepper_can_delay(Stepper *stepper, const Word *state)
{
    const Rules *rules = stepper->rules;
    for (uint32_t i = 0; i < rules->time_stopping->len; i++)
        if (rules_location(rules, g_array_index(rules->time_stopping, uint32_t, i), state)
                ->stops_time)
            return false;
    if (rules->urging->len == 0)
        return true;
    Offers *offers = &stepper->urgent_offers;
    offers_collect_urgent(offers, &stepper->runner, state);
    for (uint32_t i = 0; i < offers->count; i++)
        if (starts_urgent_step(rules->network, offers, &offers->items[i]))
            return false;
    return !stepper->allowance.is_exhausted;
}
