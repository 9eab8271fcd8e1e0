#include "search/timed/explorer.h"

Explorer explorer_make(const TimedRules *rules, const Symmetry *symmetry, const Expr *goal,
                       Budget *budget)
{
    Renamer *renamer = renamer_new(symmetry, rules->network, rules->layout, goal);
    ZoneStepper *stepper = zone_stepper_new(rules, budget);
    return (Explorer){rules, stepper, .inspector.stepper = stepper, .name = NO_NODE,
                      .renamer = renamer ? zone_renamer_new(rules, renamer) : NULL};
}

void explorer_release(Explorer *explorer)
{
    inspector_release(&explorer->inspector);
    zone_stepper_free(explorer->stepper);
    ending_release(&explorer->ending);
    g_clear_pointer(&explorer->renamer, zone_renamer_free);
}

uint64_t explorer_work(const Explorer *explorer)
{
    const ZoneRenamer *zones = explorer->renamer;
    return zone_stepper_work(explorer->stepper) +
           (zones ? zones->work + renamer_work(zones->renamer) : 0);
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
    explorer->frame = explorer->stepper->next_frame;
    if (!step)
        return (Visit){state, key, .parent = NO_NODE};
    Visit visit = {state, key, explorer->depth + 1, explorer->name, step->moves, step->move_count};
    if (explorer->renamer) {
        explorer->frame = zone_renamer_rename(explorer->renamer, explorer->frame, &visit);
        explorer->way = (Move){(uint32_t)(step - explorer->stepper->steps), outcome};
        visit.moves = &explorer->way;
        visit.move_count = 1;
    }
    return visit;
}

/* Takes the steps again, which gives the same zones, and so the same renamings. The search's budget
 * may be spent by now, so this has one that never is. */
static Path *undo_renamings(const Explorer *original, const Path *ways)
{
    const TimedRules *rules = original->rules;
    Budget budget = {.memory_limit = UINT64_MAX, .allowance = UNLIMITED_WORK};
    Explorer explorer = explorer_make(rules, NULL, NULL, &budget);
    explorer.renamer = original->renamer;
    Renamer *renamer = explorer.renamer->renamer;
    Path *path = path_new(rules->network, ways->initial);
    path->end = ways->end;
    g_autofree Word *initial = g_new0(Word, rules->layout->word_count);
    layout_pack(rules->layout, ways->initial, initial);
    explorer_start(&explorer, initial);
    Visit visit = explorer_visit(&explorer, 0);
    uint32_t length = path_length(ways) - (ways->end == PATH_TO_STEP_FAULT);
    for (uint32_t i = 0; i < length; i++) {
        Move way = g_array_index(ways->moves, Move, i);
        explorer_enter_state(&explorer, visit.state, visit.key, i, i);
        explorer_fire(&explorer, way.edge);
        explorer_complete(&explorer);
        renamer_append(renamer, path, explorer.step->moves, explorer.step->move_count);
        visit = explorer_visit(&explorer, way.choice);
        if (explorer.renamer->has_renamed)
            renamer_drift(renamer);
    }
    if (ways->end == PATH_TO_STEP_FAULT)
        renamer_append(renamer, path, original->ending.moves, original->ending.move_count);
    explorer.renamer = NULL;
    explorer_release(&explorer);
    return path;
}

Path *explorer_path(const Explorer *explorer, ZoneStore *const *stores)
{
    g_autoptr(Path) path = ending_path(&explorer->ending, explorer->rules, stores);
    bool is_renamed = explorer->renamer && path && path_length(path) > 0;
    return is_renamed ? undo_renamings(explorer, path) : g_steal_pointer(&path);
}
