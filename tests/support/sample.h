/* A sample is a small random network with a goal. The same seed and features give the same one. */
#pragma once

#include "models/query.h"

typedef enum {
    FEATURE_VARIABLES = 1 << 0,
    FEATURE_ARRAYS = 1 << 1,     /* of cells, constants, channels and clocks; variable indices */
    FEATURE_LOOPS = 1 << 2,      /* with temps and early exits, in guards and updates */
    FEATURE_SELECTIONS = 1 << 3, /* left symbolic */
    FEATURE_BINARY = 1 << 4,
    FEATURE_BROADCAST = 1 << 5,
    FEATURE_VECTORS = 1 << 6,
    FEATURE_WEAK_PARTICIPANTS = 1 << 7,
    FEATURE_MESSAGES = 1 << 8, /* and the rest of DVE: its orders, and locations as data */
    FEATURE_COMMITTED = 1 << 9,
    FEATURE_DATA_INVARIANTS = 1 << 10,
    FEATURE_PRIORITIES = 1 << 11,
    FEATURE_INITIAL_CHOICE = 1 << 12,
    FEATURE_FAULTS = 1 << 13, /* without it or races, no step and no goal faults */
    FEATURE_DEADLOCK_GOALS = 1 << 14,

    FEATURE_CLOCKS = 1 << 15,        /* the rest need this one */
    FEATURE_STRICT_BOUNDS = 1 << 16, /* also bounds on edges that stay out if they fail */
    FEATURE_DIAGONALS = 1 << 17,
    FEATURE_VARIABLE_BOUNDS = 1 << 18, /* and bounds that count only under a condition */
    FEATURE_CLOCK_VALUES = 1 << 19,    /* clocks are set to constants other than 0 */
    FEATURE_URGENT_LOCATIONS = 1 << 20,
    FEATURE_URGENT_CHANNELS = 1 << 21,

    /* A sample has these whenever they are allowed, so they are not part of FEATURES_ALL. */
    FEATURE_WIDE_STATES = 1 << 22, /* variables of many bits, so that a state takes several words */
    FEATURE_LARGE = 1 << 23, /* more processes, variables and clocks than the oracle can take */
    FEATURE_STOPWATCHES = 1 << 24, /* and then no diagonals, by which the oracle merges states */
    FEATURE_RACES = 1 << 25, /* partners in a step count the same variables, which may overflow */
    FEATURE_TWINS = 1 << 26, /* the processes after the first are alike */

    FEATURES_ALL = (1 << 22) - 1,
    FEATURES_UNTIMED = FEATURE_CLOCKS - 1,
    FEATURES_AUTOMATA = FEATURE_BINARY | FEATURE_VECTORS,
    /* Each of these stops a clock or negates a bound on one, and so can single out a time between
     * integers. */
    FEATURES_OPEN =
        FEATURE_STRICT_BOUNDS | FEATURE_PRIORITIES | FEATURE_DEADLOCK_GOALS | FEATURE_STOPWATCHES,
    FEATURES_CLOSED = FEATURES_ALL & ~FEATURES_OPEN,
} Feature;

typedef uint32_t Features;

enum {
    SAMPLE_MAX_BOUND = 4,       /* of the magnitude of any bound on clocks */
    SAMPLE_MAX_CLOCK_VALUE = 2, /* that a clock is set to */
};

typedef struct {
    uint32_t seed;
    Features features;               /* that it may use */
    Network *network;                /* finished */
    Query query;                     /* E<> goal */
    const Interval *declared_ranges; /* by cell */
} Sample;

/* Uses a random part of `allowed`, which always has FEATURE_CLOCKS if that is allowed. */
Sample *sample_new(uint32_t seed, Features allowed);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

/* The seed, the network and the goal as text, for the message of a failed test. */
char *sample_describe(const Sample *sample);

/* How many seeds a test should try: `usual`, times DOWSER_TEST_EFFORT from the environment. */
uint32_t sample_count(uint32_t usual);
