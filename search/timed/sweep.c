#include "search/timed/sweep.h"

#include "search/blind/initial.h"
#include "search/timed/agenda.h"
#include "search/timed/explorer.h"

typedef struct {
    const Search *search;
    const Observer *observer;
    Explorer explorer;
    ZoneStore *store;
    Agenda *agenda;
    Census census;
    bool has_enough;
} Sweep;

static bool goes_on(const Sweep *sweep)
{
    return !sweep->explorer.ending.is_reached && !sweep->has_enough &&
           !budget_spent(sweep->search->budget);
}

static void store_outcomes(Sweep *sweep, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = explorer_visit(&sweep->explorer, i);
        uint32_t oldest = NO_NODE;
        uint32_t node = zone_store_add(sweep->store, &visit, &oldest);
        if (node == NO_NODE)
            continue;
        agenda_push(sweep->agenda, (Task){node, visit.depth}, oldest != NO_NODE);
        if (!sweep->observer && !sweep->explorer.rules->goal_is_symbolic)
            explorer_test_data(&sweep->explorer, visit.state, node);
    }
}

static void look(Sweep *sweep)
{
    Explorer *explorer = &sweep->explorer;
    if (!sweep->observer) {
        if (explorer->rules->goal_is_symbolic)
            explorer_test(explorer);
        return;
    }
    Sight sight = sweep->observer->look(sweep->observer->data, explorer->stepper);
    sweep->census.deadlocks += sight == SIGHT_DEADLOCK;
    sweep->has_enough |= sight == SIGHT_ENOUGH;
    if (sight == SIGHT_FAULT)
        ending_at_node(&explorer->ending, explorer->name, PATH_TO_STATE_FAULT);
}

static void expand(Sweep *sweep, Task task)
{
    Explorer *explorer = &sweep->explorer;
    if (!explorer_enter(explorer, sweep->store, task.name, task.name, task.depth))
        return;
    sweep->census.finding.explored++;
    sweep->census.depth = MAX(sweep->census.depth, task.depth);
    look(sweep);
    for (uint32_t step = 0; step < explorer->stepper->step_count && goes_on(sweep); step++) {
        uint32_t count = explorer_fire(explorer, step) ? explorer_complete(explorer) : 0;
        sweep->census.transitions += count;
        store_outcomes(sweep, count);
    }
}

Census sweep_run(const Search *search, const TimedRules *rules, const Observer *observer)
{
    Sweep sweep = {search, observer, explorer_make(rules, search->budget),
                   zone_store_new(rules, search->budget, 1, false), .agenda = agenda_new()};
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (const Word *state; goes_on(&sweep) && (state = initial_states_next(initial));)
        store_outcomes(&sweep, explorer_start(&sweep.explorer, state));
    for (Task task; goes_on(&sweep) && agenda_pop(sweep.agenda, &task);)
        expand(&sweep, task);
    Census census = sweep.census;
    census.states = census.finding.stored = zone_store_count(sweep.store);
    census.finding.is_complete = goes_on(&sweep);
    census.finding.path = ending_path(&sweep.explorer.ending, rules, &sweep.store);
    agenda_free(sweep.agenda);
    zone_store_free(sweep.store);
    explorer_release(&sweep.explorer);
    return census;
}
