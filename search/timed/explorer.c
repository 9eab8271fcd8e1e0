#include "search/timed/explorer.h"

Explorer explorer_make(const TimedRules *rules, Budget *budget)
{
    ZoneStepper *stepper = zone_stepper_new(rules, budget);
    return (Explorer){rules, stepper, .inspector.stepper = stepper, .name = NO_NODE};
}

void explorer_release(Explorer *explorer)
{
    inspector_release(&explorer->inspector);
    zone_stepper_free(explorer->stepper);
    ending_release(&explorer->ending);
}

uint32_t explorer_start(Explorer *explorer, const Word *state)
{
    explorer->step = NULL;
    if (zone_stepper_start(explorer->stepper, state) == FIRING_FAULT)
        ending_at_start(&explorer->ending, explorer->rules->layout, state);
    return explorer->stepper->outcomes.count;
}

bool explorer_enter_state(Explorer *explorer, const Word *state, Key key, uint32_t name,
                          uint32_t depth)
{
    bool is_entered = name == explorer->name || zone_stepper_enter(explorer->stepper, state, key);
    explorer->name = is_entered ? name : NO_NODE;
    explorer->depth = depth;
    return is_entered;
}

bool explorer_enter(Explorer *explorer, ZoneStore *store, uint32_t node, uint32_t name,
                    uint32_t depth)
{
    const Word *state = NULL;
    Key key;
    return zone_store_enter(store, node, &state, &key) &&
           explorer_enter_state(explorer, state, key, name, depth);
}

void explorer_test(Explorer *explorer)
{
    ZoneTest test = inspector_test(&explorer->inspector);
    if (test != ZONE_MISSES)
        ending_at_node(&explorer->ending, explorer->name,
                       test == ZONE_FAULTS ? PATH_TO_STATE_FAULT : PATH_TO_GOAL);
}

void explorer_test_data(Explorer *explorer, const Word *state, uint32_t name)
{
    Machine *machine = explorer->stepper->machine;
    if (formula_may_hold(explorer->rules->goal, machine, state))
        ending_at_node(&explorer->ending, name,
                       machine->fault.check ? PATH_TO_STATE_FAULT : PATH_TO_GOAL);
}

static bool goes_through(Explorer *explorer, Firing firing)
{
    if (firing == FIRING_FAULT)
        ending_at_step(&explorer->ending, explorer->name, explorer->step);
    return firing == FIRING_DONE;
}

bool explorer_fire(Explorer *explorer, uint32_t step)
{
    explorer->step = &explorer->stepper->steps[step];
    return goes_through(explorer, zone_stepper_fire(explorer->stepper, step));
}

uint32_t explorer_complete(Explorer *explorer)
{
    ZoneStepper *stepper = explorer->stepper;
    return goes_through(explorer, zone_stepper_complete(stepper)) ? stepper->outcomes.count : 0;
}

Visit explorer_visit(Explorer *explorer, uint32_t outcome)
{
    const Word *state = explorer->stepper->next;
    Key key = zone_stepper_key(explorer->stepper, outcome);
    const Step *step = explorer->step;
    if (!step)
        return (Visit){state, key, .parent = NO_NODE};
    return (Visit){state, key, explorer->depth + 1, explorer->name, step->moves, step->move_count};
}
