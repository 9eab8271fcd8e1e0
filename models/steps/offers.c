#include "models/steps/offers.h"

static const Port empty_port = {NO_OFFER, NO_OFFER, false};

void offers_init(Offers *offers, const Rules *rules)
{
    *offers = (Offers){.ports = g_new(Port, rules->port_count)};
    for (uint32_t port = 0; port < rules->port_count; port++)
        offers->ports[port] = empty_port;
}

void offers_clear(Offers *offers)
{
    g_free(offers->items);
    g_free(offers->ports);
}

static void forget(Offers *offers)
{
    for (uint32_t i = 0; offers->has_waiting && i < offers->count; i++)
        if (offers->items[i].sync >= SYNC_RECEIVE)
            offers->ports[offers->items[i].port] = empty_port;
    offers->count = 0;
    offers->has_waiting = false;
}

static inline void add(Offers *offers, Offer offer)
{
    if (G_UNLIKELY(offers->count == offers->capacity)) {
        offers->capacity = MAX(2 * offers->capacity, 16);
        offers->items = g_renew(Offer, offers->items, offers->capacity);
    }
    uint32_t index = offers->count++;
    offers->items[index] = offer;
    if (offer.sync < SYNC_RECEIVE)
        return;
    Port *port = &offers->ports[offer.port];
    *(port->first == NO_OFFER ? &port->first : &offers->items[port->last].next) = index;
    port->last = index;
    port->has_committed |= offer.is_committed;
    offers->has_waiting = true;
}

/* Runs the guard and the channel of an offer, and says whether it stands. */
static inline bool complete(Runner *runner, const Word *state, Offer *offer)
{
    const EdgeTest *test = &runner->rules->tests[offer->move.edge];
    const Machine *machine = runner->machine;
    if (test->guard != NO_ROUTINE &&
        !runner_run_move(runner, test->guard, offer->move, test->has_selections, (Word *)state)) {
        if (!machine->fault.check)
            return false;
        offer->fault = machine->fault;
    }
    if (test->channel != NO_ROUTINE) {
        offer->port = (uint32_t)runner_run_move(runner, test->channel, offer->move,
                                                test->has_selections, (Word *)state);
        if (machine->fault.check) {
            offer->sync = SYNC_NONE;
            offer->fault = offer->fault.check ? offer->fault : machine->fault;
        }
    }
    return true;
}

static inline bool passes_filters(const Rules *rules, const EdgeTest *test, const Word *state)
{
    if (!filter_passes(&test->filter, state))
        return false;
    for (uint32_t i = 0; i < test->more_filters.count; i++)
        if (!filter_passes(&g_array_index(rules->filters, Filter, test->more_filters.first + i),
                           state))
            return false;
    return true;
}

G_ALWAYS_INLINE static inline void collect_process(Offers *offers, Runner *runner,
                                                   const Word *state, uint32_t process,
                                                   bool only_urgent)
{
    const Rules *rules = runner->rules;
    const LocationRule *location = rules_location(rules, process, state);
    bool needs_partner = offers->is_committed && !location->is_committed;
    uint32_t end = location->edges.first + location->edges.count;
    for (uint32_t edge = location->edges.first; edge < end; edge++) {
        const EdgeTest *test = &rules->tests[edge];
        if ((only_urgent && !test->may_be_urgent) || (needs_partner && test->sync == SYNC_NONE) ||
            !passes_filters(rules, test, state))
            continue;
        for (uint32_t choice = 0; choice < test->choice_count; choice++) {
            Offer offer = {{edge, choice},         process, test->port, NO_OFFER, test->sync,
                           location->is_committed, {0}};
            if (complete(runner, state, &offer))
                add(offers, offer);
        }
    }
}

static bool is_committed(const Rules *rules, const Word *state)
{
    for (uint32_t i = 0; i < rules->committing->len; i++)
        if (rules_location(rules, g_array_index(rules->committing, uint32_t, i), state)
                ->is_committed)
            return true;
    return false;
}

void offers_collect(Offers *offers, Runner *runner, const Word *state)
{
    const Rules *rules = runner->rules;
    forget(offers);
    offers->is_committed = is_committed(rules, state);
    for (uint32_t process = 0; process < rules->network->process_count; process++)
        collect_process(offers, runner, state, process, false);
}

void offers_collect_urgent(Offers *offers, Runner *runner, const Word *state)
{
    const Rules *rules = runner->rules;
    forget(offers);
    offers->is_committed = false;
    for (uint32_t i = 0; i < rules->urging->len; i++)
        collect_process(offers, runner, state, g_array_index(rules->urging, uint32_t, i), true);
}
