/* Answers questions about the symbolic state that a zone stepper has entered. Each call spoils the
 * stepper's last firing. */
#pragma once

#include "models/zones/zone_stepper.h"

typedef enum {
    ZONE_MISSES,
    ZONE_MEETS,
    ZONE_FAULTS,
    ZONE_IN_DOUBT, /* it depends on deadlocks, and rules that do not keep them cannot rule them out
                    */
} ZoneTest;

/* It starts as `(Inspector){.stepper = ...}`. */
typedef struct {
    ZoneStepper *stepper;
    Federation goal_zones; /* where the last test found the goal to hold */
    Federation deadlocks, reach;
    bool knows_deadlocks; /* during a test */
} Inspector;

void inspector_release(Inspector *inspector);

/* Tests the goal of the rules. */
ZoneTest inspector_test(Inspector *inspector);

/* Whether part of the zone is deadlocked. Under rules that do not keep deadlocks it errs, but only
 * towards true: false means that no state which the zone simulates is deadlocked. */
bool inspector_may_deadlock(Inspector *inspector);

/* Whether time can pass for ever. */
bool inspector_can_idle(Inspector *inspector);
