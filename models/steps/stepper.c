#include "models/steps/collector.h"
#include "models/steps/listing.h"
#include "models/steps/packing.h"
#include "models/steps/words.h"

/* A native expansion counts nothing. So in every tier one state of many is expanded by steps, and
 * sets the price of those that follow. */
enum {
    SAMPLE_INTERVAL = 256,
    NATIVE_GAIN = 3,
};

typedef struct {
    Expansion survey;
    NativeExpansion *code; /* or NULL */
    uint32_t until_sample;
    uint64_t price;
} Expander;

struct Stepper {
    const Rules *rules;
    Runner runner;
    Allowance allowance;
    Listing *listing;
    Collector collector, urgent_collector;
    Expander expander;

    /* A net needs only these, and the runner's count. */
    TokenGame game;
    Step *token_steps;
    Move *token_moves;
    uint32_t token_capacity;
};

Stepper *stepper_new(const Rules *rules)
{
    Stepper *stepper = g_new0(Stepper, 1);
    stepper->rules = rules;
    stepper->expander.survey = native_survey(rules->native);
    runner_init(&stepper->runner, rules);
    if (rules->tokens) {
        stepper->game = token_game_make(rules->tokens);
        return stepper;
    }
    stepper->listing = listing_new(rules, &stepper->allowance);
    collector_init(&stepper->collector, rules, &stepper->allowance, false);
    collector_init(&stepper->urgent_collector, rules, &stepper->allowance, true);
    return stepper;
}

