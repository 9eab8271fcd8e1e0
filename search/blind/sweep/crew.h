/* The threads of a sweep and what they share. Workers expand states in batches, and a schedule says
 * which. Whatever needs one thread alone happens at a meeting of all: growing the tables, dealing
 * out work, hiring the other threads and ending the run.
 *
 * A state's serial is its worker's number, above its position among that worker's additions. */
#pragma once

#include "base/haste.h"
#include "models/steps/packing.h"
#include "search/blind/forecast.h"
#include "search/blind/goal.h"
#include "search/blind/sweep/barrier.h"
#include "search/blind/sweep/codec.h"
#include "search/blind/sweep/key_set.h"
#include "search/blind/sweep/lineage.h"
#include "search/blind/sweep/tally.h"
#include "search/search.h"
#include "search/symmetry/echoes.h"
#include "search/symmetry/renamer.h"

#define NO_PARENT UINT64_MAX /* the choice is then the position among the initial states */

enum {
    SERIAL_BITS = 48,
    WORTH_SHARING = UNLESS_HASTY(48, 2), /* waiting states */
    SPECIMEN_INTERVAL = UNLESS_HASTY(32, 1),
};

typedef struct Crew Crew;

typedef struct {
    alignas(CACHE_LINE) Crew *crew;
    uint32_t number;
    GThread *thread;
    uint32_t hiring_round;
    bool is_idle;
    bool is_alone; /* the others still wait at the last meeting */

    /* The keys that it has added since the schedule last emptied this; their serials are
     * consecutive, and end just before `worker_next_serial`. */
    Pile added;

    Lineage lineage;
    uint64_t stored, explored, transitions, deadlocks;

    Stepper *stepper;
    Renamer *renamer; /* these two are NULL without symmetry */
    Echoes *echoes;
    Goal *goal;   /* NULL if there is none */
    Tally *tally; /* likewise */
    Coder *coder;
    Word *unpacked; /* with a packing: room for one marking */
    Successors successors;
    uint32_t untold;
    uint64_t untold_work; /* of testing states */
    Gauge gauge;
} Worker;

typedef struct {
    /* Expands some states. False if the worker has none until the next deal. */
    bool (*work)(Worker *worker);

    /* Hands out work at a meeting, and gives how many states wait. */
    uint64_t (*deal)(Crew *crew, bool is_all_idle);

    /* Goes back to the start. */
    void (*forget)(Crew *crew);

    void *data;
    Lookout *lookout; /* or NULL */
} Schedule;

struct Crew {
    const Search *search;
    Schedule schedule;
    const Packing *packing; /* or NULL */
    const Layout *shape;    /* only the length of the states that are encoded */
    Codec *codec;
    GArray *specimens; /* of the first worker's keys, while a better codec may be sought; or NULL */
    Codec *better_codec; /* the run has ended, to start again with this */
    KeySet *keys;
    bool tests_on_arrival, keeps_lineage;
    Worker *workers;
    uint32_t size, hired; /* the first `hired` workers run */
    bool fills_machine;   /* it has a worker for each core */

    atomic_bool is_called; /* to a meeting */
    atomic_bool has_found;
    bool is_growing, is_over, is_complete;
    PathEnd end;
    uint64_t last; /* the serial of the state where the path ends, or from which a step faults */

    Barrier barrier;
    Forecast forecast;
};

/* How many workers a crew has for this search. */
static inline uint32_t crew_size(const Search *search)
{
    return CLAMP(search->threads, 1, MAX_TEAM);
}

/* Stores the initial states as the first worker's additions, and follows the schedule to its end.
 * Only with lineage is there a path. The depth and lower bound are left to the caller. */
Census crew_run(const Search *search, Schedule schedule, bool keeps_lineage);

/* Ends the run with a path, unless another worker has. */
void crew_find(Crew *crew, PathEnd end, uint64_t last);

/* Returns when the tables have room for one batch of each worker; false if the run is over. */
bool crew_make_room(Worker *worker);

/* Whether a meeting would hire more workers, if enough states were waiting. */
bool crew_is_short_handed(const Crew *crew);

static inline void crew_call_meeting(Crew *crew)
{
    atomic_store_explicit(&crew->is_called, true, memory_order_relaxed);
}

static inline uint64_t worker_next_serial(const Worker *worker)
{
    return (uint64_t)worker->number << SERIAL_BITS | worker->stored;
}
