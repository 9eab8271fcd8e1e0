/* One thread of a sweep. It stores the zones of the discrete states that hash to it, and expands
 * them in rounds, which are about the layers of a breadth-first search. No thread starts a round
 * before all have ended the last, for one that ran ahead would expand zones that are soon covered.
 */
#pragma once

#include "search/blind/forecast.h"
#include "search/post.h"
#include "search/symmetry/echoes.h"
#include "search/timed/agenda.h"
#include "search/timed/explorer.h"
#include "search/timed/sweep.h"

/* What the threads of a sweep share. */
typedef struct {
    const Search *search;
    const SweepPlan *plan;
    uint32_t threads;
    uint32_t agenda_limit; /* a sweeper stops once more nodes wait for its next round */
    Post *post;
    Forecast *forecast;
} Commission;

typedef struct {
    Commission commission;
    uint32_t number;
    Explorer explorer;
    Echoes *echoes; /* or NULL */
    ZoneStore *store;
    Agenda *agenda;
    Parcel *outgoing; /* by receiver */
    Parcel incoming;
    Gauge gauge;
    uint64_t counted;  /* of the work of its stepper and store */
    Census census;     /* of the nodes that it expanded */
    uint32_t rounds;   /* that it has started; the first expands the initial states */
    uint64_t mistakes; /* how often a zone covered an expanded one */
} Sweeper;

/* A thread makes its own, so that threads share no cache lines. */
Sweeper *sweeper_new(const Commission *commission, uint32_t number);
void sweeper_free(Sweeper *sweeper);

/* Returns when the sweep is over, and ends it for all threads if this one cannot go on. */
void sweeper_run(Sweeper *sweeper);

/* Whether it met the goal or a fault, or the budget is spent. */
bool sweeper_is_stopped(const Sweeper *sweeper);

bool sweeper_is_outgrown(const Sweeper *sweeper);

/* See `shuns_waste`. */
bool sweeper_gives_up(const Sweeper *sweeper);