void stepper_free(Stepper *stepper)
{
    if (stepper->rules->tokens) {
        token_game_clear(&stepper->game);
        g_free(stepper->token_steps);
        g_free(stepper->token_moves);
    } else {
        collector_clear(&stepper->urgent_collector);
        collector_clear(&stepper->collector);
        listing_free(stepper->listing);
    }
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

uint64_t stepper_work(const Stepper *stepper)
{
    return runner_work(&stepper->runner) + stepper->game.work;
}

static const Step *combine(Stepper *stepper, const Offers *offers, const ClockOracle *oracle,
                           uint32_t *count)
{
    const Step *steps = listing_combine(stepper->listing, offers, oracle, count);
    stepper->runner.work += PRICE_OF_LISTING + (uint64_t)PRICE_OF_STEP * *count;
    return steps;
}

static const Offers *collect(Stepper *stepper, const Word *state)
{
    runner_tick(&stepper->runner);
    return collector_collect(&stepper->collector, &stepper->runner, state);
}

static const Step *list_transitions(Stepper *stepper, const Word *marking, uint32_t *count)
{
    TokenGame *game = &stepper->game;
    token_game_list(game, marking);
    if (G_UNLIKELY(game->count > stepper->token_capacity)) {
        uint32_t capacity = stepper->token_capacity = 2 * game->count;
        stepper->token_steps = g_renew(Step, stepper->token_steps, capacity);
        stepper->token_moves = g_renew(Move, stepper->token_moves, capacity);
        for (uint32_t i = 0; i < capacity; i++)
            stepper->token_steps[i] = (Step){.moves = &stepper->token_moves[i], .move_count = 1};
    }
    for (uint32_t i = 0; i < game->count; i++)
        stepper->token_moves[i] = (Move){game->enabled[i], 0};
    *count = game->count;
    return stepper->token_steps;
}

const Step *stepper_list(Stepper *stepper, const Word *state, const ClockOracle *oracle,
                         uint32_t *count)
{
    if (stepper->rules->tokens)
        return list_transitions(stepper, state, count);
    return combine(stepper, collect(stepper, state), oracle, count);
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
    stepper->runner.work += rules->watches.spans->len;
    Alarms alarms = watches_alarms(&rules->watches, state, next);
    for (uint32_t process; alarms_next(&alarms, &process);) {
        Firing firing = check_invariant(stepper, process, next);
        worst = MAX(worst, firing);
    }
    return worst;
}

static inline Firing fire(Stepper *stepper, const Word *state, const Step *step, Word *next)
{
    const Rules *rules = stepper->rules;
    stepper->runner.machine->set_count = 0;
    if (step->fault.check)
        return FIRING_FAULT;
    stepper->runner.work += PRICE_OF_FIRING + PRICE_OF_MOVE * step->move_count +
                            rules->layout->word_count / WORDS_IN_UNIT;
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
    return rules->watches.spans->len ? check_changed_invariants(stepper, state, next) : FIRING_DONE;
}

Firing stepper_fire(Stepper *stepper, const Word *state, const Step *step, Word *next)
{
    if (stepper->rules->tokens) {
        stepper->game.work += token_effects_price(stepper->rules->layout->word_count);
        return token_effects_apply(stepper->game.effects, state, &step->moves->edge, 1, next)
                   ? FIRING_DONE
                   : FIRING_FAULT;
    }
    runner_tick(&stepper->runner);
    return fire(stepper, state, step, next);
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

/* Whether the allowance lets `reserve` make room for so many. */
static inline bool may_reserve(Stepper *stepper, const Successors *successors, size_t more)
{
    size_t bytes = more * stepper->rules->layout->word_count * sizeof(Word);
    return allowance_grants(&stepper->allowance,
                            successors->count + more >= successors->capacity ? bytes : 0);
}

/* `source` is the marking in the form that `effects` work on. */
static inline bool expand_marking(Stepper *stepper, const Word *marking, const Word *source,
                                  const TokenEffects *effects, uint32_t word_count,
                                  Successors *successors)
{
    TokenGame *game = &stepper->game;
    token_game_list(game, marking);
    game->work += game->count * token_effects_price(word_count);
    if (G_UNLIKELY(successors->count + game->count >= successors->capacity) &&
        (!allowance_waits_for(&stepper->allowance,
                              PRICE_OF_FRESH_WORD * (uint64_t)game->count * word_count) ||
         !may_reserve(stepper, successors, game->count)))
        return false;
    Word *next = reserve(successors, game->count, word_count);
    successors->count += game->count;
    return token_effects_apply(effects, source, game->enabled, game->count, next);
}

bool stepper_expand_packed(Stepper *stepper, const Packing *packing, const Word *marking,
                           const Word *packed, Successors *successors)
{
    return expand_marking(stepper, marking, packed, packing->effects, packing->word_count,
                          successors);
}

G_GNUC_NO_INLINE static bool expand_by_steps(Stepper *stepper, const Word *state,
                                             const Offers *offers, Successors *successors)
{
    uint32_t word_count = stepper->rules->layout->word_count;
    uint32_t count = 0;
    const Step *steps = combine(stepper, offers, NULL, &count);
    if (!may_reserve(stepper, successors, count))
        return false;
    Word *next = reserve(successors, count, word_count);
    int64_t least_priority = INT64_MIN;
    for (uint32_t i = 0; i < count && steps[i].priority >= least_priority; i++) {
        Firing firing = fire(stepper, state, &steps[i], next);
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

/* Leaves the stepper's count as it was, and gives what the expansion would have added. It never
 * tracks, or later prices would depend on which states native code had expanded. */
static bool expand_unpaid(Stepper *stepper, const Word *state, Successors *successors,
                          uint64_t *cost)
{
    if (!stepper->expander.survey.is_total)
        runner_tick(&stepper->runner);
    uint64_t before = stepper_work(stepper);
    offers_scan(&stepper->collector.offers, &stepper->runner, state, false);
    bool is_done = expand_by_steps(stepper, state, &stepper->collector.offers, successors);
    *cost = stepper_work(stepper) - before;
    stepper->runner.work -= *cost;
    return is_done;
}

static bool expand_sample(Stepper *stepper, const Word *state, Successors *successors)
{
    Expander *expander = &stepper->expander;
    uint64_t cost = 0;
    bool is_done = expand_unpaid(stepper, state, successors, &cost);
    expander->price = expander->survey.is_total ? cost / NATIVE_GAIN : cost;
    expander->until_sample = SAMPLE_INTERVAL;
    expander->code = native_poll_expansion(stepper->rules->native, SAMPLE_INTERVAL * cost,
                                           stepper->runner.budget);
    stepper->runner.work += cost;
    return is_done;
}

bool stepper_expand(Stepper *stepper, const Word *state, Successors *successors)
{
    Expander *expander = &stepper->expander;
    if (stepper->rules->tokens)
        return expand_marking(stepper, state, state, stepper->game.effects,
                              stepper->rules->layout->word_count, successors);
    if (!expander->survey.exists)
        return expand_by_steps(stepper, state, collect(stepper, state), successors);
    if (G_UNLIKELY(expander->until_sample-- == 0))
        return expand_sample(stepper, state, successors);
    stepper->runner.work += expander->price;
    if (expander->code) {
        uint32_t word_count = stepper->rules->layout->word_count;
        Word *first = reserve(successors, expander->survey.most_successors, word_count);
        int32_t count = expander->code(state, first, &stepper->runner.context);
        if (count >= 0) {
            successors->count += (size_t)count;
            return true;
        }
    }
    return expand_unpaid(stepper, state, successors, &(uint64_t){0});
}

const ClockSet *stepper_clock_sets(const Stepper *stepper, uint32_t *count)
{
    *count = stepper->runner.machine->set_count;
    return stepper->runner.machine->sets;
}

Firing stepper_admit(Stepper *stepper, const Word *state)
{
    Firing worst = FIRING_DONE;
    stepper->runner.work += (uint64_t)PRICE_OF_PROCESS * stepper->rules->network->process_count;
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
    if (rules->time_stopping->len == 0 && rules->urging->len == 0)
        return true;
    const Offers *offers = collector_collect(&stepper->urgent_collector, &stepper->runner, state);
    for (uint32_t i = 0; i < offers->count; i++)
        if (starts_urgent_step(rules->network, offers, &offers->items[i]))
            return false;
    return !offers->stops_time && !stepper->allowance.is_exhausted;
}
