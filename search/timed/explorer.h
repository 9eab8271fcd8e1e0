/* What every search over zones does with a zone stepper: it turns initial states and steps into
 * visits, and notes where it meets the goal or a fault. */
#pragma once

#include "models/zones/inspector.h"
#include "search/timed/ending.h"
#include "search/timed/zone_renamer.h"

typedef struct {
    const TimedRules *rules;
    ZoneStepper *stepper;
    Inspector inspector;
    Ending ending;

    uint32_t name, depth; /* of the entered node */
    const Step *step;     /* the last one fired; NULL after a start */
    const Frame *frame;   /* of the last visit */

    /* NULL, or it gives each visit its representative. A visit then has one move, whose edge and
     * choice are the numbers of its step and outcome, for only those tell how it was renamed. */
    ZoneRenamer *renamer;
    Move way;
} Explorer;

/* `symmetry` may be NULL, and is used only if it respects `goal`. */
Explorer explorer_make(const TimedRules *rules, const Symmetry *symmetry, const Expr *goal,
                       Budget *budget);
void explorer_release(Explorer *explorer);

/* A running count, as `zone_stepper_work` is. */
uint64_t explorer_work(const Explorer *explorer);

/* Returns the number of outcomes. */
uint32_t explorer_start(Explorer *explorer, const Word *state);

/* False if the budget is spent. */
bool explorer_enter_state(Explorer *explorer, const Word *state, Key key, uint32_t name,
                          uint32_t depth);

/* The same for a node in a store. False also if it is covered. */
bool explorer_enter(Explorer *explorer, ZoneStore *store, uint32_t node, uint32_t name,
                    uint32_t depth);

/* Tests the goal on the entered node. A zone in doubt counts as meeting it. */
void explorer_test(Explorer *explorer);

/* Tests a goal that is not symbolic on a node that is not entered. */
void explorer_test_data(Explorer *explorer, const Word *state, uint32_t name);

/* False if the step is impossible or faults. Otherwise the clocks may still rule it out. */
bool explorer_fire(Explorer *explorer, uint32_t step);

/* Finishes the step that was fired, and returns the number of outcomes. */
uint32_t explorer_complete(Explorer *explorer);

/* It lasts until the next call on the explorer. */
Visit explorer_visit(Explorer *explorer, uint32_t outcome);

/* The path to its ending, in the original names; NULL if there is none. */
Path *explorer_path(const Explorer *explorer, ZoneStore *const *stores);
