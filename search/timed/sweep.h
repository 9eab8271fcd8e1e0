/* A sweep visits a set of zones that covers every reachable state, in whatever order is fastest. */
#pragma once

#include "models/zones/zone_stepper.h"
#include "search/search.h"

typedef enum {
    SIGHT_NOTHING,
    SIGHT_DEADLOCK, /* count it, and go on */
    SIGHT_FAULT,    /* end with a path to this node */
    SIGHT_ENOUGH,   /* end with no path, and incomplete */
} Sight;

/* Looks at each node as it is entered. Several threads may call it at once. */
typedef struct {
    Sight (*look)(void *data, ZoneStepper *stepper);
    void *data;
} Observer;

/* With a NULL `observer`, it looks for the goal of the rules instead. */
Census sweep_run(const Search *search, const TimedRules *rules, const Observer *observer);
